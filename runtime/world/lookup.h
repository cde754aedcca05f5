// Looks up maps, cells, signs and doors in a world's data. This folder also runs on an 8-bit
// processor whose pointers cannot reach that data, so it holds no pointers into it and reads
// everything through world_read().
#pragma once

#include <stdbool.h>

#include "runtime/base/direction.h"

// The platform supplies this function. Where the data is in memory it comes from in_memory.c, and
// `source` is the data's address.
void world_read(const void *source, WorldOffset at, void *out, uint8_t size);

WorldHeader world_header(const void *source);
WorldMap world_map(const void *source, uint16_t map);
WorldNeighbour world_neighbour(const void *source, const WorldMap *map, uint16_t index);

// Returns the cell at a place, which may lie beyond its map's edges by as far as can be seen. If
// another map covers it, `place` is changed to refer to that map. A place that no map covers is the
// border, which is solid.
uint16_t world_locate(const void *source, WorldPlace *place);
// Returns the sign or door at a place whose cell has WORLD_CELL_TRIGGER.
WorldTrigger world_trigger_at(const void *source, const WorldPlace *place);
