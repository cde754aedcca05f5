#include "runtime/game/placement.h"

#include "runtime/base/integers.h"

bool level_is_floor(const Pack *pack, const PackLevel *level, WorldPlace place) {
    return level_contains(level, place) &&
           pack_plane_holds(level, pack_at(pack, level->floor), place);
}

bool position_holds(const Pack *pack, const Position *position, uint32_t object, WorldPlace place) {
    return bit_at(position_plane(pack, position, object), cell_index_of(position->level, place));
}

void position_flip(const Pack *pack, const Position *position, uint32_t object, WorldPlace place) {
    const uint32_t cell_index = cell_index_of(position->level, place);
    position_slot(position, slot_of_object(pack, object))[cell_index / WORD_BITS] ^=
        word_bit(cell_index);
}

uint32_t position_count(const Pack *pack, const Position *position, uint32_t object) {
    const Word *words = position_plane(pack, position, object);
    uint32_t count = 0;
    for (uint32_t i = 0; i < position->level->plane_bytes / sizeof(Word); i++) {
        count += words[i] ? bit_count(words[i]) : 0;
    }
    return count;
}

// The objects of a layer have consecutive numbers.
uint32_t position_occupant(const Pack *pack, const Position *position, uint32_t object,
                           WorldPlace place) {
    const uint16_t layer = pack_object(pack, object)->layer;
    while (object > 0 && pack_object(pack, object - 1)->layer == layer) {
        object--;
    }
    for (; object < pack->objects.count && pack_object(pack, object)->layer == layer; object++) {
        if (position_holds(pack, position, object, place)) {
            return object;
        }
    }
    return PACK_NONE;
}

bool position_has_room(const Pack *pack, const Position *position, const uint16_t *objects,
                       uint32_t count, WorldPlace place) {
    for (uint32_t i = 0; i < count; i++) {
        if (position_occupant(pack, position, objects[i], place) != PACK_NONE) {
            return false;
        }
    }
    return true;
}

// Goes round ever larger diamonds.
bool position_find_other_room(const Pack *pack, const Position *position, const uint16_t *objects,
                              uint32_t count, WorldPlace *place) {
    const int32_t farthest = position->level->width + position->level->height;
    for (int32_t distance = 1; distance < farthest; distance++) {
        for (int32_t i = 0; i < 4 * distance; i++) {
            const int32_t down = distance - (i + 1) / 2;
            const int32_t across = distance - abs_i32(down);
            const WorldPlace near = {place->map, (int16_t)(place->x + (i % 2 ? -across : across)),
                                     (int16_t)(place->y + down), place->facing};
            if (level_is_floor(pack, position->level, near) &&
                position_has_room(pack, position, objects, count, near)) {
                *place = near;
                return true;
            }
        }
    }
    return false;
}

bool position_find_room(const Pack *pack, const Position *position, const uint16_t *objects,
                        uint32_t count, WorldPlace *place) {
    return position_has_room(pack, position, objects, count, *place) ||
           position_find_other_room(pack, position, objects, count, place);
}
