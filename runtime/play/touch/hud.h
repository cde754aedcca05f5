// The lower screen during play.
#pragma once

#include "runtime/game/game.h"
#include "runtime/play/touch/keypad.h"

// All of the engine's state that it shows.
typedef struct {
    const PackLevel *level;
    Scalars scalars;
    bool is_stuck;
} HudFacts;

HudFacts hud_facts(const GameState *game);
bool hud_facts_equal(HudFacts a, HudFacts b);
void hud_compose(Keypad *pad, const GameState *game);
