// Keeps a CellImageGrid up to date, and compares it with what has been painted. The GBA runs this
// file from fast memory.
//
// An update first marks the cells of each column that may have changed. It then rebuilds their
// stacks one object at a time, reading a whole column of that object's plane in each step.
#include <string.h>

#include "runtime/draw/internal.h"
#include "runtime/rules/word.h"

enum {
    // If a view overflows even a freshly compacted cache, compacting it again soon would gain
    // little. So this many more uncached ids are given out first.
    EXTRA_UNCACHED_IDS = 4096,
};

typedef struct {
    ColumnStrip items[GRID_COLUMNS];
    ColumnProbe probes[GRID_COLUMNS];
    uint32_t count;
    uint32_t rows; // a bit for each row of the view that any strip includes
} ColumnStrips;

static void start_generation(CellImageGrid *grid) {
    grid->generation++;
    grid->next_uncached = IMAGE_CACHE_CAPACITY;
    grid->uncached_limit = IMAGE_CACHE_CAPACITY;
    image_grid_invalidate(grid);
}

void image_grid_init(CellImageGrid *grid) {
    grid->generation = 0;
    grid->idle_frame = grid->stack_revision = grid->floating_cell_count = 0;
    grid->images.sprite_set.mode = NULL;
    image_grid_invalidate(grid);
}

void image_grid_invalidate(CellImageGrid *grid) {
    grid->view = (View){0};
}

// Returns a bit for each row of `view` that was also in `old`.
static uint32_t shared_rows(const View *old, const View *view) {
    int32_t down = view->top - old->top;
    if (down <= -GRID_ROWS || down >= GRID_ROWS) {
        return 0;
    }
    return down >= 0 ? view_row_mask(old) >> down : view_row_mask(old) << -down;
}

static void find_stale(CellImageGrid *grid, const GameState *game, const Screen *screen,
                       ColumnStrips *stale) {
    const View *view = &screen->view;
    const View *old = &grid->view;
    uint32_t all = view_row_mask(view);
    uint32_t unseen = ~shared_rows(old, view);
    bool has_new_appearance = screen->appearance.idle_frame != grid->idle_frame ||
                              screen->appearance.stack_revision != grid->stack_revision;
    if (has_new_appearance) {
        image_grid_mark_appearance_changes(grid, game, screen, stale->probes);
    }
    grid->has_moved = old->left != view->left || old->top != view->top;
    stale->count = 0;
    stale->rows = 0;
    for (uint32_t column = 0; column < view->columns; column++) {
        uint32_t x = view->left + column;
        uint32_t rows = all;
        if (x - old->left < old->columns) {
            rows &= unseen | engine_dirty_column(game->engine, x, view->top) |
                    (has_new_appearance ? grid->dirty_rows[column] : 0);
        }
        grid->dirty_rows[column] = rows;
        stale->rows |= rows;
        if (rows != 0) {
            uint32_t first = lowest_bit(rows);
            stale->probes[stale->count] = engine_column_probe(game->engine, x, view->top, rows);
            stale->items[stale->count++] = (ColumnStrip){x, view->top + first, rows >> first};
        }
    }
    grid->view = *view;
}

static void empty_cells(CellImageGrid *grid, ColumnStrip strip) {
    CellImageId *cells = grid->cells[strip.x % GRID_STORED_COLUMNS];
    for (uint32_t y = strip.y, rows = strip.rows; rows != 0; y++, rows >>= 1) {
        if (rows & 1) {
            cells[y % GRID_ROWS] = EMPTY_IMAGE;
        }
    }
}

// A sprite that is being added to many cells. Neighbouring cells are mostly alike, so the last
// result is kept: `stacked` is the sprite on top of `below`.
typedef struct {
    uint32_t sprite;
    bool hides_all;
    uint32_t below;
    CellImageId stacked;
} SpriteAddition;

