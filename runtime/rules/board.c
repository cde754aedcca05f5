#include "runtime/rules/board.h"

HOT void note_change(Board *board, Plane *plane, PackChange change) {
    if (plane->woke[change] != board->schedule.epoch) {
        plane->woke[change] = board->schedule.epoch;
        schedule_wake(&board->schedule, pack_at(board->pack, plane->info->wakes[change]));
    }
}

HOT void swing_gate(Board *board, const Plane *plane) {
    if (plane->slot == PACK_NONE && plane->info->gated) {
        schedule_swing_gate(&board->schedule, pack_at(board->pack, plane->info->gated));
    }
}

HOT bool zone_is_empty(const Board *board, const Plane *plane, Word zone) {
    if (board->zone_shift == 0 || plane->filled == 0) {
        return true;
    }
    for (ZoneWalk walk = zone_walk(zone); zone_walk_next(board, &walk);) {
        if (plane->words[walk.word]) {
            return false;
        }
    }
    return true;
}

HOT void flip_one(Board *board, Plane *plane, uint32_t word, Word bits, Word zone) {
    const Word before = plane->words[word];
    plane->words[word] = before ^ bits;
    if (!before) {
        plane->zones |= zone;
        if (plane->filled++ == 0) {
            schedule_unpark(&board->schedule, &plane->parked);
            swing_gate(board, plane);
        }
    } else if (before == bits) {
        if (--plane->filled == 0) {
            swing_gate(board, plane);
        }
        if (zone_is_empty(board, plane, zone)) {
            plane->zones &= ~zone;
        }
    }
    if (bits & ~before) {
        note_change(board, plane, PACK_GAIN);
    }
    if (bits & before) {
        note_change(board, plane, PACK_LOSS);
    }
}

// How a union whose members may overlap differs from them.
static Word crowded_error(const Board *board, const Plane *plane, uint32_t word) {
    Word any = 0;
    for (const uint16_t *member = pack_at(board->pack, plane->info->members); *member != PACK_NONE;
         member++) {
        any |= board->planes[*member].words[word];
    }
    return any ^ plane->words[word];
}

static void flip_with_unions(Board *board, Plane *plane, uint32_t word, Word bits) {
    const Word zone = board_zone(board, word);
    board->changed |= zone;
    const uint16_t *next = pack_at(board->pack, plane->info->unions);
    const bool crowded = plane->info->flags & PACK_PLANE_CROWDED;
    for (;; next++) {
        if (bits) {
            flip_one(board, plane, word, bits, zone);
        }
        if (*next == PACK_NONE) {
            return;
        }
        plane = &board->planes[*next];
        if (crowded) {
            bits = crowded_error(board, plane, word);
        }
    }
}

void board_flip(Board *board, Plane *plane, uint32_t word, Word bits) {
    if (plane->slot != PACK_NONE) {
        board_touch(board, plane, board_zone(board, word));
    }
    flip_with_unions(board, plane, word, bits);
}

void board_overwrite(Board *board, Plane *plane, uint32_t word, Word bits) {
    board_settled(board, plane)[word] ^= bits;
    flip_with_unions(board, plane, word, bits);
}

void board_remove(Board *board, Plane *plane, uint32_t word, Word bits) {
    if (!plane->info->members) {
        board_flip(board, plane, word, bits);
        return;
    }
    for (const uint16_t *next = pack_at(board->pack, plane->info->members);; next++) {
        Plane *member = &board->planes[*next];
        const Word held = member->words[word] & bits;
        if (held) {
            board_flip(board, member, word, held);
            if (!(plane->words[word] & bits)) {
                return;
            }
        }
    }
}

void board_clear(Board *board, Plane *plane) {
    for (ZoneWalk walk = zone_walk(plane->zones); zone_walk_next(board, &walk);) {
        if (plane->words[walk.word]) {
            board_remove(board, plane, walk.word, plane->words[walk.word]);
        }
    }
}

bool board_differs(const Board *board) {
    Difference difference = {0};
    return board_next_difference(board, &difference);
}

static void forget_touches(Board *board) {
    for (uint32_t i = 0; i < board->touched_count; i++) {
        board->touched[i]->touched = 0;
    }
    board->touched_count = 0;
}

void board_settle(Board *board) {
    for (Difference each = {0}; board_next_difference(board, &each);) {
        each.settled[each.at.word] ^= each.bits;
        if (board->watcher.on_flip) {
            board->watcher.on_flip(board->watcher.context, each.plane, each.at.word, each.bits);
        } else {
            board->unseen[each.at.word] |= each.bits;
            board->unseen_zones |= board_zone(board, each.at.word);
        }
    }
    forget_touches(board);
}

void board_revert(Board *board) {
    for (Difference each = {0}; board_next_difference(board, &each);) {
        board_flip(board, each.plane, each.at.word, each.bits);
    }
    forget_touches(board);
}
