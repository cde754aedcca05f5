// Reads and changes single cells of a position, and finds room in it for objects. A place's map is
// ignored here.
#pragma once

#include "format/world.h"
#include "runtime/rules/position.h"

static inline uint32_t cell_index_of(const PackLevel *level, WorldPlace place) {
    return (uint32_t)place.x * (level->height + 1U) + (uint32_t)place.y;
}

static inline WorldPlace place_of_cell(const PackLevel *level, uint32_t cell_index) {
    return (WorldPlace){.x = (int16_t)(cell_index / (level->height + 1U)),
                        .y = (int16_t)(cell_index % (level->height + 1U))};
}

static inline bool level_contains(const PackLevel *level, WorldPlace place) {
    return (uint16_t)place.x < level->width && (uint16_t)place.y < level->height;
}

// False outside the level too.
bool level_is_floor(const Pack *pack, const PackLevel *level, WorldPlace place);

bool position_holds(const Pack *pack, const Position *position, uint32_t object, WorldPlace place);
// The position must have the object's plane.
void position_flip(const Pack *pack, const Position *position, uint32_t object, WorldPlace place);
// How many cells have the object.
uint32_t position_count(const Pack *pack, const Position *position, uint32_t object);

// Returns what a cell has on an object's layer, or PACK_NONE.
uint32_t position_occupant(const Pack *pack, const Position *position, uint32_t object,
                           WorldPlace place);
// Whether a cell has nothing on the layers of these objects.
bool position_has_room(const Pack *pack, const Position *position, const uint16_t *objects,
                       uint32_t count, WorldPlace place);
// If the place has no room, moves it to the nearest floor that has. Returns false if none has.
bool position_find_room(const Pack *pack, const Position *position, const uint16_t *objects,
                        uint32_t count, WorldPlace *place);
// The same, but the place is always moved.
bool position_find_other_room(const Pack *pack, const Position *position, const uint16_t *objects,
                              uint32_t count, WorldPlace *place);
