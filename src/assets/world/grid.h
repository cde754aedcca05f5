// Turns a map into a game's board: a copy that may be changed, with one cell for each step of the
// hero, and a cell for the hero to start in.
#pragma once

#include "format/world_data.h"
#include "src/assets/tiled/map.h"

// The size in pixels of the default hero's cells. A tile that is not square, or is larger than a
// sprite can be, becomes several cells. Returns 0 if it reports an error.
uint32_t grid_hero_size(const Map *map, Diagnostics *diagnostics);
// Copies a map with smaller cells, whose sides must divide a tile's. Returns null if it reports an
// error.
Map *grid_copy(const Map *map, uint32_t cell_width, uint32_t cell_height, Diagnostics *diagnostics);
// The copy's cell at the bottom left of one of the map's tiles, which is where a large tile is
// drawn from.
uint32_t grid_bottom_left_cell(const Map *map, const Map *copy, uint32_t tile);
// The tile that a cell of the copy is part of.
uint32_t grid_tile(const Map *map, const Map *copy, uint32_t cell);

// Removes each class for which `keeps` is false, or every class if `keeps` is null. A start marker
// that loses its class is hidden.
void grid_drop_classes(Map *copy, bool (*keeps)(const void *context, const char *class_name),
                       const void *context);

// Ranks a name or class as a marker of the start. Higher ranks win, and 0 means that it is no such
// marker.
uint32_t start_marker_rank(const char *name);
// Chooses the cell where the hero starts, as y * width + x.
uint32_t find_start(const Map *map, const bool *solid, Arena *arena);
// The highest rank of any start marker in the map.
uint32_t best_start_marker_rank(const Map *map, Arena *arena);
// The middle one of the cells that an object covers. It must cover at least one.
uint32_t object_middle_cell(const MapObject *object);

// The place of a cell in the map with the index `number`, facing down.
static inline WorldPlace cell_place(const Map *map, uint32_t number, uint32_t cell) {
    return (WorldPlace){(uint16_t)number, (int16_t)(cell % map->width),
                        (int16_t)(cell / map->width), WORLD_DOWN};
}
