// The host's side of format/replay.h: writes a replay request for a target's runtime, and reads its
// answer.
#pragma once

#include "format/replay.h"
#include "src/cli/replay_report.h"

typedef struct {
    Arena *arena;
    const Pack *pack;
    ReplayReport report;
    uint8_t **planes;
    uint32_t object; // whose plane is arriving, and the place in it
    uint32_t x;
    uint32_t y;
    bool is_complete;
} ReplayAnswer;

// Returns the request's place.
uint32_t request_append(Buffer *bytes, uint32_t level, const Options *options);

ReplayAnswer answer_start(Project *project, uint32_t level);
void answer_take_batch(ReplayAnswer *answer, const uint8_t *batch);
