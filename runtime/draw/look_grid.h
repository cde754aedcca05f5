// The look of each cell in view, kept up to date by reading only the cells that have changed or
// have just come into view.
//
// Within one generation, equal looks mean equal pictures. A cell that the cache has no room for
// gets a look from LOOK_CAPACITY upwards that is its own, and is composed when it is painted.
#pragma once

#include "runtime/draw/looks.h"
#include "runtime/draw/screen.h"

// Of the widest view. The build for a screen that is wider than the GBA's sets its own.
#ifndef GRID_COLUMNS
#define GRID_COLUMNS 48
#endif

enum {
    GRID_ROWS = 32, // a column's cells are the bits of one word
    GRID_RING_COLUMNS = 64,
};

// Some cells of one column of the level.
typedef struct {
    uint32_t x;
    uint32_t y;
    uint32_t rows; // from y downwards
} Strip;

typedef struct {
    uint16_t column;
    uint16_t row;
} GridPlace;

typedef struct {
    View view;
    // What the last update did: the rows that it read again in each column of the view, and
    // whether the view then began at another cell than before.
    uint32_t reread[GRID_COLUMNS];
    bool has_moved;
    // Of the cast, as last seen.
    uint32_t beat;
    uint32_t stacking;
    uint32_t lifted_count;
    GridPlace lifted[CAST_MAX_FIGURES];
    uint32_t generation;
    uint32_t next_uncached;
    uint32_t uncached_limit; // a new generation starts when next_uncached passes this
    // Indexed by place in the level, wrapping round, so that a moving view moves no data.
    Look cells[GRID_RING_COLUMNS][GRID_ROWS];
    Looks looks;
} LookGrid;

void look_grid_init(LookGrid *grid);
// Makes the next update read every cell: for another level, or after changes were not followed.
void look_grid_forget(LookGrid *grid);
// Takes in the view, the cast and the board's changes, which the caller then has the engine forget.
// Another art mode starts a new generation.
void look_grid_update(LookGrid *grid, const GameState *game, const Screen *screen);
// Gives each of those cells that the cache had no room for a look of its own.
void look_grid_number_uncached(LookGrid *grid, Strip strip);

// A bit for each row in view.
static inline uint32_t look_grid_all_rows(const View *view) {
    return view->rows < GRID_ROWS ? (1U << view->rows) - 1 : UINT32_MAX;
}
