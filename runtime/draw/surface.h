// What one frame buffer or tile map shows, so that bringing it up to date paints only the cells
// that differ from the grid. A platform that double-buffers has two.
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

// Returns false if it cannot paint that look.
typedef bool CellPainter(void *context, uint32_t column, uint32_t row, Look look);

// For a new surface, and for one whose pixels something else has overwritten.
void surface_forget(Surface *surface);
// Every surface has to hear of every look_grid_update().
void surface_note_changes(Surface *surface, const LookGrid *grid);
// For a cell that something has been drawn over. It may be outside the view.
static inline void surface_spoil(Surface *surface, uint32_t column, uint32_t row) {
    if (column < GRID_COLUMNS && row < GRID_ROWS) {
        surface->shown[column][row] = SURFACE_NO_LOOK;
        surface->doubtful[column] |= 1U << row;
    }
}
// Returns false as soon as `paint` does. The next call then goes on from that cell.
bool surface_paint(Surface *surface, const LookGrid *grid, CellPainter *paint, void *context);
