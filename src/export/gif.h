// An animated GIF that loops, written a picture at a time.
#pragma once

#include "format/pack.h"
#include "runtime/draw/canvas.h"
#include "src/base/buffer.h"

typedef struct {
    struct GifFileType *file;
    uint16_t width;
    uint16_t height;
    int32_t clear_index; // a colour that the game does not have, or -1 if it has all 256
    Buffer written;      // the picture that the frames so far leave
    Buffer waiting;      // the next one, whose duration is not yet known
    uint32_t waited;     // in hundredths of a second
    bool has_failed;
} Gif;

// `out` is not to be moved until the GIF is finished.
void gif_start(Gif *gif, uint16_t width, uint16_t height, const Pack *pack, Buffer *out);
// The canvas has the GIF's size. One that equals the one before makes that last longer.
void gif_add(Gif *gif, Canvas canvas, uint32_t hundredths);
bool gif_finish(Gif *gif);
