// Writes test games that use every kind of animation: a player who faces and walks, crates that
// slide under awnings, lamps that flicker, and many kinds of floor. Every sprite is random pixels,
// so a pixel in the wrong place changes the picture.
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t sizes[2]; // of the sprites in each art mode; the second is 0 if there is one mode
    uint32_t width;
    uint32_t height;
    // Any one column has floors of `mixed` kinds, and the next starts `drift` kinds further on.
    uint32_t mixed;
    uint32_t drift;
    const char *camera; // for each mode; these three may be null
    const char *prelude;
    const char *rules;
} AnimatedGameSpec;

// Writes the game and returns its path. The player starts in the middle, where its row and column
// have no walls, and a crate is on its right.
const char *write_animated_game(AnimatedGameSpec spec);

#define SLIDING "tween_length 0.1\nkey_repeat_interval 0.1\nanimate_interval 0.1\n"

const char *smooth_camera(uint32_t columns, uint32_t rows);
// A game that is larger than the screen, whose sprites get that scale and slide.
AnimatedGameSpec scrolling_game_spec(uint32_t size, uint32_t scale);
