// A picture of palette indexes, a byte a pixel. It is written two pixels at a time, the left one
// in the low byte, because console video memory drops single bytes.
#pragma once

#include <stdint.h>

typedef struct {
    uint16_t *pixel_pairs;
    uint16_t width; // even; also the bytes from one row to the next
    uint16_t height;
} Canvas;
