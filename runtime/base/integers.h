// The smaller and the larger of two integers, and their like. Everything in Tesela may use these.
#pragma once

#include <stdint.h>

static inline int32_t min_i32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_i32(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline uint32_t min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

// The lower bound wins if the two cross.
static inline int32_t clamp_i32(int32_t value, int32_t low, int32_t high) {
    return max_i32(min_i32(value, high), low);
}

static inline int32_t abs_i32(int32_t value) {
    return value < 0 ? -value : value;
}

static inline uint32_t distance_u32(uint32_t a, uint32_t b) {
    return a > b ? a - b : b - a;
}
