// What the searches of one level share with their caller: when to stop, and how far they have got.
#pragma once

#include "src/base/os.h"

typedef struct {
    double deadline; // by os_wall_seconds()
    const atomic_bool *interrupted;
    atomic_bool is_finished;    // another search has settled the level
    _Atomic uint64_t generated; // this and `stored` count positions
    _Atomic uint64_t stored;
} SearchControl;

static inline bool search_should_stop(const SearchControl *control) {
    return atomic_load(control->interrupted) || atomic_load(&control->is_finished) ||
           os_wall_seconds() >= control->deadline;
}
