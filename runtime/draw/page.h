// A full screen of text and ornament: the title, a message or the menu.
#pragma once

#include "runtime/draw/canvas.h"
#include "src/pack/format.h"

typedef struct {
    uint32_t item_count;
} Page;

// Paints every pixel of the canvas.
void page_draw(const Pack *pack, const Page *page, Canvas canvas);
