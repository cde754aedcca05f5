// The frames that an object's drawings come to.
#pragma once

#include "src/lang/art/drawings.h"

// A pose that was not given has no frames. Every mode has some, unless there has been an error.
typedef struct {
    FrameList poses[MAX_ART_MODES][POSE_COUNT];
} Outfit;

// One for each declared object.
const Outfit *gather_outfits(Compiler *compiler);
// Of one mode's poses, the one that stands for the object as a whole.
FrameList main_frames(const FrameList *poses);
