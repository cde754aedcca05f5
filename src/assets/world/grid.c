// Copies a map for use as a board. Where a tile is several cells, its picture stays in the bottom
// left one, and objects cover all of them.
#include "src/assets/world/grid.h"

#include "format/art.h"
#include "format/limits.h"

enum {
    MIN_CELL_SIZE = 5,
};

static const char NO_CLASS[] = "";

uint32_t grid_hero_size(const Map *map, Diagnostics *diagnostics) {
    uint32_t size = PACK_MAX_SPRITE_SIZE;
    while (map->tile_width % size || map->tile_height % size) {
        size--;
    }
    if (size >= MIN_CELL_SIZE) {
        return size;
    }
    const char *message = arena_format(
        diagnostics->arena,
        "tiles of %ux%u pixels do not divide into squares of %d to %d, which the hero needs",
        map->tile_width, map->tile_height, MIN_CELL_SIZE, PACK_MAX_SPRITE_SIZE);
    diagnostics_in_file(diagnostics, SEVERITY_ERROR, map->place, message, NULL);
    return 0;
}

uint32_t grid_bottom_left_cell(const Map *map, const Map *copy, uint32_t tile) {
    const uint32_t row = (tile / map->width + 1) * (copy->height / map->height) - 1;
    return row * copy->width + tile % map->width * (copy->width / map->width);
}

uint32_t grid_tile(const Map *map, const Map *copy, uint32_t cell) {
    if (copy->width == map->width && copy->height == map->height) {
        return cell;
    }
    return cell / copy->width / (copy->height / map->height) * map->width +
           cell % copy->width / (copy->width / map->width);
}

static void divide_covered_cells(const Map *map, const Map *copy, MapObject *object, Arena *arena) {
    const MapObject whole = *object;
    object->covered_cells.count = object->covered_cells.capacity = 0;
    for (uint32_t i = 0; i < whole.covered_cells.count; i++) {
        const CellRun run = whole.covered_cells.items[i];
        for (uint32_t up = copy->height / map->height; up-- > 0;) {
            const CellRun part = {grid_bottom_left_cell(map, copy, run.first) - up * copy->width,
                                  run.count * (copy->width / map->width)};
            LIST_PUSH(arena, &object->covered_cells, part);
        }
    }
}

static void copy_layer(const Map *map, const Map *copy, MapLayer *layer, Arena *arena) {
    const bool is_divided = copy->width * copy->height > map->width * map->height;
    if (layer->cells && is_divided) {
        uint32_t *cells = ARENA_NEW(arena, uint32_t, copy->width * copy->height);
        for (uint32_t i = 0; i < map->width * map->height; i++) {
            cells[grid_bottom_left_cell(map, copy, i)] = layer->cells[i];
        }
        layer->cells = cells;
    }
    layer->objects.items =
        arena_copy(arena, layer->objects.items, layer->objects.count * sizeof(MapObject));
    for (uint32_t i = 0; is_divided && i < layer->objects.count; i++) {
        divide_covered_cells(map, copy, &layer->objects.items[i], arena);
    }
}

Map *grid_copy(const Map *map, uint32_t cell_width, uint32_t cell_height,
               Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Map *copy = arena_copy(arena, map, sizeof *map);
    copy->width *= map->tile_width / cell_width;
    copy->height *= map->tile_height / cell_height;
    copy->tile_width = cell_width;
    copy->tile_height = cell_height;
    const uint64_t cells = (uint64_t)copy->width * copy->height;
    if (copy->width > MAX_MAP_SIDE || copy->height > MAX_MAP_SIDE || cells > MAX_LEVEL_CELLS ||
        cells * map->layers.count > MAX_MAP_LAYER_CELLS) {
        const char *message = arena_format(
            arena, "the map is too large to walk: the limit is %d cells of %ux%u pixels",
            MAX_LEVEL_CELLS, cell_width, cell_height);
        diagnostics_in_file(diagnostics, SEVERITY_ERROR, map->place, message, NULL);
        return NULL;
    }
    copy->tiles.items = arena_copy(arena, map->tiles.items, map->tiles.count * sizeof(MapTile));
    copy->tiles.capacity = map->tiles.count;
    copy->layers.items = arena_copy(arena, map->layers.items, map->layers.count * sizeof(MapLayer));
    copy->layers.capacity = map->layers.count;
    for (uint32_t i = 0; i < copy->layers.count; i++) {
        copy_layer(map, copy, &copy->layers.items[i], arena);
    }
    return copy;
}

void grid_drop_classes(Map *copy, bool (*keeps)(const void *context, const char *class_name),
                       const void *context) {
    for (uint32_t t = 0; t < copy->tiles.count; t++) {
        MapTile *tile = &copy->tiles.items[t];
        if (!keeps || !*tile->class_name || !keeps(context, tile->class_name)) {
            const bool is_marker = start_marker_rank(tile->class_name) && !tile->is_scenery;
            tile->is_scenery = is_marker ? TRISTATE_FALSE : tile->is_scenery;
            tile->class_name = NO_CLASS;
        }
    }
    for (uint32_t i = 0; i < copy->layers.count; i++) {
        for (uint32_t j = 0; j < copy->layers.items[i].objects.count; j++) {
            MapObject *object = &copy->layers.items[i].objects.items[j];
            if (!keeps || !*object->class_name || !keeps(context, object->class_name)) {
                object->is_visible &=
                    !start_marker_rank(object->class_name) && !start_marker_rank(object->name);
                object->name = keeps && !*object->class_name ? object->name : NO_CLASS;
                object->class_name = NO_CLASS;
            }
        }
    }
}
