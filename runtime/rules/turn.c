#include "runtime/rules/turn.h"

#include "runtime/rules/changes.h"
#include "runtime/rules/filter.h"
#include "runtime/rules/movement.h"
#include "runtime/rules/phase.h"

HOT void run_phase(Engine *engine, const PackPhase *phase) {
    if (phase->rules.first_rule == phase->rules.end_rule) {
        return;
    }
    const Word epoch = engine->board.schedule.epoch;
    phase_run(engine, phase);
    if (engine->hooks.on_event) {
        noises_add_changes(&engine->noises, &engine->board, epoch);
    }
}

// Returns whether a player was pushed.
HOT bool run_until_nothing_is_banned(Engine *engine, MoveKind input) {
    for (uint32_t attempt = 0;; attempt++) {
        orders_clear(&engine->orders);
        const bool pushed = input != MOVE_TICK && movement_start(engine, input);
        run_phase(engine, &engine->rules->early);
        if (movement_resolve(engine, attempt) || engine->gave_up) {
            return pushed;
        }
        board_revert(&engine->board);
        noises_keep_blocked(&engine->noises);
    }
}

// Whether some cell that had a player when the board was last settled has none now.
static bool has_displaced_player(const Engine *engine) {
    const Board *board = &engine->board;
    const PackFilter *player = &engine->rules->player;
    const PackFilter any_part = {player->planes, false};
    const WordSet touched = {filter_touched(board, player), board->changed.row};
    for (WordWalk walk = word_walk(board, touched); word_walk_next(board, &walk);) {
        if (filter_settled_word(board, player, walk.word) &
            ~filter_word(board, &any_part, walk.word)) {
            return true;
        }
    }
    return false;
}

bool turn_run(Engine *engine, MoveKind input) {
    changes_begin_turn(&engine->board);
    engine->input = input;
    engine->gave_up = false;
    engine->rigid.banned = 0;
    engine->noises.count = 0;
    const bool pushed = run_until_nothing_is_banned(engine, input);
    run_phase(engine, &engine->rules->late);

    const bool must_move = pushed && engine->pack->flags & PACK_REQUIRE_PLAYER_MOVEMENT;
    if (engine->gave_up) {
        engine_wake_all_rules(engine);
    } else if (!must_move || has_displaced_player(engine)) {
        return true;
    }
    turn_take_back(engine);
    return false;
}

void turn_take_back(Engine *engine) {
    board_revert(&engine->board);
    if (engine->rules->flags & PACK_RULES_MOVE_LATE) {
        movement_clear(engine);
    }
}
