// The gauge that shows a move limit is a frame whose bar empties from the right, and turns red for
// its last quarter.
#pragma once

#include "runtime/draw/page.h"

// Returns how many of the bar's pixels are filled. It is full only before the first move, and empty
// only after the last.
int32_t gauge_fill(uint32_t left, uint32_t limit, int32_t pixels);
uint8_t gauge_colour(uint32_t left, uint32_t limit);
// The position and size are those of the frame.
void gauge_add(Page *page, int32_t x, int32_t y, int32_t width, int32_t height, uint32_t left,
               uint32_t limit);
// Adds the one box that changes a gauge from `before` moves to `left`. The bar must have the same
// colour for both.
void gauge_add_change(Page *page, int32_t x, int32_t y, int32_t width, int32_t height,
                      uint32_t before, uint32_t left, uint32_t limit);
