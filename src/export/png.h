// Screens as PNG files.
#pragma once

#include "format/pack.h"
#include "runtime/draw/canvas.h"
#include "src/base/buffer.h"

// Appends the canvas to `out`, in the pack's palette. False if libpng fails.
bool png_encode(Canvas canvas, const Pack *pack, Buffer *out);
