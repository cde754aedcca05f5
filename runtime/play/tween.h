// A tween is a movement at constant speed over a number of frames. Sliding objects and the camera
// share these functions, so that they move in step.
#pragma once

#include "format/art.h"
#include "runtime/draw/view.h"
#include "runtime/play/buttons.h"

// Returns how many frames a slide or a step lasts, which is 0 in a game without tweens.
static inline uint32_t tween_frames(const Pack *pack, uint32_t frame_microseconds) {
    return (pack_art(pack)->tween_ms * MILLISECOND + frame_microseconds - 1) / frame_microseconds;
}

// Positions on screen are multiples of this many pixels.
static inline int32_t tween_pixel_step(int32_t scale) {
    return scale > VIEW_MAX_SMOOTH_SCALE ? scale : 1;
}

// Returns how much of `distance` is still to go in frame `age`. Frame 0 has already moved.
static inline int32_t tween_remaining(int32_t distance, uint32_t age, uint32_t frames,
                                      int32_t pixel_step) {
    if (age + 1 >= frames) {
        return 0;
    }
    return distance / pixel_step * (int32_t)(frames - 1 - age) / (int32_t)frames * pixel_step;
}
