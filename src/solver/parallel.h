// Solves levels on several threads. Each thread takes the next level that nobody has begun; when
// none is left, it joins an unfinished one with a different mix of strategies.
#pragma once

#include "src/solver/solver.h"

// A level's result, and the work that all threads together did for it.
typedef struct {
    uint32_t level; // counts from 0
    SolveResult result;
    uint64_t generated;
    uint64_t stored;
    double seconds;
} LevelOutcome;

typedef struct {
    uint32_t levels_done;
    uint32_t level_count;
    uint64_t generated; // in the levels that are under way
} SolveProgress;

typedef struct {
    SolveQuery query;
    uint32_t first_level;
    uint32_t level_count;
    uint32_t threads;
    double seconds_per_level;
    size_t memory_limit; // for all threads together
    const atomic_bool *interrupted;
    // Both are called on the caller's thread. Outcomes come in the order of their levels, and their
    // moves last until the call returns.
    void *context;
    void (*on_outcome)(void *context, const LevelOutcome *outcome);
    void (*on_progress)(void *context, SolveProgress progress);
} SolveRequest;

// Returns false if not even one thread could be started.
bool solve_in_parallel(const SolveRequest *request);
