// An animated GIF that loops, written a picture at a time.
#pragma once

#include <stdbool.h>

#include "runtime/draw/canvas.h"
#include "src/base/buffer.h"

typedef struct {
    struct GifFileType *file;
    uint16_t width;
    uint16_t height;
    int32_t transparent_index;   // a colour that the game does not have, or -1 if it has all 256
    Buffer shown;                // the picture after all the frames that have been written
    Buffer pending;              // the next picture, whose duration is not yet known
    uint32_t pending_hundredths; // how long that has lasted so far
    bool has_failed;
} Gif;

// The GIF has the size of the canvas, and at most 256 colours, as 0xRRGGBB. `out` must not be moved
// until the GIF is finished.
void gif_start(Gif *gif, Canvas canvas, const uint32_t *colours, uint32_t colour_count,
               Buffer *out);
// The canvas has the GIF's size. If it equals the one before, that frame is shown for longer.
// The time is rounded down to hundredths of a second.
void gif_add(Gif *gif, Canvas canvas, uint32_t milliseconds);
bool gif_finish(Gif *gif);
