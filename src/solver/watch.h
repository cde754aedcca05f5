// What tells the searches of one level to stop, and where they show how far they have got.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double deadline; // by watch_clock()
    const atomic_bool *interrupted;
    atomic_bool is_settled; // another search has the answer
    _Atomic uint64_t generated;
    _Atomic uint64_t stored;
} Watch;

// Seconds, by the wall.
double watch_clock(void);
bool watch_says_stop(const Watch *watch);
