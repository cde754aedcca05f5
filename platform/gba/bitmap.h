// Pictures in mode 4's two pages: text pages, and any board that is not drawn with characters.
#pragma once

#include "platform/gba/lcd.h"
#include "runtime/draw/screen.h"
#include "runtime/draw/surface.h"

// These draw into page `buffer`, 0 or 1, and give the registers that show it.
// Any screen at all, by screen_draw(). For a board that is slow.
LcdSetup bitmap_draw_screen(uint32_t buffer, const Screen *screen, const GameState *game);
// The cells that `surface` lacks, and the figures if they move by whole art pixels. False, with
// nothing drawn, if the view does not fit a page.
bool bitmap_draw_board(uint32_t buffer, Surface *surface, const LookGrid *grid, const Cast *cast,
                       const GameState *game, LcdSetup *setup);

// Moves the picture on screen from the first page to the second, which no one can see happen.
void bitmap_vacate_first_page(void);
