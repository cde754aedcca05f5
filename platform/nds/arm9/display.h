// Keeps the upper screen equal to screen_draw()'s picture, and the lower to page_draw()'s.
#pragma once

#include "platform/nds/arm9/page_layer.h"
#include "platform/nds/arm9/tile_board.h"
#include "runtime/draw/drawn.h"
#include "runtime/play/touch/dual.h"

typedef struct {
    bool is_blank;
    Drawn drawn;
    LcdSetup setup;
    TileBoard board;
    PageLayer upper;
    PageLayer lower;
} Display;

void display_init(Display *display);
// Draws whatever has changed. May wait for the previous picture to reach the screen.
void display_update(Display *display, Dual *dual);
// Call this when there is time to spare. It waits for this picture to reach the screen, and then
// does some of the next one's work.
void display_catch_up(Display *display);
