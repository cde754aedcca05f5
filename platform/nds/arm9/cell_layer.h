// The cell layer is a text background that shows the cells and floating sprites, at any cell size.
//
// The level is treated as one plane of screen pixels, cut into characters of 8x8. Each character in
// view has its own pixels in VRAM, at its position modulo the layer's size. So the hardware does
// the scrolling, and only the characters that have changed or come into view are painted.
#pragma once

#include "platform/nds/arm9/cell_grids.h"
#include "platform/nds/arm9/hardware.h"

enum {
    CELL_LAYER_COLUMNS = LCD_WIDTH / CHARACTER_SIDE + 1,
    CELL_LAYER_ROWS = LCD_HEIGHT / CHARACTER_SIDE + 1,
    // These are offsets in a board's bank of VRAM. Scenery uses what is below them.
    CELL_LAYER_MAP_OFFSET = 0xF000,
    CELL_LAYER_CHARACTERS_OFFSET = 0x10000,
};

// Copies a rectangle of characters from another bank, and writes their map entries.
void cell_layer_copy(uint8_t *bank, const uint8_t *from, EdgeRect box);

// Returns the pixels of the plane that a floating sprite covers.
EdgeRect floating_sprite_box(const View *view, const FloatingSprite *floating);
// Paints the layer's characters from the cells and floating sprites that cover them.
// Pixels that no cell in view covers are left undefined, since the window hides them.
void cell_layer_paint(uint8_t *bank, CellGrids *cells, EdgeRect characters);
