// A game on two screens of one size, the lower of which can be touched. A platform calls these in
// place of play_start(), play_sample_buttons() and play_step():
//
//     dual_start();
//     for (;;) {
//         busy = dual_step();
//         show(dual.play.screen);             // above, as on one screen
//         page_update(..., &dual.lower, ...); // below
//         if (!busy) wait_for_next_frame();
//     }
#pragma once

#include "runtime/play/play.h"
#include "runtime/play/touch/hud.h"
#include "runtime/play/touch/upper.h"

// A platform reads `play.game`, `play.screen` and `lower`. It is not to be moved once started.
typedef struct {
    Play play;
    Page lower;
    bool cannot_save; // the platform may set this between steps, and the player is then told

    Stylus stylus;
    // What the two screens were composed from.
    Backdrop backdrop;
    bool has_hud;
    HudFacts facts;
    Deed pressed;
    bool has_warning;

    volatile Time stepped_at;
} Dual;

// The platform's screen is DUAL_WIDTH by DUAL_HEIGHT.
void dual_start(Dual *dual, const Pack *pack, const PlayPlatform *platform);
// Once every frame. It may interrupt dual_step().
void dual_sample(Dual *dual, uint32_t held, Touch touch);
bool dual_step(Dual *dual);
// Brings both screens up to date after one of play.h's calls between steps.
void dual_refresh(Dual *dual);
