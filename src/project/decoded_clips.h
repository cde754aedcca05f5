// Keeps decoded sound files from one build to the next, because rendering a module takes half a
// second.
#pragma once

#include "src/assets/sound/clip.h"

typedef struct DecodedClip DecodedClip;

// A zeroed DecodedClips is empty.
typedef struct {
    DecodedClip *first;
} DecodedClips;

ClipCache decoded_clips_lookup(DecodedClips *clips);
// Frees the clips that have not been asked for since the last call.
void decoded_clips_sweep(DecodedClips *clips);
void decoded_clips_free(DecodedClips *clips);
