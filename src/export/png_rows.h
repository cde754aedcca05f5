// True-colour PNG files, written a row at a time so that a huge picture need not be in memory.
#pragma once

#include <stdbool.h>

#include "src/assets/image/image.h"
#include "src/base/buffer.h"

// Fills a row, which starts out transparent, with 0xAARRGGBB.
typedef void RowPainter(const void *context, uint32_t y, uint32_t *row);

// Each appends to `out`, and returns false if libpng fails.
bool png_encode_rows(uint32_t width, uint32_t height, RowPainter *paint, const void *context,
                     Buffer *out);
bool png_encode_image(const Image *image, Buffer *out);
