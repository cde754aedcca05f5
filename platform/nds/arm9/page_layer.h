// Shows pages on a bitmap background. A page is painted in RAM, where only its changes are
// repainted, and those rows are copied to whichever of two bitmaps is off screen.
#pragma once

#include "platform/nds/arm9/hardware.h"
#include "runtime/draw/page_update.h"

typedef struct {
    uint8_t *vram;  // the VRAM of this screen's display engine
    uint32_t place; // of the two bitmaps in that VRAM
    uint32_t front;
    Stripes lag; // where the back bitmap differs from the canvas
    PaintedPage painted;
    _Alignas(32) uint16_t canvas[LCD_HEIGHT][LCD_WIDTH / 2];
} PageLayer;

void page_layer_init(PageLayer *layer, uint8_t *vram, uint32_t place);
// Touches no VRAM. Returns the stripes that have changed.
Stripes page_layer_paint(PageLayer *layer, const Pack *pack, const Page *page);

// These two write to the back bitmap, which must be off screen by then.
// A flip swaps the bitmaps if anything has changed, and returns the BGCNT that shows the canvas.
uint16_t page_layer_flip(PageLayer *layer, Stripes changed);
// Does part of the next flip's work in advance.
void page_layer_catch_up(PageLayer *layer);
