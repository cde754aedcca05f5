// A hint from the solver, which works on a thread of its own while the game goes on.
#pragma once

#include "src/cli/player/build.h"
#include "src/solver/solver.h"

typedef enum {
    HINT_NONE,
    HINT_WANTED, // as soon as the board is still
    HINT_SOUGHT,
    HINT_GIVEN,
} HintState;

// Zeroed, there is none.
typedef struct {
    HintState state;
    char text[120];  // "" if there is none
    uint32_t starts; // these two are the journal's when the position was taken
    size_t played;

    // While it is sought, the thread has all of these but the atomic ones to itself.
    OsThread *thread;
    atomic_bool is_cancelled;
    atomic_bool is_found;
    Arena arena;
    Game position;
    SolveResult answer;
} Hint;

void hint_ask(Hint *hint);
// Once a frame. A hint keeps up with a player who follows it, and ends at any other move.
void hint_update(Hint *hint, const Build *build);
// Needed before the edition is freed.
void hint_drop(Hint *hint);
