// Decides how the board is shown from frame to frame: the art mode, the camera, facings, slides
// and the idle clock. It only watches the engine, so none of this can change a game.
//
// The idle clock goes back to 0 after each of the player's moves, as soon as all is still. So
// every platform comes to the picture that director_settle() gives, and keeps it for a beat.
#pragma once

#include "runtime/play/buttons.h"
#include "runtime/play/staging/camera.h"
#include "runtime/play/staging/headings.h"
#include "runtime/play/staging/slides.h"

// What only a game whose objects slide or turn has. It is taken from the engine's large memory,
// so that it costs other games none of a console's fast memory.
typedef struct {
    Trail trail;
    Slides slides;
    FacingHistory facing_history;
    Heading headings[CAST_MAX_HEADINGS];
    Figure figures[CAST_MAX_FIGURES];
} Troupe;

typedef struct {
    GameState *game;
    Screen *screen;
    uint32_t art_mode; // may be changed before director_frame()
    uint32_t frame_microseconds;
    Time now;
    uint32_t idle_microseconds; // short of a millisecond
    uint32_t scenery_change_ms; // on the idle clock
    bool has_clock;             // the idle clock stays at 0 in a game with nothing to animate
    bool owes_reset;
    bool has_hud; // on another screen, so the board has no strip; set before director_frame()
    Camera camera;
    Troupe *troupe; // may be null
} Director;

// Straight after game_init(). It writes the screen's view, cast and status_height.
void director_init(Director *director, GameState *game, Screen *screen,
                   uint32_t frame_microseconds);
// For the level that the engine has just started; then call director_frame().
void director_start_level(Director *director);
// Sets the camera up anew, for a level, an art mode or a size of screen.
void director_frame(Director *director, int32_t screen_width, int32_t screen_height);
// To be called after everything that the engine is asked to do, a look ahead apart.
void director_follow(Director *director, Time now);
// To be called at least once a frame while the board is shown.
void director_advance(Director *director, Time now);
// How long a picture that is not at rest stays as it is: until its next idle frame, or 0.
uint32_t director_pause_ms(const Director *director);
// Ends all movement at once, in the first idle frame.
void director_settle(Director *director, Time now);
// Whether the picture stays as it is until the board changes.
bool director_is_at_rest(const Director *director);
