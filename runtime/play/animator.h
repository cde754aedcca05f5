// Decides how the board is shown from frame to frame: the art mode, the camera, which way objects
// face, their slides, and the idle clock that drives looping animations. It never changes the
// board, so none of this can affect the rules.
//
// After each of the player's moves, the idle clock returns to 0 as soon as nothing is moving. Every
// platform therefore reaches the picture that animator_skip_to_end() gives, and holds it for one
// idle frame, whatever its timing.
#pragma once

#include "runtime/play/buttons.h"
#include "runtime/play/camera.h"
#include "runtime/play/object_motion.h"

// The state that a game needs only if its objects slide or turn. It is taken from the engine's
// large memory, so that it costs other games none of a console's fast memory.
typedef struct {
    MovementLog movement_log;
    Slides slides;
    FacingHistory facing_history;
    CellFacing cell_facings[MAX_CELL_FACINGS];
    FloatingSprite floating_sprites[MAX_FLOATING_SPRITES];
} ObjectAnimation;

typedef struct {
    GameState *game;
    Screen *screen;
    uint32_t art_mode; // After changing this, call animator_reset_camera().
    uint32_t frame_microseconds;
    Time now;
    uint32_t idle_microseconds; // The remainder that is less than a millisecond.
    uint32_t scenery_change_ms; // When the scenery next changes, on the idle clock.
    // In a game with nothing to animate, this is false and the idle clock stays at 0.
    bool has_clock;
    // The idle clock is to return to 0 once nothing is moving.
    bool needs_clock_reset;
    // The status is shown on another screen, so the board needs no status strip. Set this before
    // animator_reset_camera().
    bool has_hud;
    Camera camera;
    ObjectAnimation *animation; // Null if no object slides or turns.
} Animator;

// Call this straight after game_init(). From then on the animator writes the screen's `view`,
// `appearance` and `status_height`.
void animator_init(Animator *animator, GameState *game, Screen *screen,
                   uint32_t frame_microseconds);
// Call this when a level has just started, and then call animator_reset_camera().
void animator_start_level(Animator *animator);
// Sets the camera up afresh, after a change of level, art mode or screen size.
void animator_reset_camera(Animator *animator, int32_t screen_width, int32_t screen_height);
// Call this after every turn, undo or restart. A look ahead does not need it.
void animator_after_turn(Animator *animator, Time now);
// Call this at least once a frame while the board is shown.
void animator_advance(Animator *animator, Time now);
// For a picture that is not static, returns the time until its next idle frame, or 0 while
// something is moving.
uint32_t animator_ms_until_change(const Animator *animator);
// Ends all movement at once, and returns to the first idle frame.
void animator_skip_to_end(Animator *animator, Time now);
// Returns whether the picture will stay as it is until the board changes.
bool animator_is_static(const Animator *animator);
