// Chooses the colours of text. They are the author's, changed only if they could not be read.
#pragma once

#include <stdint.h>

// Both are 0xRRGGBB.
typedef struct {
    uint32_t text;
    uint32_t dim; // for hints: between the text and the background
} TextColours;

// The top byte of each argument is ignored.
TextColours text_colours(uint32_t text, uint32_t background);
