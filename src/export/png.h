// Writes PNG files. Each function appends to `out`, and returns false if libpng fails.
#pragma once

#include "format/pack.h"
#include "runtime/draw/canvas.h"
#include "src/assets/image/image.h"
#include "src/base/buffer.h"

// Fills a row, which starts out transparent, with 0xAARRGGBB.
typedef void RowPainter(const void *context, uint32_t y, uint32_t *row);

// The canvas holds indexes into the pack's palette.
bool png_encode(Canvas canvas, const Pack *pack, Buffer *out);
bool png_encode_image(const Image *image, Buffer *out);
// Asks for one row at a time, so that a huge picture need not be in memory.
bool png_encode_rows(uint32_t width, uint32_t height, RowPainter *paint, const void *context,
                     Buffer *out);
