// For a platform that draws only when the picture has changed.
#pragma once

#include "runtime/draw/status.h"

// What the last picture depended on.
typedef struct {
    uint32_t revision;
    uint32_t cast_revision;
    View view;
    StatusLine status;
} Drawn;

Drawn drawn_describe(const Screen *screen, const GameState *game);
// Whether screen_draw() may now paint another picture.
bool drawn_is_stale(const Drawn *drawn, const Screen *screen, const GameState *game);
// Calls screen_draw(), and remembers.
void drawn_renew(Drawn *drawn, const Screen *screen, GameState *game, Canvas canvas);
