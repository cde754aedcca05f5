// Which way objects face. A player faces the direction last pressed, even in vain. Anything that
// movement takes, or tries to take, then faces that way, and so does what a rule turns it into.
#pragma once

#include "runtime/draw/cast.h"
#include "runtime/game/game.h"

enum {
    HEADINGS_UNDO_DEPTH = 64,
};

// How the player faced in the states that undo returns to.
typedef struct {
    uint8_t facings[HEADINGS_UNDO_DEPTH]; // a ring
    uint32_t end;
    UndoCounts seen; // when this was last brought up to date
} FacingHistory;

void headings_start(Cast *cast, FacingHistory *history, const GameState *game);
// Takes in the game's outcomes, and the trail of its last turn.
void headings_follow(Cast *cast, FacingHistory *history, const GameState *game, const Trail *trail);
