// Pictures in mode 4's two pages: text pages, and any board that is not drawn with tiles.
#pragma once

#include "platform/gba/lcd.h"
#include "runtime/draw/page.h"
#include "runtime/draw/surface.h"

// Both draw into page `buffer`, 0 or 1, and return the registers that show it.
LcdSetup bitmap_draw_page(uint32_t buffer, const Pack *pack, const Page *page);
LcdSetup bitmap_draw_board(uint32_t buffer, Surface *surface, const LookGrid *grid,
                           const Cast *cast, const Engine *engine);

// Moves the picture on screen from the first page to the second, which no one can see happen.
void bitmap_vacate_first_page(void);
