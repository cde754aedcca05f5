// Writes the player's own words, which no pack holds, straight onto the window's picture.
#pragma once

#include <stddef.h>

#include "platform/sdl/window.h"

enum {
    PEN_LINE = 16,
};

// All but `picture` is in units of `zoom` pixels. A picture with no pixels only measures.
typedef struct {
    Picture picture;
    int32_t zoom;
    int32_t left; // lines are wrapped between these two
    int32_t right;
    int32_t x;
    int32_t y;      // the top of the line
    int32_t widest; // the furthest that `x` has been
} Pen;

void pen_box(const Pen *pen, int32_t x, int32_t y, int32_t width, int32_t height, uint32_t colour);
void pen_write(Pen *pen, const char *text, uint32_t colour);
// One character, over a box if `paper` is not 0.
void pen_character(Pen *pen, uint32_t character, uint32_t colour, uint32_t paper);
void pen_new_line(Pen *pen);
