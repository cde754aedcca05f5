// Brings a picture of a board up to date, for a fraction of the cost of drawing it.
#pragma once

#include "runtime/draw/screen.h"

// In pixels. It is empty if `top` is not above `bottom`.
typedef struct {
    uint32_t left;
    uint32_t top;
    uint32_t right;
    uint32_t bottom;
} Patch;

// Whether the screen is a board of nothing but whole art pixels, each a square of one colour.
bool retouch_suits(const Screen *screen, const Pack *pack);
// `picture` is of such a screen, with the same view, from the last sight_forget_changes(). Returns
// the part that has changed.
Patch retouch(const Screen *screen, const GameState *game, Canvas picture);
