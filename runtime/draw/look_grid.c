// An update marks the stale cells of each column, and then restacks them one object at a time,
// taking a column of that object's plane in each step.
#include "runtime/draw/look_grid.h"

#include "runtime/rules/sight.h"
#include "runtime/rules/word.h"

enum {
    // A view that overflows even an emptied cache gains little from emptying it again soon.
    CROWDED_ALLOWANCE = 4096,
};

// Cells of one column whose looks have to be read again.
typedef struct {
    uint32_t x;
    uint32_t y;
    uint32_t rows; // from y downwards
} Strip;

typedef struct {
    Strip items[GRID_COLUMNS];
    uint32_t count;
} Strips;

static void start_generation(LookGrid *grid) {
    looks_clear(&grid->looks);
    grid->generation++;
    grid->next_uncached = LOOK_CAPACITY;
    grid->uncached_limit = LOOK_CAPACITY;
    look_grid_forget(grid);
}

void look_grid_init(LookGrid *grid) {
    grid->generation = 0;
    start_generation(grid);
}

void look_grid_forget(LookGrid *grid) {
    grid->view = (View){0};
}

// The rows of `view` that `old` has too.
static uint32_t shared_rows(const View *old, const View *view) {
    int32_t down = view->top - old->top;
    if (down <= -GRID_ROWS || down >= GRID_ROWS) {
        return 0;
    }
    return down >= 0 ? look_grid_all_rows(old) >> down : look_grid_all_rows(old) << -down;
}

static void find_stale(LookGrid *grid, const Engine *engine, const View *view, Strips *stale) {
    const View *old = &grid->view;
    uint32_t all = look_grid_all_rows(view);
    uint32_t unseen = ~shared_rows(old, view);
    bool moved = old->left != view->left || old->top != view->top;
    stale->count = 0;
    for (uint32_t column = 0; column < view->columns; column++) {
        uint32_t x = view->left + column;
        uint32_t rows = all;
        if (x - old->left < old->columns) {
            rows &= unseen | sight_changed_column(engine, x, view->top);
        }
        grid->changed[column] = moved ? all : rows;
        if (rows != 0) {
            uint32_t first = lowest_bit(rows);
            stale->items[stale->count++] = (Strip){x, view->top + first, rows >> first};
        }
    }
    grid->view = *view;
}

static void empty_cells(LookGrid *grid, Strip strip) {
    Look *cells = grid->cells[strip.x % GRID_RING_COLUMNS];
    for (uint32_t y = strip.y, rows = strip.rows; rows != 0; y++, rows >>= 1) {
        if (rows & 1) {
            cells[y % GRID_ROWS] = LOOK_EMPTY;
        }
    }
}

// One object on its way onto the board. Neighbours are mostly alike, so it keeps the last answer.
typedef struct {
    const Pack *pack;
    uint32_t object;
    bool hides_all;
    uint32_t below;
    Look stacked;
} Stacking;

static void stack_on_cells(LookGrid *grid, Stacking *stacking, Strip strip) {
    Look *cells = grid->cells[strip.x % GRID_RING_COLUMNS];
    for (uint32_t y = strip.y, rows = strip.rows; rows != 0; y++, rows >>= 1) {
        if (!(rows & 1)) {
            continue;
        }
        Look below = stacking->hides_all ? LOOK_EMPTY : cells[y % GRID_ROWS];
        if (below != stacking->below) {
            stacking->below = below;
            stacking->stacked = looks_stack(&grid->looks, stacking->pack, below, stacking->object);
        }
        cells[y % GRID_ROWS] = stacking->stacked;
    }
}

static void stack_objects(LookGrid *grid, const Engine *engine, const Strips *stale) {
    const Pack *pack = engine->pack;
    const uint8_t *covers = pack_covers(pack);
    for (uint32_t object = 0; object < pack->objects.count; object++) {
        if (covers[object] == PACK_COVERS_NOTHING || !sight_may_hold(engine, object)) {
            continue;
        }
        Stacking stacking = {pack, object, covers[object] == PACK_COVERS_ALL, UINT32_MAX, 0};
        for (uint32_t i = 0; i < stale->count; i++) {
            Strip strip = stale->items[i];
            strip.rows &= sight_column(engine, object, strip.x, strip.y);
            if (strip.rows != 0) {
                stack_on_cells(grid, &stacking, strip);
            }
        }
    }
}

static void number_uncached(LookGrid *grid, Strip strip) {
    Look *cells = grid->cells[strip.x % GRID_RING_COLUMNS];
    for (uint32_t y = strip.y, rows = strip.rows; rows != 0; y++, rows >>= 1) {
        if ((rows & 1) && cells[y % GRID_ROWS] == LOOK_CAPACITY) {
            cells[y % GRID_ROWS] = (Look)grid->next_uncached++;
        }
    }
}

static void read_stale(LookGrid *grid, const Engine *engine, const View *view) {
    Strips stale;
    find_stale(grid, engine, view, &stale);
    if (stale.count == 0) {
        return;
    }
    for (uint32_t i = 0; i < stale.count; i++) {
        empty_cells(grid, stale.items[i]);
    }
    stack_objects(grid, engine, &stale);
    for (uint32_t i = 0; i < stale.count && grid->looks.count == LOOK_CAPACITY; i++) {
        number_uncached(grid, stale.items[i]);
    }
}

void look_grid_update(LookGrid *grid, Engine *engine, const View *view) {
    read_stale(grid, engine, view);
    if (grid->next_uncached > grid->uncached_limit) {
        start_generation(grid);
        read_stale(grid, engine, view);
        if (grid->next_uncached > LOOK_CAPACITY) {
            grid->uncached_limit = grid->next_uncached + CROWDED_ALLOWANCE;
        }
    }
    sight_forget_changes(engine);
}
