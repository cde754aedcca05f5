// One cell's picture: its objects' sprites laid over each other, and then enlarged onto a canvas.
#pragma once

#include "runtime/draw/canvas.h"
#include "runtime/rules/engine.h"
#include "src/pack/format_art.h"

enum {
    CELL_SIZE = PACK_SPRITE_SIZE,
};

// Palette indexes, in rows from the top. Zeroed, it is all background.
typedef struct {
    uint8_t pixels[CELL_SIZE * CELL_SIZE];
} CellPicture;

void cell_overlay(CellPicture *picture, const Pack *pack, uint32_t object);
// The picture of the level's cell (x, y).
CellPicture cell_compose(const Engine *engine, uint32_t x, uint32_t y);

// How many of an art pixel's `scale` lines have its colour. `scanline` leaves the rest blank.
static inline uint32_t cell_lit_lines(const Pack *pack, uint32_t scale) {
    return pack->flags & PACK_SCANLINE ? (scale + 1) / 2 : scale;
}

// A grid of cells on a canvas.
typedef struct {
    Canvas canvas;
    uint32_t x; // of the first cell, in pixels
    uint32_t y;
    uint32_t scale;
    uint32_t lit_lines;
} CellGrid;

void cell_paint(const CellGrid *grid, uint32_t column, uint32_t row, const CellPicture *picture);
