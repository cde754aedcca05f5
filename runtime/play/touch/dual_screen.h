// A game on two screens of the same size, the lower of which is a touch screen. A platform calls
// these in place of play_start(), play_sample_buttons() and play_step():
//
//     dual_screen_start();
//     for (;;) {
//         busy = dual_screen_step();
//         show(dual.play.screen);             // The upper screen.
//         page_update(..., &dual.lower, ...); // The lower screen.
//         if (!busy) wait_for_next_frame();
//     }
#pragma once

#include "runtime/play/play.h"
#include "runtime/play/touch/stylus.h"

// The size of each screen.
enum {
    DUAL_SCREEN_WIDTH = 256,
    DUAL_SCREEN_HEIGHT = 192,
};

// What the upper screen shows while the lower one has a page.
typedef enum {
    UPPER_SCREEN_NONE, // The game is being played, so no page is open.
    UPPER_SCREEN_BOARD,
    UPPER_SCREEN_TITLE,
    UPPER_SCREEN_PICTURE,
} UpperScreenKind;

typedef struct {
    UpperScreenKind kind;
    PackOffset picture;
    uint32_t art_mode;
    // For a board, this is the scene that it was shown in. A level may have been started between
    // two scenes, so a change of scene redraws the board.
    Scene scene;
} UpperScreen;

// All of the game's state that the lower screen shows during play.
typedef struct {
    const PackLevel *level;
    Scalars scalars;
    bool is_stuck;
} HudState;

// A platform reads `play.game`, `play.screen` and `lower`. The struct must not be moved once it has
// been started.
typedef struct {
    Play play;
    Page lower;
    // The platform may set this between steps, and the player is then warned.
    bool cannot_save;
    // It sets this too if saving worked at first. The warning is then shown during play as well.
    bool has_stopped_saving;

    Stylus stylus;
    // What the two screens were last composed from, so that they are composed only on a change.
    UpperScreen upper;
    bool has_hud;
    HudState hud;
    TouchAction pressed;
    bool has_warning;

    volatile Time stepped_at;
} DualScreenPlay;

// The platform's screen size must be DUAL_SCREEN_WIDTH by DUAL_SCREEN_HEIGHT.
void dual_screen_start(DualScreenPlay *dual, const Pack *pack, const PlayPlatform *platform);
// Call this once every frame. It may interrupt dual_screen_step().
void dual_screen_sample(DualScreenPlay *dual, uint32_t held, Touch touch);
bool dual_screen_step(DualScreenPlay *dual);
// Brings both screens up to date. Call it after play_show() or any other call between steps.
void dual_screen_refresh(DualScreenPlay *dual);

// Composes the lower screen as it is during play, for a tool that draws a game without running
// Play.
void dual_screen_compose_hud(Page *page, const GameState *game, uint32_t art_mode);
