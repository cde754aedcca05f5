// A violation is something that the firmware did which a real part would not accept.
#pragma once

#include "simulator/clock.h"
#include "src/base/list.h"

// A zeroed ViolationLog is empty and ready for use.
typedef struct {
    Arena arena;
    LIST(const char *) formats; // the format strings that have been logged
    const char *text;           // a line for each; null if there are none
} Complaints;

// Only the first violation with each format is kept, since a fault in a loop repeats a million
// times.
void complain(Complaints *complaints, Cycles time, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));
