// The hero of a world: its place, how far it is through a step, and the song of the map that it is
// in.
//
// A machine with no rule engine needs only world_hero_start(), and world_hero_tick() at an even
// pace. The later functions are the parts of a tick, between which a rule engine can run its turns.
#pragma once

#include "runtime/world/lookup.h"

enum {
    HERO_STEP_TICKS = 4, // in a step
    HERO_NO_DIRECTION = WORLD_DIRECTIONS,
    // The first poses are the ticks of two steps, one with each arm forward. The last is standing.
    HERO_STANDING_POSE = 2 * HERO_STEP_TICKS,
    HERO_POSE_COUNT,
};

// Key bits. The key for a direction is 1 << direction.
enum {
    HERO_KEY_READ = 1 << WORLD_DIRECTIONS,
    HERO_KEY_FLY = HERO_KEY_READ << 1,
};

// Bits that report what happened in a tick.
enum {
    HERO_MOVED = 1 << 0,        // the frame must be redrawn
    HERO_STEPPED = 1 << 1,      // `place` has gone on by one cell, perhaps into another map
    HERO_JUMPED = 1 << 2,       // the hero has gone through a door, or flown
    HERO_SONG_CHANGED = 1 << 3, // `song` has changed
    HERO_READS_SIGN = 1 << 4,   // world_hero_sign() has a message to show
    HERO_WON = 1 << 5,
};

typedef struct {
    const void *source;
    WorldPlace place; // during a step, the cell that is being entered
    uint16_t song;    // or WORLD_NONE
    uint16_t town;    // the last town visited, or WORLD_NONE
    uint8_t tick;     // of a step, from 1 to HERO_STEP_TICKS; 0 while standing
    uint8_t arm;      // which arm is forward, 0 or 1
    uint8_t ignored;  // keys that do nothing until they are released
    bool may_fly;
} WorldHero;

// What a save holds. It names the map by a hash, so it stays valid when the author edits the world.
typedef struct {
    uint32_t map_name_hash;
    int16_t x;
    int16_t y;
    uint16_t town;
    uint8_t facing;
    uint8_t may_fly;
} WorldHeroSave;

void world_hero_start(WorldHero *hero, const void *source);
// `held` is key bits. Returns the event bits.
uint8_t world_hero_tick(WorldHero *hero, uint8_t held);
uint8_t world_hero_pose(const WorldHero *hero);
// Returns the message of the sign in front of the hero, or WORLD_NONE.
uint16_t world_hero_sign(const WorldHero *hero);

WorldHeroSave world_hero_save(const WorldHero *hero);
// Call this after world_hero_start(). If the saved cell is blocked or gone, the hero goes to its
// map's landing place. If the map is gone, the hero stays at the start. Returns whether the saved
// cell could be used.
bool world_hero_restore(WorldHero *hero, const WorldHeroSave *save);

// Returns the first of left, up, right and down that is held, or HERO_NO_DIRECTION.
uint8_t world_hero_choose_direction(WorldHero *hero, uint8_t held);
// Returns the cell in front of the hero, and stores its place in `ahead`.
uint16_t world_hero_cell_ahead(const WorldHero *hero, WorldPlace *ahead);
// These return event bits. The first moves the hero without a step.
uint8_t world_hero_place_at(WorldHero *hero, WorldPlace place);
uint8_t world_hero_begin_step(WorldHero *hero, WorldPlace to);
// Goes through the door or reaches the goal, if the hero's cell has one.
uint8_t world_hero_end_step(WorldHero *hero);
uint8_t world_hero_fly(WorldHero *hero);
