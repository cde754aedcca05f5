// A picture in true colour, as it comes from a file.
#pragma once

#include "src/base/arena.h"
#include "src/base/files.h"

enum {
    MAX_IMAGE_SIDE = 16384,
    MAX_IMAGE_PIXELS = 1 << 25,
};

typedef struct {
    uint32_t width;
    uint32_t height;
    // 0xAARRGGBB, in rows from the top, not premultiplied. A pixel with no alpha is all zero.
    uint32_t *pixels;
} Image;

// Returns null, or what is wrong with the file, worded to follow its name and a colon. Decoding
// needs a library, so the compiler's caller supplies the function.
typedef const char *ImageDecoder(const File *file, Arena *arena, Image *image);

static inline Image image_new(Arena *arena, uint32_t width, uint32_t height) {
    return (Image){width, height, ARENA_NEW(arena, uint32_t, (size_t)width * height)};
}

static inline uint32_t *image_row(const Image *image, uint32_t y) {
    return image->pixels + (size_t)y * image->width;
}

// Multiplies two colours channel by channel, including alpha.
static inline uint32_t colour_multiply(uint32_t a, uint32_t b) {
    uint32_t product = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        product |= ((a >> shift & 0xFF) * (b >> shift & 0xFF) + 127) / 255 << shift;
    }
    return product;
}
