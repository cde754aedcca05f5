// PNG files, through libpng. This is a library of its own, `png_decoder`.
#pragma once

#include "src/assets/image/image.h"

// The same pixels give the same image, whatever the file's colour type, depth or interlacing.
ImageDecoder image_from_png;
