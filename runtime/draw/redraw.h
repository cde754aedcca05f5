// For platforms that draw only when the picture has changed, or only the part that has.
#pragma once

#include "runtime/draw/status.h"

// Everything that the last picture depended on, apart from the contents of the board.
typedef struct {
    uint32_t revision;
    uint32_t appearance_revision;
    View view;
    StatusLine status;
} DrawnState;

DrawnState drawn_state_capture(const Screen *screen, const GameState *game);
// Returns whether screen_draw() might now paint a different picture.
bool screen_needs_redraw(const DrawnState *drawn, const Screen *screen, const GameState *game);
// Calls screen_draw(), and records in `drawn` what it has drawn.
void screen_redraw(DrawnState *drawn, const Screen *screen, GameState *game, Canvas canvas);
