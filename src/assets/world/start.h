// Where a hero starts in a map.
#pragma once

#include "format/world_data.h"
#include "src/assets/tiled/map.h"

// How surely a name or class marks the start: 0 if it does not.
uint32_t start_rank(const char *name);
// A cell, as y * width + x.
uint32_t find_start(const Map *map, const bool *solid, Arena *arena);
// The rank of the map's surest mark.
uint32_t start_best_rank(const Map *map, Arena *arena);
// The middle one of the cells that an object covers, of which there is at least one.
uint32_t start_cell_of(const MapObject *object);

// Facing down.
static inline WorldPlace start_place(const Map *map, uint32_t number, uint32_t cell) {
    return (WorldPlace){(uint16_t)number, (int16_t)(cell % map->width),
                        (int16_t)(cell / map->width), WORLD_DOWN};
}
