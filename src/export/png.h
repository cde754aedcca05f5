// Screens as PNG files.
#pragma once

#include "runtime/draw/canvas.h"
#include "src/base/buffer.h"
#include "src/pack/format.h"

// Appends the canvas to `out`, in the pack's palette. False if libpng fails.
bool png_encode(Canvas canvas, const Pack *pack, Buffer *out);
