// Turns a cell's image into a square block of 8-bit characters, in rows from the top.
//
// A character holds `unit` screen pixels each way. If that is 5 or 6, they are stretched to the
// hardware's 8 in such a way that an affine background shrinks them back exactly.
#pragma once

#include <stdbool.h>

#include "format/pack.h"
#include "platform/console/registers.h"
#include "runtime/draw/view.h"

enum {
    ENCODING_MAX_SIDE = 8,
};

typedef struct {
    uint32_t cell_size;
    uint32_t scale; // 1 or 2
    bool has_scanlines;
    uint32_t unit; // 5, 6 or 8
    uint32_t side; // of the block, in characters; what the cell does not fill is transparent
} CellEncoding;

CellEncoding cell_encoding_for(const Pack *pack, const View *view, uint32_t unit, uint32_t side);
void cell_encode(const CellEncoding *encoding, const uint8_t *pixels, uint32_t *block);

// Returns where to start sampling so as to skip `scroll` screen pixels, in 256ths of a stored
// pixel. For one pixel, that is also the affine step that undoes the stretching.
uint32_t stored_distance(uint32_t unit, uint32_t scroll);
