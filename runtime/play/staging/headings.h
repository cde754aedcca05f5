// Which way objects face. A player faces the direction last pressed, even in vain. Anything that
// movement takes, or tries to take, then faces that way, and so does what a rule turns it into.
#pragma once

#include "runtime/draw/cast.h"
#include "runtime/rules/engine.h"

enum {
    HEADINGS_UNDO_DEPTH = 64,
};

// How the player faced in the states that undo returns to.
typedef struct {
    uint8_t facings[HEADINGS_UNDO_DEPTH]; // a ring
    uint32_t end;
    uint32_t marks_made; // of the engine's history, as last seen
    uint32_t records;
} FacingHistory;

void headings_start(Cast *cast, FacingHistory *history, const Engine *engine);
// Takes in the engine's news and trail.
void headings_follow(Cast *cast, FacingHistory *history, const Engine *engine);
