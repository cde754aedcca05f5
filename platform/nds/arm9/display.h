// Keeps the upper screen equal to screen_draw()'s picture, and the lower to page_draw()'s.
#pragma once

#include "platform/nds/arm9/hardware.h"
#include "platform/nds/arm9/tile_board.h"
#include "runtime/draw/page.h"
#include "runtime/draw/redraw.h"
#include "runtime/play/touch/dual_screen.h"

// Shows pages on a bitmap background. A page is painted in RAM, where only its changes are
// repainted, and those rows are copied to whichever of two bitmaps is off screen.

typedef struct {
    uint8_t *vram;   // the VRAM of this screen's display engine
    uint32_t offset; // of the two bitmaps in that VRAM
    uint32_t front;
    StripeMask stale_in_back; // where the back bitmap differs from the canvas
    PaintedPage painted;
    _Alignas(32) uint16_t canvas[LCD_HEIGHT][LCD_WIDTH / 2];
} PageLayer;

typedef struct {
    bool is_blank;
    DrawnState drawn;
    LcdSetup setup;
    TileBoard board;
    PageLayer upper;
    PageLayer lower;
} Display;

void display_init(Display *display);
// Draws whatever has changed. May wait for the previous picture to reach the screen.
void display_update(Display *display, DualScreenPlay *dual);
// Call this when there is time to spare. It waits for this picture to reach the screen, and then
// does some of the next one's work.
void display_prepare_next(Display *display);
