// Solving one level: which searches to run, and what their endings allow us to say.
#pragma once

#include <stddef.h>

#include "format/pack.h"
#include "src/base/arena.h"
#include "src/lang/game.h"
#include "src/solver/watch.h"

typedef enum {
    VERDICT_UNKNOWN,
    VERDICT_SOLVED,
    VERDICT_UNSOLVABLE,
} Verdict;

// Why a verdict is unknown.
typedef enum {
    DOUBT_TIME,
    DOUBT_MEMORY,
    DOUBT_INTERRUPTED,
    DOUBT_CHANCE,   // nothing wins with this seed
    DOUBT_UNPROVED, // nothing that was tried wins, but some states may have been missed
} Doubt;

typedef struct {
    Verdict verdict;
    Doubt doubt;
    const char *moves;
    bool is_shortest;
    bool depends_on_seed;
    size_t bytes; // the most that a search held
} Answer;

typedef struct {
    const Game *game;
    const Pack *pack;
    const char *seed;
    bool wants_shortest;
} Question;

// One thread's part in it.
typedef struct {
    uint32_t level; // counts from 0
    uint32_t variant;
    size_t memory_limit;
    SearchControl *control;
} Assignment;

// One level's solving in progress. It needs no thread: its caller advances it a slice at a time.
typedef struct Solver Solver;

// The moves of the answer will be put in `results`.
Solver *solver_open(const Question *question, Assignment assignment, Arena *results);
// Does a little more, and returns whether there is still more to do.
bool solver_advance(Solver *solver);
// Frees the solver, whether or not it has finished.
Answer solver_close(Solver *solver);
// All three, to the end.
Answer solver_answer(const Question *question, Assignment assignment, Arena *arena);
