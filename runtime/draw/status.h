// The status line: a strip along the foot of the board's screen, in a pack with PACK_STATUS_LINE.
// It shows the text of the last `status` command on the left, and on the right the step count or
// the moves left. With none left, it says what the player can do in place of that text.
#pragma once

#include "runtime/draw/screen.h"

enum {
    STATUS_HEIGHT = 16, // in screen pixels, times the zoom of pages
    STATUS_PIECE = 32,  // the width of a part of the strip that can change alone
};

// All that the strip shows. It has no padding, so two can be compared as bytes.
typedef struct {
    Scalars scalars;
    uint32_t move_limit; // 0 for none
    uint32_t moves_left;
    uint16_t is_stuck;
    uint16_t names_keyboard;
} StatusLine;

StatusLine status_describe(const Screen *screen, const GameState *game);
// Paints every pixel of the strip, in the palette's first five colours.
void status_draw(const Pack *pack, const StatusLine *line, Canvas canvas);
// The same on a canvas that is not zoomed and still shows `before`, at far less cost if only the
// moves left have changed. Returns a bit for each STATUS_PIECE that may have, from the left.
uint32_t status_update(const Pack *pack, const StatusLine *before, const StatusLine *line,
                       Canvas canvas);
