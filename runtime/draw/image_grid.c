// The parts of a CellImageGrid's work that are seldom needed, and so stay out of the GBA's fast
// memory.
//
// An Appearance says only that something has changed, not where. The cells concerned are found from
// the planes of the objects that animate or turn, and from the floating sprites before and after.
#include "runtime/draw/image_grid.h"

#include "runtime/draw/internal.h"

static void mark_objects(CellImageGrid *grid, const GameState *game, const View *view,
                         uint32_t wanted, ColumnProbe *probes) {
    const uint8_t *draw_flags = pack_draw_flags(game->pack);
    const PackExtent *extents = level_object_extents(game->pack, game->level);
    const PackExtent extent = extent_of_cells(
        game->level, view->left, view->left + view->columns - 1U, view->top, view_row_mask(view));
    const ColumnProbe *end = probes + view->columns;
    for (uint32_t column = 0; column < view->columns; column++) {
        probes[column] =
            engine_column_probe(game->engine, view->left + column, view->top, view_row_mask(view));
    }
    for (uint32_t object = 0, count = game->pack->objects.count; object < count; object++) {
        if (!(draw_flags[object] & wanted) || !extents_may_overlap(&extents[object], extent)) {
            continue;
        }
        for (const ColumnProbe *probe = engine_find_object(game->engine, object, probes, end);
             probe < end; probe = engine_find_object(game->engine, object, probe + 1, end)) {
            const uint32_t column = (uint32_t)(probe - probes);
            grid->dirty_rows[column] |=
                engine_object_column(game->engine, object, view->left + column, view->top);
        }
    }
}

static void mark_floating_cells(CellImageGrid *grid, const View *view) {
    for (uint32_t i = 0; i < grid->floating_cell_count; i++) {
        const uint32_t column = (uint32_t)grid->floating_cells[i].column - view->left;
        const uint32_t row = (uint32_t)grid->floating_cells[i].row - view->top;
        if (column < view->columns && row < view->rows) {
            grid->dirty_rows[column] |= 1U << row;
        }
    }
}

void image_grid_mark_appearance_changes(CellImageGrid *grid, const GameState *game,
                                        const Screen *screen, ColumnProbe *probes) {
    const Appearance *appearance = &screen->appearance;
    const View *view = &screen->view;
    uint32_t wanted = appearance->idle_frame != grid->idle_frame ? PACK_DRAW_ANIMATED : 0;
    for (uint32_t column = 0; column < view->columns; column++) {
        grid->dirty_rows[column] = 0;
    }
    if (appearance->stack_revision != grid->stack_revision) {
        wanted |= PACK_DRAW_DIRECTIONAL;
        mark_floating_cells(grid, view);
        grid->floating_cell_count = appearance->floating_count;
        for (uint32_t i = 0; i < appearance->floating_count; i++) {
            grid->floating_cells[i] = (CellPosition){appearance->floating_sprites[i].column,
                                                     appearance->floating_sprites[i].row};
        }
        mark_floating_cells(grid, view);
    }
    mark_objects(grid, game, view, wanted, probes);
    grid->idle_frame = appearance->idle_frame;
    grid->stack_revision = appearance->stack_revision;
}

void image_grid_add_varying_object(CellImageGrid *grid, const Appearance *appearance,
                                   uint32_t object, ColumnStrip strip) {
    const SpriteSet sprite_set = grid->images.sprite_set;
    CellImageId *cells = grid->cells[strip.x % GRID_STORED_COLUMNS];
    for (uint32_t y = strip.y, rows = strip.rows; rows != 0; y++, rows >>= 1) {
        if (rows & 1) {
            const uint32_t sprite = appearance_sprite(appearance, sprite_set, object, strip.x, y);
            cells[y % GRID_ROWS] = stack_sprite(&grid->images, cells[y % GRID_ROWS], sprite);
        }
    }
}

// ---- The images in view ----

static uint32_t mark_seen(const CellImageGrid *grid, bool *is_seen) {
    const View *view = &grid->view;
    uint32_t count = 0;
    for (uint32_t x = view->left; x < view->left + view->columns; x++) {
        const CellImageId *cells = grid->cells[x % GRID_STORED_COLUMNS];
        for (uint32_t y = view->top, end = y + view->rows; y < end; y++) {
            const CellImageId image = cells[y % GRID_ROWS];
            if (image >= IMAGE_CACHE_CAPACITY) {
                count++;
            } else if (!is_seen[image]) {
                is_seen[image] = true;
                count++;
            }
        }
    }
    return count;
}

uint32_t image_grid_count_images(const CellImageGrid *grid) {
    bool is_seen[IMAGE_CACHE_CAPACITY] = {false};
    return mark_seen(grid, is_seen);
}

void image_grid_drop_unseen(CellImageGrid *grid) {
    bool is_seen[IMAGE_CACHE_CAPACITY] = {false};
    mark_seen(grid, is_seen);
    image_cache_compact(&grid->images, is_seen);
}

void painted_cells_invalidate_floating(PaintedCells *painted, const View *view,
                                       const Appearance *appearance) {
    const int32_t size = view->cell_size;
    for (uint32_t i = 0; i < appearance->floating_count; i++) {
        const int32_t x = appearance->floating_sprites[i].x - view_x_of(view, view->left);
        const int32_t y = appearance->floating_sprites[i].y - view_y_of(view, view->top);
        for (int32_t row = y / size; row <= (y + size - 1) / size; row++) {
            for (int32_t column = x / size; column <= (x + size - 1) / size; column++) {
                painted_cells_invalidate_cell(painted, (uint32_t)column, (uint32_t)row);
            }
        }
    }
}
