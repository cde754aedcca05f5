// The exporter of Nintendo DS ROMs.
#pragma once

#include "src/export/exporter.h"

// The programs of the two processors, which runtime.cmake builds and embeds.
extern const uint8_t nds_arm9_image[];
extern const size_t nds_arm9_image_size;
extern const uint8_t nds_arm7_image[];
extern const size_t nds_arm7_image_size;

Exporter nds_export;
