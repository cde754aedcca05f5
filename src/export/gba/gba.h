// The exporter of Game Boy Advance ROMs.
#pragma once

#include "src/export/exporter.h"

// The runtime, which runtime.cmake builds and embeds.
extern const uint8_t gba_runtime_image[];
extern const size_t gba_runtime_image_size;

Exporter gba_export;
