// Draws pictures in mode 4's two bitmap pages: text pages, and any board that cannot use tiles.
#pragma once

#include "platform/gba/lcd.h"
#include "runtime/draw/image_grid.h"
#include "runtime/draw/screen.h"

// These draw into page `buffer`, 0 or 1, and give the registers that show it.
// Any screen at all, by screen_draw(). For a board that is slow.
LcdSetup bitmap_draw_screen(uint32_t buffer, const Screen *screen, const GameState *game);
// Paints the cells that have changed, and the floating sprites if they move by whole art pixels.
// Returns false, having drawn nothing, if the view does not fit a page.
bool bitmap_draw_board(uint32_t buffer, PaintedCells *painted, const CellImageGrid *grid,
                       const Appearance *appearance, const GameState *game, LcdSetup *setup);

// Frees the first page, by copying the picture on screen to the second and showing that instead.
void bitmap_free_first_page(void);
