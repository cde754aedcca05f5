// What the searches of one level share with their caller: when to stop, and how far they have got.
#pragma once

#include "src/base/os.h"

typedef struct {
    double deadline; // by watch_clock()
    const atomic_bool *interrupted;
    atomic_bool is_settled;     // another search has the answer
    _Atomic uint64_t generated; // this and `stored` count positions
    _Atomic uint64_t stored;
} Watch;

static inline bool watch_says_stop(const Watch *watch) {
    return atomic_load(watch->interrupted) || atomic_load(&watch->is_settled) ||
           watch_clock() >= watch->deadline;
}
