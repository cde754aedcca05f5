// The image of each cell in view. This is how every platform that does not redraw the whole board
// learns which cells it must repaint. An update reads only the cells that may have changed or have
// just come into view.
//
// When the cache is emptied or compacted, ids change their meaning, and a new generation starts.
// Within one generation, equal ids mean equal images. A cell that the cache has no room for gets an
// id of its own, from IMAGE_CACHE_CAPACITY upwards, and is composed when it is painted.
#pragma once

#include "runtime/draw/image_cache.h"
#include "runtime/draw/screen.h"

// The most columns that a grid holds. The DS, whose screen is wider than the GBA's, sets its own.
#ifndef GRID_COLUMNS
#define GRID_COLUMNS 48
#endif

enum {
    GRID_ROWS = 32, // a column's cells are the bits of one word
    GRID_STORED_COLUMNS = 64,
};

// Some cells of one column of the level.
typedef struct {
    uint32_t x;
    uint32_t y;
    uint32_t rows; // bit n stands for the cell in row y + n
} ColumnStrip;

typedef struct {
    uint16_t column;
    uint16_t row;
} CellPosition;

typedef struct {
    View view;
    // The result of the last update. For each column of the view, there is a bit for each row that
    // may have changed. `has_moved` says whether the view began at a different cell from before.
    uint32_t dirty_rows[GRID_COLUMNS];
    bool has_moved;
    // The Appearance as it was at the last update.
    uint32_t idle_frame;
    uint32_t stack_revision;
    uint32_t floating_cell_count;
    CellPosition floating_cells[MAX_FLOATING_SPRITES];
    uint32_t generation;
    uint32_t next_uncached;
    uint32_t uncached_limit; // a new generation starts when next_uncached passes this
    // Indexed by column and row of the level, modulo the array's size, so scrolling moves no data.
    CellImageId cells[GRID_STORED_COLUMNS][GRID_ROWS];
    CellImageCache images;
} CellImageGrid;

void image_grid_init(CellImageGrid *grid);
// Makes the next update read every cell. Call it for a new level, or if the grid has missed
// changes.
void image_grid_invalidate(CellImageGrid *grid);
// Brings the grid up to date with the view, the Appearance and the board. The caller then clears
// the engine's record of changed cells. A change of art mode starts a new generation.
void image_grid_update(CellImageGrid *grid, const GameState *game, const Screen *screen);
// Gives an id of its own to each of the strip's cells that the cache had no room for.
void image_grid_number_uncached(CellImageGrid *grid, ColumnStrip strip);

// A bit for each row in view.
static inline uint32_t view_row_mask(const View *view) {
    return view->rows < GRID_ROWS ? (1U << view->rows) - 1 : UINT32_MAX;
}

// Counts the different images in view. Each cell that is not in the cache counts as one.
uint32_t image_grid_count_images(const CellImageGrid *grid);
// Frees the cached images that are not in view. All the grid's cells must then be read again.
void image_grid_drop_unseen(CellImageGrid *grid);

// ---- Painted cells ----

// A record of the image that each cell of one frame buffer or tile map shows, so that only the
// cells that differ from the grid are painted. A platform that double-buffers keeps two.

enum {
    UNKNOWN_IMAGE = 0xFFFF,
};

typedef struct {
    View view; // as last painted
    uint32_t generation;
    uint32_t rows_to_check[GRID_COLUMNS]; // rows that may differ from the grid
    CellImageId shown[GRID_COLUMNS][GRID_ROWS];
} PaintedCells;

// Paints a cell, counted from the view's first. Returns false if it cannot paint that image.
typedef bool CellPainter(void *context, uint32_t column, uint32_t row, CellImageId image);

// Marks every cell as unknown: at the start, and when something else has overwritten the pixels.
void painted_cells_invalidate(PaintedCells *painted);
// Must be called on every record after every image_grid_update().
void painted_cells_note_changes(PaintedCells *painted, const CellImageGrid *grid);
// Marks one cell as unknown, because something has been drawn over it. It may be outside the view.
static inline void painted_cells_invalidate_cell(PaintedCells *painted, uint32_t column,
                                                 uint32_t row) {
    if (column < GRID_COLUMNS && row < GRID_ROWS) {
        painted->shown[column][row] = UNKNOWN_IMAGE;
        painted->rows_to_check[column] |= 1U << row;
    }
}
// The same for every cell under a floating sprite, which must be repainted wherever that goes next.
void painted_cells_invalidate_floating(PaintedCells *painted, const View *view,
                                       const Appearance *appearance);
// Calls `paint` for each cell that differs from the grid. Returns false as soon as `paint` does,
// and the next call then goes on from that cell.
bool painted_cells_update(PaintedCells *painted, const CellImageGrid *grid, CellPainter *paint,
                          void *context);
