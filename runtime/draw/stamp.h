// Where images of a cell's size are drawn: at any position, enlarged, and clipped to a view's
// window.
#pragma once

#include "runtime/draw/canvas.h"
#include "runtime/draw/view.h"

typedef struct {
    Canvas canvas;
    const View *view;
    uint32_t lit_lines; // how many lines of each art pixel are drawn, from its top
} Stamper;

// (x, y) is the top left corner on screen. Index 0 leaves the canvas as it is.
void stamp(const Stamper *stamper, const uint8_t *pixels, int32_t x, int32_t y);
