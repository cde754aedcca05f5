// A test ROM has a request, which makes a console's runtime play moves with no screen and answer.
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t level;   // counts from 0
    uint32_t seed_at; // these two are places of terminated text, counted as the request's own is
    uint32_t moves_at;
} ReplayRequest;

// The answer is a run of records, each a kind in one byte and a little-endian value in four. They
// are sent in batches: the runtime fills a buffer from RECORDS_AT, ends the batch with RECORD_NONE,
// sets the byte at HANDSHAKE_AT to BATCH_READY, and hands the buffer over in its console's way.
enum {
    HANDSHAKE_AT = 0,
    BATCH_READY = 1,
    RECORDS_AT = 1,
    RECORD_SIZE = 5,
    RECORD_COLUMN_CELLS = 32,
};

typedef enum {
    RECORD_NONE,
    RECORD_SOUND,
    RECORD_MESSAGE,
    RECORD_TURN,   // its cycles
    RECORD_MAP,    // the hero's map or WORLD_NONE, and in the high half his facing
    RECORD_CELL,   // then his column, and in the high half his row
    RECORD_OBJECT, // its number; the records of its cells follow
    RECORD_CELLS,  // the next RECORD_COLUMN_CELLS down a column; columns go from the left
    RECORD_WON,
    RECORD_ENDLESS,
    RECORD_STEPS, // these two are the Scalars
    RECORD_STATUS,
    RECORD_MOVES, // how many were played; the last record
} RecordKind;
