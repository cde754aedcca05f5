// The whole solution is kept and told a move at a time. Solving afresh after each move could lead
// the player round in circles, since a solution need not be the shortest.
#include "src/cli/player/hint.h"

#include <stdio.h>
#include <string.h>

#include "src/cli/player/position.h"

enum {
    SECONDS_FOR_SHORTEST = 1,
    SECONDS_FOR_ANY = 20,
    MOST_BYTES = 512 << 20,
};

// ---- The thread ----

static SolveResult solve(Hint *hint, const Pack *pack, bool wants_shortest, double seconds) {
    SearchControl control = {.deadline = os_wall_seconds() + seconds,
                             .interrupted = &hint->is_cancelled};
    const SolveQuery query = {
        .game = &hint->position, .pack = pack, .seed = "0", .wants_shortest = wants_shortest};
    const SolveTask task = {.memory_limit = MOST_BYTES, .control = &control};
    return solve_level(&query, task, &hint->arena);
}

static void *seek(void *context) {
    Hint *hint = context;
    Buffer pack = {0};
    Diagnostics diagnostics = {.arena = &hint->arena};
    if (hint->position.level_count > 0 &&
        pack_write(&hint->position, (PackOptions){.rules_only = true}, &diagnostics, &pack)) {
        hint->answer = solve(hint, buffer_at(&pack, 0), true, SECONDS_FOR_SHORTEST);
        if (hint->answer.status == SOLVE_UNKNOWN && !atomic_load(&hint->is_cancelled)) {
            hint->answer = solve(hint, buffer_at(&pack, 0), false, SECONDS_FOR_ANY);
        }
    }
    buffer_free(&pack);
    atomic_store(&hint->is_found, true);
    return NULL;
}

// ---- Words ----

static const char *const MOVE_NAMES[MOVE_KIND_COUNT] = {
    [MOVE_UP] = "go up",       [MOVE_DOWN] = "go down",        [MOVE_LEFT] = "go left",
    [MOVE_RIGHT] = "go right", [MOVE_ACTION] = "press action", [MOVE_TICK] = "wait",
};

static void tell_move(Hint *hint, const char *moves) {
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
             hint->answer.depends_on_seed ? ", with luck" : "");
}

static const char *bad_news(const SolveResult *answer, const Journal *journal) {
    if (answer->status == SOLVE_UNSOLVABLE) {
        return !journal_is_empty(journal) ? "This position is lost. Undo, or restart."
                                          : "This level cannot be won.";
    }
    return answer->reason == REASON_CHANCE || answer->reason == REASON_UNPROVED
               ? "No win was found. This position is probably lost."
               : "No hint: this position is too hard for the solver.";
}

// ---- The window's side ----

// The solver is given the board as a level of its own.
static bool has_hints(const GameState *game) {
    return game_level_is_one_board(game->pack, game->level->number);
}

static void begin(Hint *hint, const Build *build) {
    const GameState *game = &build->play.game;
    hint->starts = build->journal.starts;
    hint->played = build->journal.moves.size;
    if (!has_hints(game)) {
        hint->state = HINT_GIVEN;
        return;
    }
    if (game_is_out_of_moves(game)) {
        // In real time, waiting might still win.
        hint->answer =
            (SolveResult){.status = game->pack->realtime_ms ? SOLVE_UNKNOWN : SOLVE_UNSOLVABLE,
                          .reason = REASON_UNPROVED};
        hint->state = HINT_GIVEN;
        return;
    }
    hint->position =
        position_as_game(build->project.game, build_level(build) - 1, game, &hint->arena);
    hint->thread = os_thread_start(seek, hint);
    hint->state = hint->thread ? HINT_SOUGHT : HINT_GIVEN;
}

static bool is_followed(const Hint *hint, const Journal *journal) {
    const size_t count = journal->moves.size - hint->played;
    const char *moves = hint->state == HINT_GIVEN ? hint->answer.moves : NULL;
    return journal->starts == hint->starts &&
           (count == 0 ||
            (moves && strncmp(moves, journal_moves(journal) + hint->played, count) == 0 &&
             moves[count]));
}

void hint_ask(Hint *hint) {
    hint->state = HINT_WANTED;
    snprintf(hint->text, sizeof hint->text, "Looking for a hint...");
}

void hint_update(Hint *hint, const Build *build) {
    if (hint->state == HINT_SOUGHT && atomic_load(&hint->is_found)) {
        os_thread_join(hint->thread);
        hint->state = HINT_GIVEN;
    }
    const GameState *game = &build->play.game;
    const Journal *journal = &build->journal;
    if (hint->state == HINT_NONE) {
        return;
    }
    if (build_level(build) == 0 || game->won ||
        (hint->state != HINT_WANTED && !is_followed(hint, journal))) {
        hint_drop(hint);
    } else if (hint->state == HINT_WANTED && game->again == AGAIN_NONE) {
        begin(hint, build);
    } else if (hint->state == HINT_GIVEN && hint->answer.moves) {
        tell_move(hint, hint->answer.moves + (journal->moves.size - hint->played));
    } else if (hint->state == HINT_GIVEN) {
        snprintf(hint->text, sizeof hint->text, "%s",
                 !has_hints(game) ? "A world has no hints. 'tesela solve' finds the way."
                                  : bad_news(&hint->answer, journal));
    }
}

void hint_drop(Hint *hint) {
    if (hint->state == HINT_SOUGHT) {
        atomic_store(&hint->is_cancelled, true);
        os_thread_join(hint->thread);
    }
    arena_free(&hint->arena);
    memset(hint, 0, sizeof *hint);
}
