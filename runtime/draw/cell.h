// Drawing one cell. Its objects' sprites are first laid over each other at their own size, which is
// called composing, and the result is then enlarged onto a canvas.
#pragma once

#include "runtime/draw/appearance.h"
#include "runtime/draw/canvas.h"
#include "runtime/draw/view.h"
#include "runtime/game/game.h"

// A buffer large enough for any cell. Like a sprite, it holds palette indexes in rows from the top,
// with no gaps between rows.
typedef struct {
    _Alignas(4) uint8_t pixels[PACK_MAX_SPRITE_SIZE * PACK_MAX_SPRITE_SIZE];
} CellPixels;

// The number of pixels in a cell's image.
static inline uint32_t cell_area(SpriteSet sprite_set) {
    return sprite_set.mode->sprite_size * sprite_set.mode->sprite_size;
}

typedef uint32_t __attribute__((may_alias)) FourPixels;

// Copies the opaque pixels of `above` onto `pixels`. `count` is in groups of four.
void cell_overlay_words(FourPixels *pixels, const FourPixels *above, uint32_t count);
// Copies a sprite's opaque pixels onto a cell's image.
void cell_overlay(uint8_t *pixels, SpriteSet sprite_set, uint32_t sprite);
// Composes a cell of the level, leaving out its floating sprites.
void cell_compose(CellPixels *picture, SpriteSet sprite_set, const Appearance *appearance,
                  const GameState *game, uint32_t column, uint32_t row);

// An art pixel is `scale` screen lines high. Returns how many of them show its colour, which is
// fewer than all with the `scanline` option.
static inline uint32_t cell_visible_lines(const Pack *pack, uint32_t scale) {
    return pack->flags & PACK_SCANLINE ? (scale + 1) / 2 : scale;
}

// Where a grid of whole cells lies on a canvas, and how large they are.
typedef struct {
    Canvas canvas;
    uint32_t x; // of the first cell, in pixels
    uint32_t y;
    uint32_t sprite_size;
    uint32_t scale;
    uint32_t visible_lines;
} CellLayout;

// A rectangle cut out of a cell's image, and where it goes.
typedef struct {
    uint32_t x; // on the canvas
    uint32_t y;
    uint32_t width; // in art pixels
    uint32_t height;
} CellPatch;

// These paint index 0 like any other colour. For a patch, `pixels` points at its top left corner.
void cell_paint_patch(const CellLayout *grid, const CellPatch *patch, const uint8_t *pixels);

static inline void cell_paint(const CellLayout *grid, uint32_t column, uint32_t row,
                              const uint8_t *pixels) {
    const uint32_t size = grid->sprite_size;
    const CellPatch patch = {grid->x + column * size * grid->scale,
                             grid->y + row * size * grid->scale, size, size};
    cell_paint_patch(grid, &patch, pixels);
}

// Where images of a cell's size are drawn: at any position, enlarged, and clipped to a view's
// window.

typedef struct {
    Canvas canvas;
    const View *view;
    uint32_t visible_lines; // how many lines of each art pixel are drawn, from its top
} BlitTarget;

// (x, y) is the top left corner on screen. Index 0 leaves the canvas as it is.
void cell_blit(const BlitTarget *target, const uint8_t *pixels, int32_t x, int32_t y);