static void stack_on_cells(CellImageGrid *grid, SpriteAddition *addition, ColumnStrip strip) {
    CellImageId *cells = grid->cells[strip.x % GRID_STORED_COLUMNS];
    for (uint32_t y = strip.y, rows = strip.rows; rows != 0; y++, rows >>= 1) {
        if (!(rows & 1)) {
            continue;
        }
        CellImageId below = addition->hides_all ? EMPTY_IMAGE : cells[y % GRID_ROWS];
        if (below != addition->below) {
            addition->below = below;
            addition->stacked = image_cache_add_sprite(&grid->images, below, addition->sprite);
        }
        cells[y % GRID_ROWS] = addition->stacked;
    }
}

// Returns whether an object may have different sprites in different cells, or be floating in some.
static bool varies_by_cell(const Appearance *appearance, uint32_t object, uint32_t draw_flags) {
    return draw_flags & PACK_DRAW_DIRECTIONAL ||
           (appearance->floating_count > 0 && object >= appearance->floating_sprites[0].object);
}

// `probe` is the first of the stale strips' probes that finds the object.
static void stack_object(CellImageGrid *grid, const GameState *game, const Appearance *appearance,
                         const ColumnStrips *stale, uint32_t object, const ColumnProbe *probe) {
    const SpriteSet sprite_set = grid->images.sprite_set;
    const ColumnProbe *end = stale->probes + stale->count;
    const uint32_t sprite =
        sprite_set_idle_sprite(sprite_set, object, DEFAULT_FACING, appearance->idle_frame);
    const bool hides_all =
        pack_sprite_coverage(sprite_set.pack, sprite_set.mode)[sprite] == PACK_COVERS_ALL;
    const bool varies =
        varies_by_cell(appearance, object, pack_draw_flags(sprite_set.pack)[object]);
    SpriteAddition addition = {sprite, hides_all, UINT32_MAX, 0};
    for (; probe < end; probe = engine_find_object(game->engine, object, probe + 1, end)) {
        ColumnStrip strip = stale->items[probe - stale->probes];
        strip.rows &= engine_object_column(game->engine, object, strip.x, strip.y);
        if (varies) {
            image_grid_add_varying_object(grid, appearance, object, strip);
        } else {
            stack_on_cells(grid, &addition, strip);
        }
    }
}

static void stack_objects(CellImageGrid *grid, const GameState *game, const Appearance *appearance,
                          const ColumnStrips *stale) {
    const uint8_t *draw_flags = pack_draw_flags(game->pack);
    const uint32_t hidden = appearance->scenery ? appearance->scenery->hidden_object : UINT32_MAX;
    const ColumnProbe *end = stale->probes + stale->count;
    const PackExtent *extents = level_object_extents(game->pack, game->level);
    const PackExtent extent =
        extent_of_cells(game->level, stale->items[0].x, stale->items[stale->count - 1].x,
                        grid->view.top, stale->rows);
    for (uint32_t object = 0, count = game->pack->objects.count; object < count; object++) {
        if (extents_may_overlap(&extents[object], extent) &&
            draw_flags[object] & PACK_DRAW_VISIBLE && object != hidden) {
            const ColumnProbe *probe = engine_find_object(game->engine, object, stale->probes, end);
            if (probe < end) {
                stack_object(grid, game, appearance, stale, object, probe);
            }
        }
    }
}

void image_grid_number_uncached(CellImageGrid *grid, ColumnStrip strip) {
    CellImageId *cells = grid->cells[strip.x % GRID_STORED_COLUMNS];
    for (uint32_t y = strip.y, rows = strip.rows; rows != 0; y++, rows >>= 1) {
        if ((rows & 1) && cells[y % GRID_ROWS] == IMAGE_CACHE_CAPACITY) {
            cells[y % GRID_ROWS] = (CellImageId)grid->next_uncached++;
        }
    }
}

__attribute__((noinline)) static void read_board(CellImageGrid *grid, const GameState *game,
                                                 const Screen *screen) {
    ColumnStrips stale;
    find_stale(grid, game, screen, &stale);
    if (stale.count == 0) {
        return;
    }
    for (uint32_t i = 0; i < stale.count; i++) {
        empty_cells(grid, stale.items[i]);
    }
    stack_objects(grid, game, &screen->appearance, &stale);
    for (uint32_t i = 0; i < stale.count && grid->images.count == IMAGE_CACHE_CAPACITY; i++) {
        image_grid_number_uncached(grid, stale.items[i]);
    }
}

