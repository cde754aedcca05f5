// A small world that the tests make in the scratch folder. Its cells are random, so that a picture
// from any wrong place is another picture.
//
//     west   14x12 at 0,0     the town Yarrow, with the start, a sign, a door to the hut and a roof
//     east   14x12 at 14,3    the town Aspen, with the goal
//     south  14x20 at -2,12   a silent road
#pragma once

#include "tests/maps/fixtures.h"

// Moves from the start, which is at 6,6.
#define TO_SIGN "d"
#define TO_ROCK "uu"
#define TO_ROOF "rr"
#define TO_CRATE "lld" // an object on the player's layer, which is then below the hero
#define TO_HUT "llu"
#define TO_EAST "rrrrrrrr"
#define TO_SOUTH "rdddddd"
#define TO_GOAL "frr"

#define SIGN_TEXT "Yarrow: population 12. The ferry to Aspen sails whenever it likes, weather or no"
#define LAST_WORDS "Home at last"

// Each town's tune is one key, struck so many times a second.
enum {
    WEST_KEY = 60,
    EAST_KEY = 72,
    NOTES_PER_SECOND = 8,
};

// Fields left zero get their defaults.
typedef struct {
    uint32_t side;       // of a tile; 16
    uint32_t tile_count; // 24
    uint32_t colours;    // in each tile; 8
    const char *title;
    const char *prelude;
    const char *opening; // lines of LEVELS
    const char *rules;
    const char *wins;
    const char *more_levels;
} SampleWorld;

// Returns the game's path.
const char *sample_world_save(SampleWorld sample_world);
