// Which cells of the board are on screen, and where. They are seen through a rectangle called the
// window, and the rest of the screen has the background colour.
#pragma once

#include "runtime/base/integers.h"

enum {
    VIEW_MIN_CELL_SIZE = 5,
    // Above this scale, the view and the floating sprites move by whole art pixels.
    VIEW_MAX_SMOOTH_SCALE = 2,
};

// Pixels, cells or rows along one axis, from `start` to before `end`.
typedef struct {
    int32_t start;
    int32_t end;
} Interval;

// A rectangle of pixels or of characters, given by its edges.
typedef struct {
    int32_t left;
    int32_t top;
    int32_t right; // these two are past its end
    int32_t bottom;
} EdgeRect;

// The cells lie inside the level, or in a world inside what can be seen from the level. They fill
// the window, which lies inside the screen, and at least one pixel of each is visible. There are
// never more of them than would fit on the screen at VIEW_MIN_CELL_SIZE.
typedef struct {
    uint16_t left; // in cells
    uint16_t top;
    uint16_t columns;
    uint16_t rows;
    uint16_t scale; // screen pixels for each art pixel
    uint16_t x;     // of the window; this and all below are in screen pixels
    uint16_t y;
    uint16_t width;
    uint16_t height;
    uint16_t scroll_x; // how much of the first column is to the left of the window
    uint16_t scroll_y;
    uint16_t cell_size; // the art mode's sprite size times the scale
    uint32_t art_mode;  // from 0
} View;

// Returns where on screen a column of the level begins, even if it is out of view.
static inline int32_t view_x_of(const View *view, int32_t column) {
    return view->x - view->scroll_x + (column - view->left) * view->cell_size;
}

static inline int32_t view_y_of(const View *view, int32_t row) {
    return view->y - view->scroll_y + (row - view->top) * view->cell_size;
}
