// A module being played by libopenmpt.
#pragma once

#include <libopenmpt/libopenmpt.h>
#include <stdbool.h>

#include "src/base/arena.h"
#include "src/base/files.h"

enum {
    // The library rounds each tick to whole samples. At this rate that is under 0.16% of the
    // fastest tempo's tick, and halving it leaves no aliases.
    TRACKER_RATE = 65536,
};

typedef enum {
    TRACKER_SOUNDING, // plays for ever
    TRACKER_SILENT,   // fast, for timing; stops at each end of the song, and can then go on
} TrackerMode;

typedef struct {
    openmpt_module *module;
    __typeof__(openmpt_module_read_float_mono) *read;
    __typeof__(openmpt_module_get_current_order) *order;
    __typeof__(openmpt_module_get_current_row) *row;
    __typeof__(openmpt_module_destroy) *destroy;
} Tracker;

// Returns null, or why it cannot be played. Only one that opened is closed.
const char *tracker_open(Tracker *tracker, const File *file, TrackerMode mode, Arena *arena);
void tracker_close(Tracker *tracker);

// Returns how many samples it made.
uint32_t tracker_play(Tracker *tracker, float *samples, uint32_t count);
// The order and row last played, as one number.
uint32_t tracker_position(const Tracker *tracker);
