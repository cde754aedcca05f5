// The status line is a strip along the bottom of the board's screen, in a pack with
// PACK_STATUS_LINE. On the left it shows the text of the last `status` command, and on the right
// the step count or the moves left. When no moves are left, it says what the player can do instead
// of showing that text.
#pragma once

#include "runtime/draw/screen.h"

enum {
    STATUS_HEIGHT = 16,        // in screen pixels, times the zoom of pages
    STATUS_SEGMENT_WIDTH = 32, // the width of the segments that are updated separately
};

// Everything that the status line shows. It has no padding, so two can be compared as bytes.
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
// Gives the same result on a canvas that is not zoomed and still shows `before`. It costs far less
// if only the moves left have changed. Returns a bit for each segment that may have changed, from
// the left.
uint32_t status_update(const Pack *pack, const StatusLine *before, const StatusLine *line,
                       Canvas canvas);
