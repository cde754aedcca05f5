// Chooses where the hero starts. A marker in the map decides, if there is one. Otherwise the start
// is near the middle of the largest open area, and on a cell with a single tile if possible, so
// that the hero is neither shut in nor hidden.
#include "src/assets/world/grid.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_MARKER_LETTERS = 16,
};

typedef struct {
    uint32_t cell;
    uint32_t rank;
} StartMarker;

uint32_t start_marker_rank(const char *name) {
    static const char *const MARKER_NAMES[] = {"spawn",  "spawnpoint",  "start",      "hero",
                                               "player", "playerspawn", "playerstart"};
    char letters[MAX_MARKER_LETTERS + 1] = "";
    for (size_t length = 0; *name && length < MAX_MARKER_LETTERS; name++) {
        if (!strchr(" -_", *name)) {
            letters[length++] = (char)tolower((uint8_t)*name);
        }
    }
    uint32_t rank = sizeof MARKER_NAMES / sizeof *MARKER_NAMES;
    while (rank && strcmp(letters, MARKER_NAMES[rank - 1]) != 0) {
        rank--;
    }
    return rank;
}

uint32_t object_middle_cell(const MapObject *object) {
    const CellRun run = object->covered_cells.items[object->covered_cells.count / 2];
    return run.first + run.count / 2;
}

static void keep_best_marker(StartMarker *best, uint32_t cell, uint32_t rank) {
    *best = rank > best->rank ? (StartMarker){cell, rank} : *best;
}

static StartMarker find_marker(const Map *map, Arena *arena) {
    uint32_t *ranks = ARENA_NEW(arena, uint32_t, map->tiles.count);
    for (uint32_t i = 0; i < map->tiles.count; i++) {
        ranks[i] = start_marker_rank(map->tiles.items[i].class_name);
    }
    StartMarker best = {0};
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const MapLayer *layer = &map->layers.items[i];
        for (uint32_t cell = 0; layer->cells && cell < map->width * map->height; cell++) {
            keep_best_marker(&best, cell, ranks[layer->cells[cell] & CELL_TILE]);
        }
        for (uint32_t j = 0; j < layer->objects.count; j++) {
            const MapObject *object = &layer->objects.items[j];
            if (object->covered_cells.count) {
                keep_best_marker(&best, object_middle_cell(object),
                                 start_marker_rank(object->class_name));
                keep_best_marker(&best, object_middle_cell(object),
                                 start_marker_rank(object->name));
            }
        }
    }
    return best;
}

uint32_t best_start_marker_rank(const Map *map, Arena *arena) {
    return find_marker(map, arena).rank;
}

// For each cell, how many visible tiles it has, up to 2.
static uint8_t *count_tiles(const Map *map, Arena *arena) {
    uint8_t *counts = ARENA_NEW(arena, uint8_t, map->width * map->height);
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const MapLayer *layer = &map->layers.items[i];
        const uint32_t count = layer->cells && layer->is_visible ? map->width * map->height : 0;
        for (uint32_t cell = 0; cell < count; cell++) {
            counts[cell] = (uint8_t)(counts[cell] + (layer->cells[cell] && counts[cell] < 2));
        }
    }
    return counts;
}

typedef struct {
    const Map *map;
    const uint8_t *tile_counts;
    bool *is_closed; // solid, or already found
    uint32_t *queue;
} FloodFill;

typedef struct {
    uint32_t size; // the number of its cells that have a tile, plus one
    uint32_t best_cell;
} Area;

static uint32_t start_penalty(const FloodFill *fill, uint32_t cell) {
    static const uint32_t BY_TILE_COUNT[] = {4 * MAX_MAP_SIDE, 0, 2 * MAX_MAP_SIDE};
    const Map *map = fill->map;
    const int32_t across = (int32_t)(cell % map->width) - (int32_t)map->width / 2;
    const int32_t down = (int32_t)(cell / map->width) - (int32_t)map->height / 2;
    return (uint32_t)(abs(across) + abs(down)) + BY_TILE_COUNT[fill->tile_counts[cell]];
}

static void enqueue(const FloodFill *fill, bool is_inside, uint32_t cell, uint32_t *count) {
    if (is_inside && !fill->is_closed[cell]) {
        fill->is_closed[cell] = true;
        fill->queue[(*count)++] = cell;
    }
}

static Area fill_area(const FloodFill *fill, uint32_t first) {
    const uint32_t width = fill->map->width;
    Area area = {1, first};
    uint32_t min_penalty = UINT32_MAX;
    uint32_t count = 0;
    enqueue(fill, true, first, &count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = fill->queue[i];
        const uint32_t penalty = start_penalty(fill, cell);
        area.size += fill->tile_counts[cell] > 0;
        area.best_cell = penalty < min_penalty ? cell : area.best_cell;
        min_penalty = penalty < min_penalty ? penalty : min_penalty;
        enqueue(fill, cell % width > 0, cell - 1, &count);
        enqueue(fill, cell % width < width - 1, cell + 1, &count);
        enqueue(fill, cell >= width, cell - width, &count);
        enqueue(fill, cell / width < fill->map->height - 1, cell + width, &count);
    }
    return area;
}

uint32_t find_start(const Map *map, const bool *solid, Arena *arena) {
    const StartMarker marker = find_marker(map, arena);
    if (marker.rank) {
        return marker.cell;
    }
    const uint32_t count = map->width * map->height;
    const FloodFill fill = {map, count_tiles(map, arena), arena_copy(arena, solid, count),
                            ARENA_NEW(arena, uint32_t, count)};
    Area best = {0, map->height / 2 * map->width + map->width / 2};
    for (uint32_t cell = 0; cell < count; cell++) {
        const Area area = fill.is_closed[cell] ? best : fill_area(&fill, cell);
        best = area.size > best.size ? area : best;
    }
    return best.best_cell;
}
