// Paints the layer's characters from the cells and floating sprites that cover them.
#pragma once

#include "platform/nds/arm9/cells.h"
#include "platform/nds/arm9/ring.h"

// Returns the pixels of the plane that a floating sprite covers.
Box painter_figure_box(const View *view, const Figure *figure);
// Pixels that no cell in view covers are left undefined, since the window hides them.
void painter_paint(uint8_t *bank, Cells *cells, Box characters);
