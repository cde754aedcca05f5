#include "src/solver/watch.h"

#include <time.h>

double watch_clock(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

bool watch_says_stop(const Watch *watch) {
    return atomic_load(watch->interrupted) || atomic_load(&watch->is_settled) ||
           watch_clock() >= watch->deadline;
}
