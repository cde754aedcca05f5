// A world in the rule engine. The engine's board is the map that the hero is in, and a Walker
// follows him about it. When he leaves, what the rules have changed is kept until he returns.
//
// These functions stand in for the engine's own of the same names, and outside a world they only
// call those.
#pragma once

#include "format/world.h"
#include "runtime/rules/engine.h"
#include "runtime/world/walker.h"

enum {
    JOURNEY_ROOM = 96, // bytes, for a Journey
};

// As flying is written among moves.
#define JOURNEY_FLY_LETTER "f"

struct Journey {
    const PackWorld *world; // null in any other level
    uint8_t *kept;
    Walker walker; // its tick is 0 unless a step has yet to be ended
    uint16_t map;  // that is on the board
    PackHero hero;
    // Where he came into this map, and as what. Restart puts him there.
    WorldPlace entry;
    PackHero entry_hero;
    uint32_t witnesses; // a bit for each win condition that another map has a witness of
    // These count up, so that watchers can tell what has happened.
    uint32_t visits;   // to a map, or to another part of it
    uint32_t steps;    // that have begun
    uint32_t revision; // of what a save holds
};

// Null outside a world.
static inline Journey *journey_of(const Engine *engine) {
    return engine->journey && engine->journey->world ? engine->journey : NULL;
}

void journey_start_level(Engine *engine, uint32_t level, const char *seed);
// A step into another map is no turn in this one. Nor is reading a sign.
void journey_move(Engine *engine, Input input);
void journey_again(Engine *engine);
void journey_undo(Engine *engine);
void journey_restart(Engine *engine);

// These do nothing outside a world, and return whether they have changed the board. In a new map,
// the rules run once with no input.
bool journey_fly(Engine *engine);
// When a step and its `again` turns are over: takes the door or reaches the goal, if there is one.
bool journey_end_step(Engine *engine);

// Brings what is kept of the hero's own map up to date.
void journey_keep(const Engine *engine);
// Goes on from the walker, the hero and the kept maps, all of which the caller may have changed.
// No rule runs.
void journey_resume(Engine *engine);
// The rules run once with no input, as they do in a new map.
void journey_arrive(Engine *engine);
