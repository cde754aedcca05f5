// Keeps a CellImageGrid up to date, and compares it with what has been painted. The GBA runs this
// file from fast memory.
//
// An update first marks the cells of each column that may have changed. It then rebuilds their
// stacks one object at a time, reading a whole column of that object's plane in each step.
#include <string.h>

#include "runtime/draw/look_cast.h"
#include "runtime/draw/look_grid.h"
#include "runtime/draw/outlook.h"
#include "runtime/rules/sight.h"
#include "runtime/rules/word.h"

enum {
    // If a view overflows even a freshly compacted cache, compacting it again soon would gain
    // little. So this many more uncached ids are given out first.
    EXTRA_UNCACHED_IDS = 4096,
};

typedef struct {
    Strip items[GRID_COLUMNS];
    SightProbe probes[GRID_COLUMNS];
    uint32_t count;
    uint32_t rows; // a bit for each row of the view that any strip includes
} Strips;

static void start_generation(LookGrid *grid) {
    grid->generation++;
    grid->next_uncached = LOOK_CAPACITY;
    grid->uncached_limit = LOOK_CAPACITY;
    look_grid_forget(grid);
}

void image_grid_init(LookGrid *grid) {
    grid->generation = 0;
    grid->beat = grid->stacking = grid->floating_cell_count = 0;
    grid->looks.wardrobe.mode = NULL;
    look_grid_forget(grid);
}

void look_grid_forget(LookGrid *grid) {
    grid->view = (View){0};
}

// Returns a bit for each row of `view` that was also in `old`.
static uint32_t shared_rows(const View *old, const View *view) {
    int32_t down = view->top - old->top;
    if (down <= -GRID_ROWS || down >= GRID_ROWS) {
        return 0;
    }
    return down >= 0 ? look_grid_all_rows(old) >> down : look_grid_all_rows(old) << -down;
}

static void find_stale(LookGrid *grid, const GameState *game, const Screen *screen, Strips *stale) {
    const View *view = &screen->view;
    const View *old = &grid->view;
    uint32_t all = look_grid_all_rows(view);
    uint32_t unseen = ~shared_rows(old, view);
    bool is_recast = screen->cast.beat != grid->beat || screen->cast.stacking != grid->stacking;
    if (is_recast) {
        look_cast_find_stale(grid, game, screen, stale->probes);
    }
    grid->has_moved = old->left != view->left || old->top != view->top;
    stale->count = 0;
    stale->rows = 0;
    for (uint32_t column = 0; column < view->columns; column++) {
        uint32_t x = view->left + column;
        uint32_t rows = all;
        if (x - old->left < old->columns) {
            rows &= unseen | sight_changed_column(game->engine, x, view->top) |
                    (is_recast ? grid->reread[column] : 0);
        }
        grid->reread[column] = rows;
        stale->rows |= rows;
        if (rows != 0) {
            uint32_t first = lowest_bit(rows);
            stale->probes[stale->count] = sight_probe(game->engine, x, view->top, rows);
            stale->items[stale->count++] = (Strip){x, view->top + first, rows >> first};
        }
    }
    grid->view = *view;
}

static void empty_cells(LookGrid *grid, Strip strip) {
    Look *cells = grid->cells[strip.x % GRID_STORED_COLUMNS];
    for (uint32_t y = strip.y, rows = strip.rows; rows != 0; y++, rows >>= 1) {
        if (rows & 1) {
            cells[y % GRID_ROWS] = LOOK_EMPTY;
        }
    }
}

// A sprite that is being added to many cells. Neighbouring cells are mostly alike, so the last
// result is kept: `stacked` is the sprite on top of `below`.
typedef struct {
    uint32_t sprite;
    bool hides_all;
    uint32_t below;
    Look stacked;
} Stacking;

static void stack_on_cells(LookGrid *grid, Stacking *addition, Strip strip) {
    Look *cells = grid->cells[strip.x % GRID_STORED_COLUMNS];
    for (uint32_t y = strip.y, rows = strip.rows; rows != 0; y++, rows >>= 1) {
        if (!(rows & 1)) {
            continue;
        }
        Look below = addition->hides_all ? LOOK_EMPTY : cells[y % GRID_ROWS];
        if (below != addition->below) {
            addition->below = below;
            addition->stacked = image_cache_add_sprite(&grid->looks, below, addition->sprite);
        }
        cells[y % GRID_ROWS] = addition->stacked;
    }
}

// Returns whether an object may have different sprites in different cells, or be floating in some.
static bool varies_by_cell(const Cast *cast, uint32_t object, uint32_t traits) {
    return traits & PACK_TRAIT_TURNS ||
           (cast->figure_count > 0 && object >= cast->figures[0].object);
}

// `probe` is the first of the stale strips' probes that finds the object.
static void stack_object(LookGrid *grid, const GameState *game, const Cast *cast,
                         const Strips *stale, uint32_t object, const SightProbe *probe) {
    const Wardrobe wardrobe = grid->looks.wardrobe;
    const SightProbe *end = stale->probes + stale->count;
    const uint32_t sprite = wardrobe_idle_sprite(wardrobe, object, FACING_AT_FIRST, cast->beat);
    const bool hides_all = pack_covers(wardrobe.pack, wardrobe.mode)[sprite] == PACK_COVERS_ALL;
    const bool varies = varies_by_cell(cast, object, pack_traits(wardrobe.pack)[object]);
    Stacking addition = {sprite, hides_all, UINT32_MAX, 0};
    for (; probe < end; probe = sight_search(game->engine, object, probe + 1, end)) {
        Strip strip = stale->items[probe - stale->probes];
        strip.rows &= sight_column(game->engine, object, strip.x, strip.y);
        if (varies) {
            image_grid_add_varying_object(grid, cast, object, strip);
        } else {
            stack_on_cells(grid, &addition, strip);
        }
    }
}

