// Only objects whose steps can be seen are listed, so that markers do not use up the room.
#include "runtime/rules/engine_internal.h"

#include "format/art.h"

bool trail_is_wanted(const Pack *pack) {
    return pack->art && pack_art(pack)->all_traits & (PACK_TRAIT_TURNS | PACK_TRAIT_SLIDES);
}

// PACK_NONE if the motion has outlived its object.
static uint32_t object_at(const Board *board, const PackMover *mover, uint32_t position) {
    const Plane *occupied = &board->planes[mover->occupied];
    if (occupied->info->members == 0) {
        const bool is_object = mover->occupied < board->pack->objects.count;
        return is_object && bit_at(occupied->words, position) ? mover->occupied : PACK_NONE;
    }
    const uint16_t *member = pack_at(board->pack, occupied->info->members);
    while (*member != PACK_NONE && !bit_at(board->planes[*member].words, position)) {
        member++;
    }
    return *member;
}

void trail_add(Trail *trail, const Board *board, const PackMover *mover, uint32_t position,
               uint32_t motion, bool was_blocked) {
    const uint32_t object = object_at(board, mover, position);
    if (object == PACK_NONE || motion == PACK_MOTION_ACTION) {
        return;
    }
    const uint32_t traits = pack_traits(board->pack)[object];
    const bool is_full = trail->count == TRAIL_CAPACITY;
    const bool slides = traits & PACK_TRAIT_SLIDES && !was_blocked;
    if ((is_full && !(traits & PACK_TRAIT_PLAYER)) || !(slides || traits & PACK_TRAIT_TURNS)) {
        return;
    }
    const TrailStep step = {(uint16_t)(position / board->stride),
                            (uint16_t)(position % board->stride), (uint16_t)object, (uint8_t)motion,
                            was_blocked};
    if (traits & PACK_TRAIT_TURNS || trail_area_holds(trail->watched, step.column, step.row)) {
        trail->count += !is_full;
        trail->steps[trail->count - 1] = step;
    }
}
