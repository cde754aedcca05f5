// Notices when the files of a game have been saved.
#pragma once

#include "src/cli/player/edition.h"

// Zeroed, it is ready.
typedef struct {
    double next_look;
    uint64_t seen; // the stamp at the last look
} Lookout;

// Once a frame. True if the files differ from the edition's, and have stopped changing.
bool lookout_sees_change(Lookout *lookout, const Edition *edition);
