// It asks after each file by name. Unlike the kernel's notices, that works the same for a file that
// is renamed into place, missing, behind a link or on a shared drive.
#include "src/cli/player/lookout.h"

#include <time.h>

#include "src/solver/watch.h"

enum {
    REST_PER_WORK = 150, // a game of many files is looked at less often, to save the processor
};

static double thread_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// Two looks must agree, so that a file is not read while an editor is still writing it.
bool lookout_sees_change(Lookout *lookout, const Edition *edition) {
    const double now = watch_clock();
    if (now < lookout->next_look) {
        return false;
    }
    const double began = thread_seconds();
    const uint64_t before = lookout->seen;
    lookout->seen = edition_stamp(edition);
    if (lookout->seen == edition->stamp) {
        lookout->next_look = now + (thread_seconds() - began) * REST_PER_WORK;
    }
    return lookout->seen != edition->stamp && lookout->seen == before;
}
