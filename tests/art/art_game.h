// Makes small games for the tests of sprites and animation, and reads their screens back as text.
//
// A picture is read back in letters: r, g, b, w and y for pure red, green, blue, white and yellow,
// '.' for black, and '?' for anything else. Rows end with '/'.
#pragma once

#include "tests/play/host_game.h"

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
} ArtGameSpec;

const char *art_game_source(ArtGameSpec spec);
const char *write_art_game(ArtGameSpec spec);
// Starts the game on the host, in its level.
HostGame *start_art_game(ArtGameSpec spec);

// These give 0xRRGGBB for each pixel of the screen. `art` is "1" or "2".
const uint32_t *shot_of(const char *game, const char *moves, const char *art);
const uint32_t *screen_of(HostGame *host);
void assert_same_screen(const uint32_t *found, const uint32_t *expected);

// The art pixels of a level that is wholly in view, of so many art pixels across and down.
const char *letters_of(const uint32_t *screen, uint32_t width, uint32_t height);
// The same for the picture that `tesela shot` gives after the moves.
const char *shot_letters(ArtGameSpec spec, const char *moves, uint32_t width, uint32_t height);

// The smallest rectangle round the pixels that have a letter's colour.
typedef struct {
    int32_t left;
    int32_t top;
    int32_t right; // one past
    int32_t bottom;
} Bounds;

Bounds bounds_of(const uint32_t *screen, char letter);
