// The parts of a CellImageGrid's work that are seldom needed, and so stay out of the GBA's fast
// memory.
//
// An Appearance says only that something has changed, not where. The cells concerned are found from
// the planes of the objects that animate or turn, and from the floating sprites before and after.
#include "runtime/draw/look_cast.h"
#include "runtime/draw/look_grid.h"

static void mark_objects(LookGrid *grid, const GameState *game, const View *view, uint32_t wanted,
                         SightProbe *probes) {
    const uint8_t *traits = pack_traits(game->pack);
    const PackExtent *extents = sight_extents(game->pack, game->level);
    const PackExtent extent =
        sight_extent_of(game->level, view->left, view->left + view->columns - 1U, view->top,
                        look_grid_all_rows(view));
    const SightProbe *end = probes + view->columns;
    for (uint32_t column = 0; column < view->columns; column++) {
        probes[column] =
            sight_probe(game->engine, view->left + column, view->top, look_grid_all_rows(view));
    }
    for (uint32_t object = 0, count = game->pack->objects.count; object < count; object++) {
        if (!(traits[object] & wanted) || !sight_may_meet(&extents[object], extent)) {
            continue;
        }
        for (const SightProbe *probe = sight_search(game->engine, object, probes, end); probe < end;
             probe = sight_search(game->engine, object, probe + 1, end)) {
            const uint32_t column = (uint32_t)(probe - probes);
            grid->reread[column] |=
                sight_column(game->engine, object, view->left + column, view->top);
        }
    }
}

static void mark_floating_cells(LookGrid *grid, const View *view) {
    for (uint32_t i = 0; i < grid->floating_cell_count; i++) {
        const uint32_t column = (uint32_t)grid->floating_cells[i].column - view->left;
        const uint32_t row = (uint32_t)grid->floating_cells[i].row - view->top;
        if (column < view->columns && row < view->rows) {
            grid->reread[column] |= 1U << row;
        }
    }
}

static void remember_floating_cells(LookGrid *grid, const Cast *cast) {
    grid->floating_cell_count = cast->figure_count;
    for (uint32_t i = 0; i < cast->figure_count; i++) {
        grid->floating_cells[i] = (CellPosition){cast->figures[i].column, cast->figures[i].row};
    }
}

void look_cast_find_stale(LookGrid *grid, const GameState *game, const Screen *screen,
                          SightProbe *probes) {
    const Cast *cast = &screen->cast;
    const View *view = &screen->view;
    uint32_t wanted = cast->beat != grid->beat ? PACK_TRAIT_ANIMATED : 0;
    for (uint32_t column = 0; column < view->columns; column++) {
        grid->reread[column] = 0;
    }
    if (cast->stacking != grid->stacking) {
        wanted |= PACK_TRAIT_TURNS;
        mark_floating_cells(grid, view);
        remember_floating_cells(grid, cast);
        mark_floating_cells(grid, view);
    }
    mark_objects(grid, game, view, wanted, probes);
    grid->beat = cast->beat;
    grid->stacking = cast->stacking;
}

void image_grid_add_varying_object(LookGrid *grid, const Cast *cast, uint32_t object, Strip strip) {
    const Wardrobe wardrobe = grid->looks.wardrobe;
    const uint8_t *covers = pack_covers(wardrobe.pack, wardrobe.mode);
    Look *cells = grid->cells[strip.x % GRID_STORED_COLUMNS];
    for (uint32_t y = strip.y, rows = strip.rows; rows != 0; y++, rows >>= 1) {
        const uint32_t sprite =
            rows & 1 ? cast_sprite(cast, wardrobe, object, strip.x, y) : NO_SPRITE;
        if (sprite != NO_SPRITE && covers[sprite] != PACK_COVERS_NOTHING) {
            const Look below =
                covers[sprite] == PACK_COVERS_ALL ? LOOK_EMPTY : cells[y % GRID_ROWS];
            cells[y % GRID_ROWS] = image_cache_add_sprite(&grid->looks, below, sprite);
        }
    }
}

// ---- The images in view ----

static uint32_t mark_seen(const LookGrid *grid, bool *is_seen) {
    const View *view = &grid->view;
    uint32_t count = 0;
    for (uint32_t x = view->left; x < view->left + view->columns; x++) {
        const Look *cells = grid->cells[x % GRID_STORED_COLUMNS];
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

uint32_t image_grid_count_images(const LookGrid *grid) {
    bool is_seen[LOOK_CAPACITY] = {false};
    return mark_seen(grid, is_seen);
}

void image_grid_drop_unseen(LookGrid *grid) {
    bool is_seen[LOOK_CAPACITY] = {false};
    mark_seen(grid, is_seen);
    image_cache_compact(&grid->looks, is_seen);
}

void painted_cells_invalidate_floating(Surface *surface, const View *view, const Cast *cast) {
    const int32_t size = view->cell_size;
    for (uint32_t i = 0; i < cast->figure_count; i++) {
        const int32_t x = cast->figures[i].x - view_x_of(view, view->left);
        const int32_t y = cast->figures[i].y - view_y_of(view, view->top);
        for (int32_t row = y / size; row <= (y + size - 1) / size; row++) {
            for (int32_t column = x / size; column <= (x + size - 1) / size; column++) {
                painted_cells_invalidate_cell(surface, (uint32_t)column, (uint32_t)row);
            }
        }
    }
}
