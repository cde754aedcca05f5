// Every operation says, for each pixel of the new frame, which pixel of the old one it takes.
#include "src/lang/art/frames.h"

#include <string.h>

#include "src/lang/compiler.h"

typedef struct {
    uint32_t x;
    uint32_t y;
} Point;

typedef struct {
    Colour *pixels;
    uint8_t *inks;
} Blank;

static Blank new_frame(Compiler *compiler, uint32_t size, bool has_inks) {
    spend(compiler, (uint64_t)size * size * (sizeof(Colour) + 1));
    return (Blank){ARENA_NEW(compiler->arena, Colour, size * size),
                   has_inks ? ARENA_NEW(compiler->arena, uint8_t, size * size) : NULL};
}

static void take_pixel(Blank blank, uint32_t at, Frame frame, uint32_t from) {
    blank.pixels[at] = frame.pixels[from];
    if (frame.inks) {
        blank.inks[at] = frame.inks[from];
    }
}

Frame frame_of_inks(Compiler *compiler, const uint8_t *inks, uint32_t size, const Inks *colours) {
    Colour *pixels = new_frame(compiler, size, false).pixels;
    for (uint32_t i = 0; i < size * size; i++) {
        pixels[i] = colours && inks[i] < colours->count ? colours->colours[inks[i]] : 0;
    }
    return (Frame){pixels, inks};
}

static Point source_of(Point point, uint32_t size, Transform transform) {
    const bool is_vertical = transform.direction == MOTION_UP || transform.direction == MOTION_DOWN;
    uint32_t *along = is_vertical ? &point.y : &point.x;
    if (transform.kind == TRANSFORM_FLIP) {
        *along = size - 1 - *along;
    } else if (transform.kind == TRANSFORM_SHIFT) {
        const bool is_back = transform.direction == MOTION_UP || transform.direction == MOTION_LEFT;
        const int32_t back = (is_back ? transform.amount : -transform.amount) % (int32_t)size;
        *along = (*along + (uint32_t)((int32_t)size + back)) % size;
    } else {
        for (int32_t turn = 0; turn < transform.amount; turn++) {
            point = (Point){point.y, size - 1 - point.x};
        }
    }
    return point;
}

Frame frame_transformed(Compiler *compiler, Frame frame, uint32_t size, Transform transform) {
    const Blank blank = new_frame(compiler, size, frame.inks);
    for (uint32_t i = 0; i < size * size; i++) {
        const Point from = source_of((Point){i % size, i / size}, size, transform);
        take_pixel(blank, i, frame, from.y * size + from.x);
    }
    return (Frame){blank.pixels, blank.inks};
}

Frame frame_resized(Compiler *compiler, Frame frame, uint32_t size, uint32_t new_size) {
    const Blank blank = new_frame(compiler, new_size, frame.inks);
    for (uint32_t i = 0; i < new_size * new_size; i++) {
        take_pixel(blank, i, frame,
                   stretched_from(i / new_size, new_size, size) * size +
                       stretched_from(i % new_size, new_size, size));
    }
    return (Frame){blank.pixels, blank.inks};
}

bool frame_is_flat(Frame frame, uint32_t size) {
    return memcmp(frame.pixels, frame.pixels + 1, sizeof(Colour) * (size * size - 1)) == 0;
}
