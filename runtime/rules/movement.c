#include "runtime/rules/movement.h"

#include "runtime/rules/filter.h"
#include "runtime/rules/patience.h"
#include "runtime/rules/traffic.h"

static void push_players(Board *board, const PackMover *mover, MoveKind input, Candidates players) {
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
        for (WordWalk walk = word_walk(board, filled_words(plane)); word_walk_next(board, &walk);) {
            const Word bits =
                player->needs_all ? filter_word(board, player, walk.word) : plane->words[walk.word];
            if (bits) {
                push_players(board, first_mover(engine) + plane->info->mover, input,
                             (Candidates){walk.word, bits});
                found = true;
            }
        }
    }
    return found;
}

HOT void carry(Board *board, Plane *object, uint32_t from, uint32_t to) {
    Word bits = word_bit(to);
    if (from / WORD_BITS == to / WORD_BITS) {
        bits |= word_bit(from);
    } else {
        board_flip(board, object, from / WORD_BITS, word_bit(from));
    }
    board_flip(board, object, to / WORD_BITS, bits);
}

// Motion can outlive its object, so the cell may be empty.
static void carry_layer(Board *board, Plane *occupied, uint32_t from, uint32_t to) {
    const PackOffset members = occupied->info->members;
    const uint16_t *next = pack_at(board->pack, members);
    const Word bit = word_bit(from);
    while (occupied->words[from / WORD_BITS] & bit) {
        Plane *object = members ? &board->planes[*next++] : occupied;
        while (!(object->words[from / WORD_BITS] & bit)) {
            object = &board->planes[*next++];
        }
        carry(board, object, from, to);
    }
}

HOT bool try_move(const Traffic *traffic, uint32_t position) {
    Board *board = traffic->board;
    Plane *occupied = &board->planes[traffic->mover->occupied];
    const uint32_t motion = motion_at(traffic, position);
    const uint32_t target = position + (uint32_t)board->steps[motion % 4];
    if (motion != PACK_MOTION_ACTION &&
        (target >= board->word_count * WORD_BITS || bit_at(occupied->words, target) ||
         !bit_at(pack_at(board->pack, traffic->engine->level->floor), target))) {
        return false;
    }
    if (is_audible(traffic)) {
        traffic_make_noise(traffic, position, motion, false);
    }
    if (motion != PACK_MOTION_ACTION) {
        leave_trail(traffic, position, motion, false);
        carry_layer(board, occupied, position, target);
    }
    return true;
}

// Tries each moving cell once, column by column, and returns whether any got through.
static bool sweep(const Traffic *traffic, Plane *moving) {
    bool any = false;
    for (WordWalk walk = word_walk(traffic->board, filled_words(moving));
         word_walk_next(traffic->board, &walk);) {
        Word done = 0;
        for (Word bits = moving->words[walk.word]; bits; bits &= bits - 1) {
            if (try_move(traffic, walk.word * WORD_BITS + lowest_bit(bits))) {
                done |= bits & -bits;
            }
        }
        if (done) {
            board_remove(traffic->board, moving, walk.word, done);
            any = true;
        }
    }
    return any;
}

// A row that moves against the order of sweeping takes a sweep for each of its cells.
HOT bool gives_up_sweeping(Engine *engine, const Plane *moving) {
    count_work_on(engine, moving);
    return gives_up(engine);
}

bool movement_resolve(Engine *engine, uint32_t attempt) {
    const PackMover *const end = end_of_movers(engine);
    const uint32_t banned_before = engine->rigid.banned;
    Traffic traffic = {engine, &engine->board, NULL, 0};
    bool any_blocked = false;
    if (engine->trail) {
        engine->trail->count = 0;
    }
    for (traffic.mover = first_mover(engine); traffic.mover < end; traffic.mover++) {
        Plane *moving = &engine->board.planes[traffic.mover->moving];
        for (traffic.sweep = 0; moving->filled; traffic.sweep++) {
            if (!sweep(&traffic, moving) || (moving->filled && gives_up_sweeping(engine, moving))) {
                any_blocked = true;
                break;
            }
        }
    }
    if (any_blocked) {
        if (engine->rigid.end_marked || engine->hooks.on_event || engine->trail) {
            traffic_judge_blocked(engine, attempt);
        }
        movement_clear(engine);
    }
    rigid_clear_marks(&engine->rigid);
    return engine->rigid.banned == banned_before;
}

void movement_clear(Engine *engine) {
    for (const PackMover *each = first_mover(engine); each < end_of_movers(engine); each++) {
        Plane *moving = &engine->board.planes[each->moving];
        if (moving->filled) {
            board_clear(&engine->board, moving);
        }
    }
}
