// The exporter of web pages. A page is one file that holds the runtime and the game.
#pragma once

#include "src/export/exporter.h"

// The page without a game, which runtime.cmake builds and embeds.
extern const uint8_t page_template[];
extern const size_t page_template_size;

Exporter web_export;
