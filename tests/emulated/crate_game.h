// Writes test games in which a player pushes crates about a level of any size.
#pragma once

#include <stdint.h>

enum {
    CRATE_GAME_MAX_DOTS = 10,
};

typedef struct {
    uint32_t width;
    uint32_t height;
    // The action key scatters this many kinds of dot over the flower beds, afresh each time, which
    // gives a bed 2 to that power different looks.
    uint32_t dots;
    uint32_t bed_percent;
    const char *prelude; // these three may be null
    const char *rules;
    const char *more_levels;
    const char *sounds; // lines of SOUNDS; may be null
} CrateGameSpec;

// Writes the game and returns its path. The player starts in the middle, where its row and column
// are clear but for a crate on its right. Levels have . # * P, b for a bed and F for the flag that
// wins.
const char *write_crate_game(CrateGameSpec spec);
