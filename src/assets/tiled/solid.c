// Finds the cells that block movement. Layers are applied from the bottom up, and the last one to
// say whether a cell is solid decides, so a bridge can open a river. A hidden layer counts only if
// it is solid as a whole.
#include <string.h>

#include "src/assets/tiled/read.h"

enum {
    MAX_SPAN = 64, // cells that one tile's shapes can block, across or down
};

typedef struct {
    const Map *map;
    bool *cells;
} SolidGrid;

typedef struct {
    int64_t first;
    int64_t last;
} Span;

static int64_t divide_down(int64_t value, int64_t by) {
    return (value - (value < 0 ? by - 1 : 0)) / by;
}

// Along one axis, returns the cells whose centres a range covers. If there is none, returns the
// cell that holds the range's middle.
static Span covered_span(int64_t start, int64_t length, int64_t side, int64_t count) {
    Span span = {divide_down(2 * start + side - 1, 2 * side),
                 divide_down(2 * (start + length) - side - 1, 2 * side)};
    if (span.first > span.last) {
        span.first = span.last = divide_down(2 * start + length - 1, 2 * side);
    }
    span.last = span.last - span.first < MAX_SPAN ? span.last : span.first + MAX_SPAN - 1;
    return (Span){span.first < 0 ? 0 : span.first, span.last < count ? span.last : count - 1};
}

static void mark_box(const SolidGrid *grid, Box box) {
    const Map *map = grid->map;
    const Span across = covered_span(box.x, box.width, map->tile_width, map->width);
    const Span down = covered_span(box.y, box.height, map->tile_height, map->height);
    for (int64_t y = down.first; y <= down.last && across.first <= across.last; y++) {
        memset(&grid->cells[y * map->width + across.first], true,
               (size_t)(across.last + 1 - across.first));
    }
}

static int32_t scale(int32_t value, int32_t to, int32_t from) {
    return (int32_t)((int64_t)clamp_i32(value, 0, from) * to / from);
}

// Where a tile's collision shapes land when it is drawn in `drawn`.
static Box place_collision(const MapTile *tile, uint32_t cell, Box drawn) {
    Box box = tile->collision;
    Box whole = tile->source;
    if (cell & CELL_FLIP_DIAGONAL) {
        box = (Box){box.y, box.x, box.height, box.width};
        whole = (Box){0, 0, whole.height, whole.width};
    }
    box.x = cell & CELL_FLIP_X ? whole.width - box.x - box.width : box.x;
    box.y = cell & CELL_FLIP_Y ? whole.height - box.y - box.height : box.y;
    const int32_t left = scale(box.x, drawn.width, whole.width);
    const int32_t top = scale(box.y, drawn.height, whole.height);
    return (Box){drawn.x + left, drawn.y + top,
                 scale(box.x + box.width, drawn.width, whole.width) - left,
                 scale(box.y + box.height, drawn.height, whole.height) - top};
}

static bool has_shapes(const MapTile *tile) {
    return tile->collision.width || tile->collision.height;
}

// The layer's offset may have moved a cell's centre into another.
static void set_cell(const SolidGrid *grid, const MapLayer *layer, uint32_t index,
                     Tristate is_solid) {
    const Map *map = grid->map;
    const int64_t x = index % map->width +
                      divide_down(layer->offset_x + (int64_t)map->tile_width / 2, map->tile_width);
    const int64_t y =
        index / map->width +
        divide_down(layer->offset_y + (int64_t)map->tile_height / 2, map->tile_height);
    if (x >= 0 && y >= 0 && x < map->width && y < map->height) {
        grid->cells[y * map->width + x] = is_solid == TRISTATE_TRUE;
    }
}

static void mark_cells(const SolidGrid *grid, const MapLayer *layer) {
    const Map *map = grid->map;
    for (uint32_t i = 0; i < map->width * map->height; i++) {
        const uint32_t cell = layer->cells[i];
        const MapTile *tile = &map->tiles.items[cell & CELL_TILE];
        const Tristate is_solid = layer->is_solid ? layer->is_solid : tile->is_solid;
        if (cell && is_solid) {
            set_cell(grid, layer, i, is_solid);
        } else if (has_shapes(tile)) {
            const Box drawn = map_cell_box(map, layer, i % map->width, i / map->width);
            mark_box(grid, place_collision(tile, cell, drawn));
        }
    }
}

static void mark_object(const SolidGrid *grid, const MapLayer *layer, const MapObject *object) {
    const MapTile *tile = &grid->map->tiles.items[object->cell & CELL_TILE];
    Tristate is_solid = object->is_solid ? object->is_solid : layer->is_solid;
    is_solid = is_solid ? is_solid : tile->is_solid;
    for (uint32_t i = 0; is_solid && i < object->covered_cells.count; i++) {
        const CellRun run = object->covered_cells.items[i];
        memset(&grid->cells[run.first], is_solid == TRISTATE_TRUE, run.count);
    }
    if (!is_solid && has_shapes(tile)) {
        mark_box(grid, object->is_rotated ? object->box
                                          : place_collision(tile, object->cell, object->box));
    }
}

bool *map_solid_cells(const Map *map, Arena *arena) {
    const SolidGrid grid = {map, ARENA_NEW(arena, bool, (size_t)map->width * map->height)};
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const MapLayer *layer = &map->layers.items[i];
        if (!layer->is_visible && layer->is_solid != TRISTATE_TRUE) {
            continue;
        }
        if (layer->cells) {
            mark_cells(&grid, layer);
        }
        for (uint32_t j = 0; j < layer->objects.count; j++) {
            mark_object(&grid, layer, &layer->objects.items[j]);
        }
    }
    return grid.cells;
}
