// One cell's picture: its objects' sprites laid over each other, and then enlarged onto a canvas.
#pragma once

#include "runtime/draw/canvas.h"
#include "runtime/draw/cast.h"
#include "runtime/game/game.h"

// Room for any cell. Like a sprite, it is palette indexes in rows from the top, with no gaps.
typedef struct {
    _Alignas(4) uint8_t pixels[PACK_MAX_SPRITE_SIZE * PACK_MAX_SPRITE_SIZE];
} CellPicture;

static inline uint32_t cell_area(Wardrobe wardrobe) {
    return wardrobe.mode->sprite_size * wardrobe.mode->sprite_size;
}

typedef uint32_t __attribute__((may_alias)) FourPixels;

void cell_overlay_by_fours(FourPixels *pixels, const FourPixels *above, uint32_t count);
void cell_overlay(uint8_t *pixels, Wardrobe wardrobe, uint32_t sprite);
// The picture of a cell of the level, without its figures.
void cell_compose(CellPicture *picture, Wardrobe wardrobe, const Cast *cast, const GameState *game,
                  uint32_t column, uint32_t row);

// How many of an art pixel's `scale` lines have its colour. `scanline` leaves the rest blank.
static inline uint32_t cell_lit_lines(const Pack *pack, uint32_t scale) {
    return pack->flags & PACK_SCANLINE ? (scale + 1) / 2 : scale;
}

// A grid of whole cells on a canvas.
typedef struct {
    Canvas canvas;
    uint32_t x; // of the first cell, in pixels
    uint32_t y;
    uint32_t sprite_size;
    uint32_t scale;
    uint32_t lit_lines;
} CellGrid;

// A rectangle out of a cell's picture.
typedef struct {
    uint32_t x; // on the canvas
    uint32_t y;
    uint32_t width; // in art pixels
    uint32_t height;
} CellPatch;

// These paint index 0 like any other. A patch's `pixels` are those from its own top left.
void cell_paint_patch(const CellGrid *grid, const CellPatch *patch, const uint8_t *pixels);

static inline void cell_paint(const CellGrid *grid, uint32_t column, uint32_t row,
                              const uint8_t *pixels) {
    const uint32_t size = grid->sprite_size;
    const CellPatch patch = {grid->x + column * size * grid->scale,
                             grid->y + row * size * grid->scale, size, size};
    cell_paint_patch(grid, &patch, pixels);
}
