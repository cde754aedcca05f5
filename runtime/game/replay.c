#include "runtime/game/replay.h"

static void pass_on(void *context, EngineEvent event, uint32_t value) {
    const Replay *replay = context;
    if (replay->is_listening) {
        replay->hooks.on_event(replay->hooks.context, event, value);
    }
}

static bool is_out_of_time(const Replay *replay) {
    return replay->hooks.is_out_of_time && replay->hooks.is_out_of_time(replay->hooks.context);
}

static bool has_run_too_long(void *context) {
    Replay *replay = context;
    return ++replay->times_asked > REPLAY_MOST_TIMES_ASKED_A_MOVE ||
           replay->times_asked - replay->times_asked_before_turn > REPLAY_MOST_TIMES_ASKED_A_TURN ||
           is_out_of_time(replay);
}

static uint32_t now(const Replay *replay) {
    return replay->hooks.clock ? replay->hooks.clock(replay->hooks.context) : 0;
}

static void report_turn(const Replay *replay, uint32_t ticks) {
    if (replay->hooks.on_turn && replay->is_listening) {
        replay->hooks.on_turn(replay->hooks.context, ticks);
    }
}

static void report_board(const Replay *replay) {
    if (replay->hooks.on_board) {
        replay->hooks.on_board(replay->hooks.context);
    }
}

// A look ahead is timed with the turn that it leads to, or else with the turn that asked for it.
static void finish_chain(Replay *replay, uint32_t began) {
    GameState *game = replay->game;
    report_board(replay);
    for (uint32_t turns = 0; game->again != AGAIN_NONE; turns++) {
        const uint32_t ended = now(replay);
        replay->times_asked_before_turn = replay->times_asked;
        if (game->again == AGAIN_ASKED) {
            game_look_ahead(game);
        }
        if (game->again == AGAIN_DUE && (turns == REPLAY_LONGEST_CHAIN || is_out_of_time(replay))) {
            game_end_chain(game);
            replay->endless = true;
        }
        if (game->again == AGAIN_DUE) {
            report_turn(replay, ended - began);
            began = ended;
            game_again(game);
            report_board(replay);
        }
    }
    report_turn(replay, now(replay) - began);
    replay->endless |= game->gave_up;
    replay->times_asked = replay->times_asked_before_turn = 0;
}

// A door may follow the move. The rules beyond it can carry the hero into another.
static void finish_move(Replay *replay, uint32_t began) {
    finish_chain(replay, began);
    for (uint32_t doors = 0; !replay->endless || doors == 0; doors++) {
        began = now(replay);
        if (!game_end_step(replay->game)) {
            break;
        }
        finish_chain(replay, began);
        replay->endless |= doors == REPLAY_MOST_DOORS_A_MOVE;
    }
}

void replay_start(Replay *replay, GameState *game, ReplayHooks hooks, uint32_t level,
                  const char *seed) {
    *replay = (Replay){.game = game, .hooks = hooks};
    engine_set_hooks(game->engine,
                     (EngineHooks){replay, hooks.on_event ? pass_on : NULL, has_run_too_long});
    game_start_level(game, level, seed);
    finish_move(replay, 0);
    replay->is_listening = true;
}

void replay_move(Replay *replay, Move move) {
    const uint32_t began = now(replay);
    game_play(replay->game, move);
    if (move.kind == MOVE_UNDO) {
        report_board(replay); // it runs no rule, so it is not a turn
    } else {
        finish_move(replay, began);
    }
}

uint32_t replay_moves(Replay *replay, const char *text) {
    uint32_t played = 0;
    for (Move move; !replay->game->won && move_parse(&text, &move); played++) {
        replay_move(replay, move);
    }
    return played;
}
