// Packs the SRAM's image for the slow I2C link, as format/arduino.h describes.
#pragma once

#include "src/base/arena.h"
#include "src/base/buffer.h"

// Appends to `out`.
void arduino_squeeze(const Buffer *image, Arena *arena, Buffer *out);
