// WORLD.DAT, as format/arduino.h describes it.
#pragma once

#include "format/pack.h"
#include "src/base/buffer.h"
#include "src/text/diagnostic.h"

// Fills the empty buffer `file`, and warns if it will be slow to load.
void arduino_write_world_file(const Pack *pack, const Buffer *image, Diagnostics *diagnostics,
                              Buffer *file);
