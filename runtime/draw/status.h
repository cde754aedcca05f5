// The status line: a strip along the foot of the board's screen, in a pack with PACK_STATUS_LINE.
// It shows the text of the last `status` command on the left, and the step count on the right.
#pragma once

#include "runtime/draw/canvas.h"
#include "runtime/rules/history.h"

enum {
    STATUS_HEIGHT = 16, // in screen pixels, times the zoom of pages
};

// Paints every pixel of the strip, in the colours of background and text. It needs painting
// again only when the tally has changed.
void status_draw(const Pack *pack, Tally tally, Canvas strip);
