// For platforms that draw only when the picture has changed, or only the part that has.
#pragma once

#include "runtime/draw/status.h"

// Everything that the last picture depended on, apart from the contents of the board.
typedef struct {
    uint32_t revision;
    uint32_t appearance_revision;
    View view;
    StatusLine status;
} Drawn;

Drawn drawn_describe(const Screen *screen, const GameState *game);
// Returns whether screen_draw() might now paint a different picture.
bool drawn_is_stale(const Drawn *drawn, const Screen *screen, const GameState *game);
// Calls screen_draw(), and records in `drawn` what it has drawn.
void drawn_renew(Drawn *drawn, const Screen *screen, GameState *game, Canvas canvas);
