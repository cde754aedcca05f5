// Solves one level. The solver searches a model of the level that is cut down for speed (model/),
// and moves on to a more exact model if that does not settle the matter. It claims a solution only
// after replaying it in the real game, and claims that there is none only if an exact model has
// been searched to the end.
#pragma once

#include <stddef.h>

#include "format/pack.h"
#include "src/base/arena.h"
#include "src/lang/game.h"
#include "src/solver/search/control.h"

typedef enum {
    SOLVE_UNKNOWN,
    SOLVE_SOLVED,
    SOLVE_UNSOLVABLE,
} SolveStatus;

// Why a result is unknown.
typedef enum {
    REASON_TIME,
    REASON_MEMORY,
    REASON_INTERRUPTED,
    REASON_CHANCE,   // nothing wins with this seed
    REASON_UNPROVED, // nothing that was tried wins, but some states may have been missed
} UnknownReason;

typedef struct {
    SolveStatus status;
    UnknownReason reason;
    const char *moves;
    bool is_shortest;
    bool depends_on_seed;
    size_t bytes; // the most that a search held
} SolveResult;

typedef struct {
    const Game *game;
    const Pack *pack;
    const char *seed;
    bool wants_shortest;
} SolveQuery;

// One thread's share of a query.
typedef struct {
    uint32_t level; // counts from 0
    uint32_t variant;
    size_t memory_limit;
    SearchControl *control;
} SolveTask;

// One level's solving in progress. It needs no thread: its caller advances it a little at a time.
typedef struct Solver Solver;

// The moves of the result will be put in `results`.
Solver *solver_open(const SolveQuery *query, SolveTask task, Arena *results);
// Does a little more, and returns whether there is still more to do.
bool solver_advance(Solver *solver);
// Frees the solver, whether or not it has finished.
SolveResult solver_close(Solver *solver);
// All three, to the end.
SolveResult solve_level(const SolveQuery *query, SolveTask task, Arena *arena);