static void read_stale(CellImageGrid *grid, const GameState *game, const Screen *screen) {
    (game->has_surroundings ? world_update_grid : read_board)(grid, game, screen);
}

void image_grid_update(CellImageGrid *grid, const GameState *game, const Screen *screen) {
    const SpriteSet sprite_set = sprite_set_for_mode(game->pack, screen->view.art_mode);
    if (sprite_set.mode != grid->images.sprite_set.mode) {
        image_cache_clear(&grid->images, sprite_set);
        start_generation(grid);
    }
    read_stale(grid, game, screen);
    if (grid->next_uncached > grid->uncached_limit) {
        image_grid_drop_unseen(grid);
        start_generation(grid);
        read_stale(grid, game, screen);
        if (grid->next_uncached > IMAGE_CACHE_CAPACITY) {
            grid->uncached_limit = grid->next_uncached + EXTRA_UNCACHED_IDS;
        }
    }
}

// ---- Comparing the grid with what has been painted ----

// After a scroll every cell has to be compared. But floor mostly lands on floor, and wall on wall,
// so few are painted.

void painted_cells_invalidate(PaintedCells *painted) {
    painted->view = (View){0};
}

void painted_cells_note_changes(PaintedCells *painted, const CellImageGrid *grid) {
    for (uint32_t column = 0; column < grid->view.columns; column++) {
        painted->rows_to_check[column] |= grid->has_moved ? UINT32_MAX : grid->dirty_rows[column];
    }
}

// Cells outside the view are not kept up to date, so they are unknown when the view grows.
static void invalidate_unknown_cells(PaintedCells *painted, const CellImageGrid *grid) {
    const View *old = &painted->view;
    const View *view = &grid->view;
    const bool is_comparable = old->scale == view->scale && painted->generation == grid->generation;
    const uint32_t known_columns = is_comparable ? old->columns : 0;
    for (uint32_t column = view->rows > old->rows ? 0 : known_columns; column < view->columns;
         column++) {
        const uint32_t known = column < known_columns ? old->rows : 0;
        if (known < view->rows) {
            memset(&painted->shown[column][known], (uint8_t)UNKNOWN_IMAGE,
                   (view->rows - known) * sizeof(CellImageId));
            painted->rows_to_check[column] |= UINT32_MAX << known;
        }
    }
    painted->generation = grid->generation;
}

static bool paint_column(PaintedCells *painted, const CellImageGrid *grid, uint32_t column,
                         CellPainter *paint, void *context) {
    const CellImageId *cells = grid->cells[(grid->view.left + column) % GRID_STORED_COLUMNS];
    CellImageId *shown = painted->shown[column];
    uint32_t top = grid->view.top;
    uint32_t rows = painted->rows_to_check[column] & view_row_mask(&grid->view);
    painted->rows_to_check[column] = 0;
    for (uint32_t row = 0; rows != 0; row++, rows >>= 1) {
        if (!(rows & 1)) {
            continue;
        }
        CellImageId image = cells[(top + row) % GRID_ROWS];
        if (image != shown[row]) {
            shown[row] = image;
            if (!paint(context, column, row, image)) {
                shown[row] = UNKNOWN_IMAGE;
                painted->rows_to_check[column] = UINT32_MAX;
                return false;
            }
        }
    }
    return true;
}

bool painted_cells_update(PaintedCells *painted, const CellImageGrid *grid, CellPainter *paint,
                          void *context) {
    invalidate_unknown_cells(painted, grid);
    painted->view = grid->view;
    for (uint32_t column = 0; column < grid->view.columns; column++) {
        if (painted->rows_to_check[column] != 0 &&
            !paint_column(painted, grid, column, paint, context)) {
            return false;
        }
    }
    return true;
}
