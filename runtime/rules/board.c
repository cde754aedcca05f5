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

void board_erase_marks(Board *board, WordSet set) {
    for (GroupWalk walk = group_walk(set.zones); group_walk_next(board, &walk);) {
        board_marks(board, set.row)[walk.group] = 0;
    }
}

// Returns whether that leaves the word's zone empty.
HOT bool unmark(const Board *board, const Plane *plane, uint32_t word) {
    Word *marks = board_marks(board, plane->row);
    Word any = marks[word / WORD_BITS] ^= word_bit(word);
    for (uint32_t other = board->group_mask; other && !any; other--) {
        any = marks[(word / WORD_BITS) ^ other];
    }
    return !any;
}

HOT void mark(const Board *board, uint32_t row, uint32_t word) {
    if (board_is_large(board)) {
        board_marks(board, row)[word / WORD_BITS] |= word_bit(word);
    }
}

HOT void flip_one(Board *board, Plane *plane, uint32_t word, Word bits, Word zone) {
    const Word before = plane->words[word];
    plane->words[word] = before ^ bits;
    if (!before) {
        plane->zones |= zone;
        mark(board, plane->row, word);
        if (plane->filled++ == 0) {
            schedule_unpark(&board->schedule, &plane->parked);
            swing_gate(board, plane);
        }
    } else if (before == bits) {
        if (--plane->filled == 0) {
            swing_gate(board, plane);
        }
        if (!board_is_large(board) || unmark(board, plane, word)) {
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

HOT void flip_with_unions(Board *board, Plane *plane, uint32_t word, Word bits) {
    const Word zone = board_zone(board, word);
    board->changed.zones |= zone;
    mark(board, board->changed.row, word);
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

// Notes that a word of an object's plane may differ from the settled copy.
HOT void touch(Board *board, Plane *plane, uint32_t word) {
    if (!plane->touched) {
        board->touched[board->touched_count++] = plane;
    }
    plane->touched |= board_zone(board, word);
    mark(board, touched_words(plane).row, word);
}

void board_flip(Board *board, Plane *plane, uint32_t word, Word bits) {
    if (plane->slot != PACK_NONE) {
        touch(board, plane, word);
    }
    flip_with_unions(board, plane, word, bits);
}

void board_overwrite(Board *board, Plane *plane, uint32_t word, Word bits) {
    board_settled(board, plane)[word] ^= bits;
    flip_with_unions(board, plane, word, bits);
}

void board_unsettle(Board *board, Plane *plane, uint32_t word, Word bits) {
    board_settled(board, plane)[word] ^= bits;
    touch(board, plane, word);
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
    for (WordWalk walk = word_walk(board, filled_words(plane)); word_walk_next(board, &walk);) {
        board_remove(board, plane, walk.word, plane->words[walk.word]);
    }
}

bool board_next_difference(const Board *board, Difference *difference) {
    WordWalk at = difference->at;
    for (;;) {
        while (word_walk_next(board, &at)) {
            const Word bits = difference->plane->words[at.word] ^ difference->settled[at.word];
            if (bits) {
                difference->bits = bits;
                difference->at = at;
                return true;
            }
        }
        if (difference->planes_done == board->touched_count) {
            return false;
        }
        difference->plane = board->touched[difference->planes_done++];
        difference->settled = board_settled(board, difference->plane);
        at = word_walk(board, touched_words(difference->plane));
    }
}

bool board_differs(const Board *board) {
    Difference difference = {0};
    return board_next_difference(board, &difference);
}

static void forget_touches(Board *board) {
    for (uint32_t i = 0; i < board->touched_count; i++) {
        if (board_is_large(board)) {
            board_erase_marks(board, touched_words(board->touched[i]));
        }
        board->touched[i]->touched = 0;
    }
    board->touched_count = 0;
}

bool board_settle_next(Board *board, Difference *difference) {
    if (!board_next_difference(board, difference)) {
        forget_touches(board);
        return false;
    }
    const uint32_t word = difference->at.word;
    difference->settled[word] ^= difference->bits;
    if (board->watcher.on_change) {
        board->watcher.on_change(board->watcher.context, difference->plane->slot, word,
                                 difference->bits);
    } else {
        board->unseen[word] |= difference->bits;
        board->unseen_zones |= board_zone(board, word);
    }
    return true;
}

void board_revert(Board *board) {
    for (Difference each = {0}; board_next_difference(board, &each);) {
        board_flip(board, each.plane, each.at.word, each.bits);
    }
    board->scalars = *board->settled.scalars;
    forget_touches(board);
}
