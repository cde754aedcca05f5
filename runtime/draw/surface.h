// A record of the image that each cell of one frame buffer or tile map shows, so that only the
// cells that differ from the grid are painted. A platform that double-buffers keeps two.
#pragma once

#include "runtime/draw/look_grid.h"

enum {
    SURFACE_NO_LOOK = 0xFFFF,
};

typedef struct {
    View view; // as last painted
    uint32_t generation;
    uint32_t doubtful[GRID_COLUMNS]; // rows that may differ from the grid
    Look shown[GRID_COLUMNS][GRID_ROWS];
} Surface;

// Paints a cell, counted from the view's first. Returns false if it cannot paint that image.
typedef bool CellPainter(void *context, uint32_t column, uint32_t row, Look look);

// Marks every cell as unknown: at the start, and when something else has overwritten the pixels.
void surface_forget(Surface *surface);
// Must be called on every record after every image_grid_update().
void surface_note_changes(Surface *surface, const LookGrid *grid);
// Marks one cell as unknown, because something has been drawn over it. It may be outside the view.
static inline void surface_spoil(Surface *surface, uint32_t column, uint32_t row) {
    if (column < GRID_COLUMNS && row < GRID_ROWS) {
        surface->shown[column][row] = SURFACE_NO_LOOK;
        surface->doubtful[column] |= 1U << row;
    }
}
// The same for every cell under a floating sprite, which must be repainted wherever that goes next.
void surface_spoil_figures(Surface *surface, const View *view, const Cast *cast);
// Calls `paint` for each cell that differs from the grid. Returns false as soon as `paint` does,
// and the next call then goes on from that cell.
bool surface_paint(Surface *surface, const LookGrid *grid, CellPainter *paint, void *context);
