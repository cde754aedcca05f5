#include "runtime/rules/position.h"

#include <string.h>

static const void *start_of_slot(const Pack *pack, const PackLevel *level, uint32_t slot) {
    return pack_level_plane(pack, level, object_of_slot(pack, slot));
}

void position_reset(const Pack *pack, const Position *position) {
    const PackLevel *level = position->level;
    for (uint32_t slot = 0; slot < position->plane_count; slot++) {
        memcpy(position_slot(position, slot), start_of_slot(pack, level, slot), level->plane_bytes);
    }
    if (position->scalars) {
        *position->scalars = SCALARS_AT_START;
    }
}

void position_copy(const Position *to, const Position *from) {
    memcpy(to->planes, from->planes, (size_t)to->plane_count * to->level->plane_bytes);
    if (to->scalars) {
        *to->scalars = *from->scalars;
    }
}

const Word *position_plane(const Pack *pack, const Position *position, uint32_t plane) {
    const uint32_t slot = slot_of_object(pack, plane);
    return slot < position->plane_count
               ? position_slot(position, slot)
               : (const Word *)pack_level_plane(pack, position->level, plane);
}

// Most of a large board is unchanged, so it is passed over four pieces at a time.
uint32_t position_next_difference(const Pack *pack, const Position *position, uint32_t slot,
                                  uint32_t from, uint32_t end) {
    const Word32 *now = (const Word32 *)position_slot(position, slot);
    const Word32 *start = start_of_slot(pack, position->level, slot);
    for (; from + 4 <= end; from += 4) {
        const Word32 *p = now + from;
        const Word32 *q = start + from;
        if (((p[0] ^ q[0]) | (p[1] ^ q[1]) | (p[2] ^ q[2]) | (p[3] ^ q[3])) != 0) {
            break;
        }
    }
    while (from < end && now[from] == start[from]) {
        from++;
    }
    return from;
}
