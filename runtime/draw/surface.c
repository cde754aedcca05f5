// After a scroll every cell has to be compared. But floor mostly lands on floor, and wall on wall,
// so few are painted.
#include "runtime/draw/surface.h"

#include <string.h>

void surface_forget(Surface *surface) {
    surface->view = (View){0};
}

void surface_note_changes(Surface *surface, const LookGrid *grid) {
    for (uint32_t column = 0; column < grid->view.columns; column++) {
        surface->doubtful[column] |= grid->has_moved ? UINT32_MAX : grid->reread[column];
    }
}

// Cells outside the view are not kept up to date, so they are unknown when the view grows.
static void doubt_the_unknown(Surface *surface, const LookGrid *grid) {
    const View *old = &surface->view;
    const View *view = &grid->view;
    const bool is_comparable = old->scale == view->scale && surface->generation == grid->generation;
    const uint32_t known_columns = is_comparable ? old->columns : 0;
    for (uint32_t column = view->rows > old->rows ? 0 : known_columns; column < view->columns;
         column++) {
        const uint32_t known = column < known_columns ? old->rows : 0;
        if (known < view->rows) {
            memset(&surface->shown[column][known], (uint8_t)SURFACE_NO_LOOK,
                   (view->rows - known) * sizeof(Look));
            surface->doubtful[column] |= UINT32_MAX << known;
        }
    }
    surface->generation = grid->generation;
}

static bool paint_column(Surface *surface, const LookGrid *grid, uint32_t column,
                         CellPainter *paint, void *context) {
    const Look *cells = grid->cells[(grid->view.left + column) % GRID_RING_COLUMNS];
    Look *shown = surface->shown[column];
    uint32_t top = grid->view.top;
    uint32_t rows = surface->doubtful[column] & look_grid_all_rows(&grid->view);
    surface->doubtful[column] = 0;
    for (uint32_t row = 0; rows != 0; row++, rows >>= 1) {
        if (!(rows & 1)) {
            continue;
        }
        Look look = cells[(top + row) % GRID_ROWS];
        if (look != shown[row]) {
            shown[row] = look;
            if (!paint(context, column, row, look)) {
                shown[row] = SURFACE_NO_LOOK;
                surface->doubtful[column] = UINT32_MAX;
                return false;
            }
        }
    }
    return true;
}

bool surface_paint(Surface *surface, const LookGrid *grid, CellPainter *paint, void *context) {
    doubt_the_unknown(surface, grid);
    surface->view = grid->view;
    for (uint32_t column = 0; column < grid->view.columns; column++) {
        if (surface->doubtful[column] != 0 &&
            !paint_column(surface, grid, column, paint, context)) {
            return false;
        }
    }
    return true;
}
