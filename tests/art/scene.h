// Small games for the tests of art, and their pictures as text.
//
// A picture is read back in letters: r, g, b, w and y for pure red, green, blue, white and yellow,
// '.' for black, and '?' for anything else. Rows end with '/'.
#pragma once

#include "tests/play/console.h"

#define RED "#f00"
#define GREEN "#0f0"
#define BLUE "#00f"
#define YELLOW "#ff0"
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum {
    SCREEN_WIDTH = 240,
    SCREEN_HEIGHT = 160,
};

// A game of Background (.), Player (P), Crate (C), Wall (W) and, above them, Roof (R). Crates are
// pushed. An object's part is all that follows its name. Where that is null the player is red,
// the floor black, a crate green, a wall white and a roof blue.
typedef struct {
    const char *prelude;
    const char *background;
    const char *player;
    const char *crate;
    const char *roof;
    const char *objects;
    const char *legend;
    const char *movers; // further objects on the player's layer
    const char *rules;
    const char *level; // "P" if null
} Scenario;

const char *scenario_source(Scenario scenario);
const char *scenario_file(Scenario scenario);
// Boots into its level.
Console *scenario_play(Scenario scenario);

// These give 0xRRGGBB for each pixel of the screen. `art` is "1" or "2".
const uint32_t *shot_of(const char *game, const char *moves, const char *art);
const uint32_t *screen_of(Console *console);
void assert_same_screen(const uint32_t *found, const uint32_t *expected);

// The art pixels of a level that is wholly in view, of so many art pixels across and down.
const char *letters_of(const uint32_t *screen, uint32_t width, uint32_t height);
// The same for `shot` of a scenario.
const char *shot_letters(Scenario scenario, const char *moves, uint32_t width, uint32_t height);

// The smallest rectangle round the pixels that have a letter's colour.
typedef struct {
    int32_t left;
    int32_t top;
    int32_t right; // one past
    int32_t bottom;
} Bounds;

Bounds bounds_of(const uint32_t *screen, char letter);
