// New frames from old. A frame is never changed, so copies can share it.
#pragma once

#include "src/lang/art/drawings.h"

// Takes the colours of `size` by `size` inks, which are kept and not copied.
Frame frame_of_inks(Compiler *compiler, const uint8_t *inks, uint32_t size, const Inks *colours);
Frame frame_transformed(Compiler *compiler, Frame frame, uint32_t size, Transform transform);
Frame frame_resized(Compiler *compiler, Frame frame, uint32_t size, uint32_t new_size);
bool frame_is_flat(Frame frame, uint32_t size);

// Which of `count` pixels is seen at `at` when they are stretched over `size`.
static inline uint32_t stretched_from(uint32_t at, uint32_t size, uint32_t count) {
    return (2 * at + 1) * count / (2 * size);
}
