// The solver runs on a thread of its own, on a copy of the board, while the game goes on. Its whole
// solution is kept and shown one move at a time. Solving again after each move could lead the
// player round in circles, since a solution need not be the shortest.
#include "src/cli/player/hint.h"

#include <stdio.h>
#include <string.h>

// ---- The hint's text ----

static const char *const MOVE_NAMES[MOVE_KIND_COUNT] = {
    [MOVE_UP] = "go up",       [MOVE_DOWN] = "go down",        [MOVE_LEFT] = "go left",
    [MOVE_RIGHT] = "go right", [MOVE_ACTION] = "press action", [MOVE_TICK] = "wait",
};

static void describe_next_move(Hint *hint, const char *moves) {
    size_t count = 0;
    size_t ticks = 0;
    MoveKind next = MOVE_TICK; // the first move that is no tick, if there is one
    for (Move move; move_parse(&moves, &move); count++) {
        next = next == MOVE_TICK ? move.kind : next;
        ticks += next == MOVE_TICK;
    }
    char wait[48] = "";
    if (ticks > 0 && next != MOVE_TICK) {
        snprintf(wait, sizeof wait, "wait %zu tick%s, then ", ticks, ticks == 1 ? "" : "s");
    }
    snprintf(hint->text, sizeof hint->text, "Hint: %s%s. %zu move%s to win%s.", wait,
             MOVE_NAMES[next], count, count == 1 ? "" : "s",
             hint->result.depends_on_seed ? ", with luck" : "");
}

static const char *describe_failure(const SolveResult *result, const MoveLog *log) {
    if (result->status == SOLVE_UNSOLVABLE) {
        return !move_log_is_empty(log) ? "This position is lost. Undo, or restart."
                                       : "This level cannot be won.";
    }
    return result->reason == REASON_CHANCE || result->reason == REASON_UNPROVED
               ? "No win was found. This position is probably lost."
               : "No hint: this position is too hard for the solver.";
}

// ---- Starting and following a hint ----

static void *run_solver(void *context) {
    Hint *hint = context;
    hint->result = solve_board(&hint->board, &hint->is_cancelled, &hint->arena);
    atomic_store(&hint->is_finished, true);
    return NULL;
}

// The solver is given the board as a level of its own, so a world of several boards has no hints.
static bool has_hints(const GameState *game) {
    return game_level_is_one_board(game->pack, game->level->number);
}

static void start_search(Hint *hint, const Session *session, const Game *source) {
    const GameState *game = &session->play.game;
    hint->start_count = session->log.start_count;
    hint->log_size = session->log.moves.size;
    hint->state = HINT_READY;
    if (!has_hints(game)) {
        return;
    }
    if (game_is_out_of_moves(game)) {
        // In real time, waiting might still win.
        hint->result =
            (SolveResult){.status = game->pack->realtime_ms ? SOLVE_UNKNOWN : SOLVE_UNSOLVABLE,
                          .reason = REASON_UNPROVED};
        return;
    }
    hint->board = board_as_game(source, session_level(session) - 1, game, &hint->arena);
    hint->thread = os_thread_start(run_solver, hint);
    hint->state = hint->thread ? HINT_SEARCHING : HINT_READY;
}

// Whether the player has made only the solution's moves since asking, and has more of them to make.
static bool is_followed(const Hint *hint, const MoveLog *log) {
    const size_t count = log->moves.size - hint->log_size;
    const char *moves = hint->state == HINT_READY ? hint->result.moves : NULL;
    return log->start_count == hint->start_count &&
           (count == 0 ||
            (moves && strncmp(moves, move_log_text(log) + hint->log_size, count) == 0 &&
             moves[count]));
}

void hint_request(Hint *hint) {
    hint->state = HINT_REQUESTED;
    snprintf(hint->text, sizeof hint->text, "Looking for a hint...");
}

void hint_update(Hint *hint, const Session *session, const Game *source) {
    if (hint->state == HINT_SEARCHING && atomic_load(&hint->is_finished)) {
        os_thread_join(hint->thread);
        hint->state = HINT_READY;
    }
    const GameState *game = &session->play.game;
    const MoveLog *log = &session->log;
    if (hint->state == HINT_NONE) {
        return;
    }
    if (session_level(session) == 0 || game->won ||
        (hint->state != HINT_REQUESTED && !is_followed(hint, log))) {
        hint_cancel(hint);
    } else if (hint->state == HINT_REQUESTED && game->again == AGAIN_NONE) {
        start_search(hint, session, source);
    } else if (hint->state == HINT_READY && hint->result.moves) {
        describe_next_move(hint, hint->result.moves + (log->moves.size - hint->log_size));
    } else if (hint->state == HINT_READY) {
        snprintf(hint->text, sizeof hint->text, "%s",
                 !has_hints(game) ? "A world has no hints. 'tesela solve' finds the way."
                                  : describe_failure(&hint->result, log));
    }
}

void hint_cancel(Hint *hint) {
    if (hint->state == HINT_SEARCHING) {
        atomic_store(&hint->is_cancelled, true);
        os_thread_join(hint->thread);
    }
    arena_free(&hint->arena);
    memset(hint, 0, sizeof *hint);
}
