// A hint from the solver, which works on a thread of its own while the game goes on.
#pragma once

#include "src/project/session.h"
#include "src/solver/board.h"

typedef enum {
    HINT_NONE,
    HINT_REQUESTED, // the search starts as soon as the board is still
    HINT_SEARCHING,
    HINT_READY,
} HintState;

// A zeroed one means that there is no hint.
typedef struct {
    HintState state;
    char text[120];       // "" if there is none
    uint32_t start_count; // this and the next are the move log's, from when the board was copied
    size_t log_size;

    // During the search, only its thread may use these, except for the atomic ones.
    OsThread *thread;
    atomic_bool is_cancelled;
    atomic_bool is_finished;
    Arena arena;
    Game board;
    SolveResult result;
} Hint;

void hint_request(Hint *hint);
// Call it once a frame. A hint keeps up with a player who follows it, and ends at any other move.
// `source` is the game that the session was built from.
void hint_update(Hint *hint, const Session *session, const Game *source);
// Call it before the game is freed, since the search reads it.
void hint_cancel(Hint *hint);
