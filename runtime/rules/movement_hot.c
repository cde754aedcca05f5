// The player's input sets a motion, the rules pass it on, and then this file moves what can move.
//
// Layers never block each other, so each is finished before the next. A layer is swept in order of
// cell index, and each moving cell goes to its target if that is free. Sweeps are repeated until
// one moves nothing, and the motions that are then left are blocked.
#include <string.h>

#include "runtime/rules/engine_internal.h"

static void set_player_motion(Board *board, const PackMover *mover, MoveKind input,
                              CellMask players) {
    Plane *moving = &board->planes[mover->moving];
    const Word already = moving->words[players.word] & players.bits;
    if (already) {
        board_remove(board, moving, players.word, already);
    }
    const uint16_t motion = mover->motions[input];
    board_flip(board, motion == PACK_NONE ? moving : &board->planes[motion], players.word,
               players.bits);
}

bool movement_start(Engine *engine, MoveKind input) {
    Board *board = &engine->board;
    const PackFilter *player = &engine->rules->player;
    const uint16_t *objects = pack_at(engine->pack, player->planes.at);
    bool found = false;
    for (uint32_t i = 0; i < player->planes.count; i++) {
        const Plane *plane = &board->planes[objects[i]];
        for (WordIterator it = iterate_words(board, nonzero_words(plane)); next_word(board, &it);) {
            const Word bits =
                player->needs_all ? filter_word(board, player, it.word) : plane->words[it.word];
            if (bits) {
                set_player_motion(board, first_mover(engine) + plane->info->mover, input,
                                  (CellMask){it.word, bits});
                found = true;
            }
        }
    }
    return found;
}

ALWAYS_INLINE void move_object(Board *board, Plane *object, uint32_t from, uint32_t to) {
    Word bits = word_bit(to);
    if (from / WORD_BITS == to / WORD_BITS) {
        bits |= word_bit(from);
    } else {
        board_flip(board, object, from / WORD_BITS, word_bit(from));
    }
    board_flip(board, object, to / WORD_BITS, bits);
}

// Moves whatever the layer has in a cell. A rule can remove an object and leave its motion, so that
// may be nothing.
static void move_cell_contents(Board *board, Plane *occupied, uint32_t from, uint32_t to) {
    const PackOffset members = occupied->info->members;
    const uint16_t *next = pack_at(board->pack, members);
    const Word bit = word_bit(from);
    while (occupied->words[from / WORD_BITS] & bit) {
        Plane *object = members ? &board->planes[*next++] : occupied;
        while (!(object->words[from / WORD_BITS] & bit)) {
            object = &board->planes[*next++];
        }
        move_object(board, object, from, to);
    }
}

// Returns whether the motion succeeds. An action always does, and moves nothing.
ALWAYS_INLINE bool try_move(const MovingLayer *layer, uint32_t cell_index) {
    Board *board = layer->board;
    Plane *occupied = &board->planes[layer->mover->occupied];
    const uint32_t motion = motion_at(layer, cell_index);
    const uint32_t target = cell_index + (uint32_t)board->steps[motion % 4];
    if (motion != PACK_MOTION_ACTION &&
        (target >= board->word_count * WORD_BITS || bit_at(occupied->words, target) ||
         !bit_at(pack_at(board->pack, layer->engine->level->floor), target))) {
        return false;
    }
    if (is_audible(layer)) {
        queue_motion_sounds(layer, cell_index, motion, false);
    }
    if (motion != PACK_MOTION_ACTION) {
        if (layer->engine->movement_log) {
            log_movement(layer, cell_index, motion, false);
        }
        move_cell_contents(board, occupied, cell_index, target);
    }
    return true;
}

// Tries each moving cell once, and returns whether any succeeded.
static bool sweep(const MovingLayer *layer, Plane *moving) {
    bool any = false;
    for (WordIterator it = iterate_words(layer->board, nonzero_words(moving));
         next_word(layer->board, &it);) {
        Word done = 0;
        for (Word bits = moving->words[it.word]; bits; bits &= bits - 1) {
            if (try_move(layer, it.word * WORD_BITS + lowest_bit(bits))) {
                done |= bits & -bits;
            }
        }
        if (done) {
            board_remove(layer->board, moving, it.word, done);
            any = true;
        }
    }
    return any;
}

// A line of objects that moves against the order of sweeping takes a sweep for each of them.
ALWAYS_INLINE bool must_give_up_sweeping(Engine *engine, const Plane *moving) {
    count_plane_work(engine, moving);
    return must_give_up(engine);
}

ALWAYS_INLINE void rigid_clear_marks(RigidState *rigid) {
    if (rigid->end_marked) {
        memset(rigid_marks(rigid, rigid->first_marked), 0,
               (rigid->end_marked - rigid->first_marked) * rigid->slot_count);
        rigid->end_marked = 0;
    }
}

bool movement_resolve(Engine *engine, uint32_t attempt) {
    const PackMover *const end = end_of_movers(engine);
    const uint32_t banned_before = engine->rigid.banned;
    MovingLayer layer = {engine, &engine->board, NULL, 0};
    bool any_blocked = false;
    bool any_audible = false;
    if (engine->movement_log) {
        engine->movement_log->count = 0;
    }
    for (layer.mover = first_mover(engine); layer.mover < end; layer.mover++) {
        Plane *moving = &engine->board.planes[layer.mover->moving];
        for (layer.sweep = 0; moving->nonzero_count; layer.sweep++) {
            if (!sweep(&layer, moving) ||
                (moving->nonzero_count && must_give_up_sweeping(engine, moving))) {
                any_blocked = true;
                any_audible |= is_audible(&layer);
                break;
            }
        }
    }
    if (any_blocked) {
        if (engine->rigid.end_marked || any_audible || engine->movement_log) {
            movement_handle_blocked(engine, attempt);
        }
        movement_clear(engine);
    }
    rigid_clear_marks(&engine->rigid);
    return engine->rigid.banned == banned_before;
}

void movement_clear(Engine *engine) {
    for (const PackMover *each = first_mover(engine); each < end_of_movers(engine); each++) {
        Plane *moving = &engine->board.planes[each->moving];
        if (moving->nonzero_count) {
            board_clear(&engine->board, moving);
        }
    }
}
