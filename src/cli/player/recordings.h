// Decoded sound files, kept from one build to the next: rendering a module takes half a second.
#pragma once

#include "src/assets/sound/clip.h"

typedef struct Recording Recording;

// Zeroed, it is empty.
typedef struct {
    Recording *first;
} Recordings;

ClipMemory recordings_memory(Recordings *recordings);
// Frees those that have not been asked for since the last call.
void recordings_sweep(Recordings *recordings);
void recordings_free(Recordings *recordings);
