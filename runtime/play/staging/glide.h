// An even movement over some frames. Slides and the camera share it, so that they keep in step.
#pragma once

#include "format/art.h"
#include "runtime/draw/view.h"
#include "runtime/play/buttons.h"

// How many frames a slide or a step lasts. 0 in a game without tweens.
static inline uint32_t glide_frames(const Pack *pack, uint32_t frame_microseconds) {
    return (pack_art(pack)->tween_ms * MILLISECOND + frame_microseconds - 1) / frame_microseconds;
}

// Positions on screen are multiples of this.
static inline int32_t glide_grain(int32_t scale) {
    return scale > VIEW_LARGEST_FINE_SCALE ? scale : 1;
}

// What is left of `distance` in the glide's frame `age`. The first frame, 0, has already moved.
static inline int32_t glide_remainder(int32_t distance, uint32_t age, uint32_t frames,
                                      int32_t grain) {
    if (age + 1 >= frames) {
        return 0;
    }
    return distance / grain * (int32_t)(frames - 1 - age) / (int32_t)frames * grain;
}
