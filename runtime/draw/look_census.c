#include "runtime/draw/look_census.h"

#include "runtime/draw/surface.h"

static uint32_t mark_seen(const LookGrid *grid, bool *is_seen) {
    const View *view = &grid->view;
    uint32_t count = 0;
    for (uint32_t x = view->left; x < view->left + view->columns; x++) {
        const Look *cells = grid->cells[x % GRID_RING_COLUMNS];
        for (uint32_t y = view->top, end = y + view->rows; y < end; y++) {
            const Look look = cells[y % GRID_ROWS];
            if (look >= LOOK_CAPACITY) {
                count++;
            } else if (!is_seen[look]) {
                is_seen[look] = true;
                count++;
            }
        }
    }
    return count;
}

uint32_t look_census_count(const LookGrid *grid) {
    bool is_seen[LOOK_CAPACITY] = {false};
    return mark_seen(grid, is_seen);
}

void look_census_drop_unseen(LookGrid *grid) {
    bool is_seen[LOOK_CAPACITY] = {false};
    mark_seen(grid, is_seen);
    looks_keep_only(&grid->looks, is_seen);
}

void surface_spoil_figures(Surface *surface, const View *view, const Cast *cast) {
    const int32_t size = view->cell_size;
    for (uint32_t i = 0; i < cast->figure_count; i++) {
        const int32_t x = cast->figures[i].x - view_x_of(view, view->left);
        const int32_t y = cast->figures[i].y - view_y_of(view, view->top);
        for (int32_t row = y / size; row <= (y + size - 1) / size; row++) {
            for (int32_t column = x / size; column <= (x + size - 1) / size; column++) {
                surface_spoil(surface, (uint32_t)column, (uint32_t)row);
            }
        }
    }
}