static void stack_objects(LookGrid *grid, const GameState *game, const Cast *cast,
                          const Strips *stale) {
    const uint8_t *traits = pack_traits(game->pack);
    const uint32_t hidden = cast->scenery ? cast->scenery->hidden_object : UINT32_MAX;
    const SightProbe *end = stale->probes + stale->count;
    const PackExtent *extents = sight_extents(game->pack, game->level);
    const PackExtent extent =
        sight_extent_of(game->level, stale->items[0].x, stale->items[stale->count - 1].x,
                        grid->view.top, stale->rows);
    for (uint32_t object = 0, count = game->pack->objects.count; object < count; object++) {
        if (sight_may_meet(&extents[object], extent) && traits[object] & PACK_TRAIT_VISIBLE &&
            object != hidden) {
            const SightProbe *probe = sight_search(game->engine, object, stale->probes, end);
            if (probe < end) {
                stack_object(grid, game, cast, stale, object, probe);
            }
        }
    }
}

void image_grid_number_uncached(LookGrid *grid, Strip strip) {
    Look *cells = grid->cells[strip.x % GRID_STORED_COLUMNS];
    for (uint32_t y = strip.y, rows = strip.rows; rows != 0; y++, rows >>= 1) {
        if ((rows & 1) && cells[y % GRID_ROWS] == LOOK_CAPACITY) {
            cells[y % GRID_ROWS] = (Look)grid->next_uncached++;
        }
    }
}

__attribute__((noinline)) static void read_board(LookGrid *grid, const GameState *game,
                                                 const Screen *screen) {
    Strips stale;
    find_stale(grid, game, screen, &stale);
    if (stale.count == 0) {
        return;
    }
    for (uint32_t i = 0; i < stale.count; i++) {
        empty_cells(grid, stale.items[i]);
    }
    stack_objects(grid, game, &screen->cast, &stale);
    for (uint32_t i = 0; i < stale.count && grid->looks.count == LOOK_CAPACITY; i++) {
        image_grid_number_uncached(grid, stale.items[i]);
    }
}

static void read_stale(LookGrid *grid, const GameState *game, const Screen *screen) {
    (game->has_surroundings ? outlook_read_grid : read_board)(grid, game, screen);
}

void look_grid_update(LookGrid *grid, const GameState *game, const Screen *screen) {
    const Wardrobe wardrobe = wardrobe_of(game->pack, screen->view.art_mode);
    if (wardrobe.mode != grid->looks.wardrobe.mode) {
        image_cache_clear(&grid->looks, wardrobe);
        start_generation(grid);
    }
    read_stale(grid, game, screen);
    if (grid->next_uncached > grid->uncached_limit) {
        image_grid_drop_unseen(grid);
        start_generation(grid);
        read_stale(grid, game, screen);
        if (grid->next_uncached > LOOK_CAPACITY) {
            grid->uncached_limit = grid->next_uncached + EXTRA_UNCACHED_IDS;
        }
    }
}

// ---- Comparing the grid with what has been painted ----

// After a scroll every cell has to be compared. But floor mostly lands on floor, and wall on wall,
// so few are painted.

void surface_forget(Surface *surface) {
    surface->view = (View){0};
}

void surface_note_changes(Surface *surface, const LookGrid *grid) {
    for (uint32_t column = 0; column < grid->view.columns; column++) {
        surface->rows_to_check[column] |= grid->has_moved ? UINT32_MAX : grid->reread[column];
    }
}

// Cells outside the view are not kept up to date, so they are unknown when the view grows.
static void invalidate_unknown_cells(Surface *surface, const LookGrid *grid) {
    const View *old = &surface->view;
    const View *view = &grid->view;
    const bool is_comparable = old->scale == view->scale && surface->generation == grid->generation;
    const uint32_t known_columns = is_comparable ? old->columns : 0;
    for (uint32_t column = view->rows > old->rows ? 0 : known_columns; column < view->columns;
         column++) {
        const uint32_t known = column < known_columns ? old->rows : 0;
        if (known < view->rows) {
            memset(&surface->shown[column][known], (uint8_t)UNKNOWN_IMAGE,
                   (view->rows - known) * sizeof(Look));
            surface->rows_to_check[column] |= UINT32_MAX << known;
        }
    }
    surface->generation = grid->generation;
}

static bool paint_column(Surface *surface, const LookGrid *grid, uint32_t column,
                         CellPainter *paint, void *context) {
    const Look *cells = grid->cells[(grid->view.left + column) % GRID_STORED_COLUMNS];
    Look *shown = surface->shown[column];
    uint32_t top = grid->view.top;
    uint32_t rows = surface->rows_to_check[column] & look_grid_all_rows(&grid->view);
    surface->rows_to_check[column] = 0;
    for (uint32_t row = 0; rows != 0; row++, rows >>= 1) {
        if (!(rows & 1)) {
            continue;
        }
        Look look = cells[(top + row) % GRID_ROWS];
        if (look != shown[row]) {
            shown[row] = look;
            if (!paint(context, column, row, look)) {
                shown[row] = UNKNOWN_IMAGE;
                surface->rows_to_check[column] = UINT32_MAX;
                return false;
            }
        }
    }
    return true;
}

bool painted_cells_update(Surface *surface, const LookGrid *grid, CellPainter *paint,
                          void *context) {
    invalidate_unknown_cells(surface, grid);
    surface->view = grid->view;
    for (uint32_t column = 0; column < grid->view.columns; column++) {
        if (surface->rows_to_check[column] != 0 &&
            !paint_column(surface, grid, column, paint, context)) {
            return false;
        }
    }
    return true;
}
