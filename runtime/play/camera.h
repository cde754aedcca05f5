// Chooses which part of the board is shown, and at what scale.
//
// The frame is the area that the author wants shown: the whole level, a room of a flickscreen, or
// the window of a zoomscreen or smoothscreen. It is centred at the largest scale that fits. If it
// cannot fit, the camera shows the part of it round the player. With no player, the camera stays
// where it was.
//
// Each turn gives the camera a target, which it normally jumps to. In a game with tweens it moves
// there in step with the player, and a smoothscreen camera eases along behind that.
//
// A centred camera has no frame and no target. It keeps the hero in the middle of the screen, and
// moves throughout each step.
#pragma once

#include "format/art.h"
#include "runtime/draw/view.h"
#include "runtime/game/game.h"

// The camera's state along one axis of the board.
typedef struct {
    // These are in cells. `shown_` is the part of the frame that fits on screen.
    int32_t level_size;
    int32_t frame_size;
    int32_t frame_start;
    int32_t shown_size;
    int32_t shown_start;
    // A smoothscreen's camera moves only when the player leaves this box.
    int32_t box_size;
    int32_t box_start;
    bool box_flicks;
    // These are in screen pixels. `window` is the size of the visible area, and `margin` the space
    // before it. `target` and `position` are measured from the level's edge to the window's.
    int32_t margin;
    int32_t window;
    int32_t tween_distance; // The previous target minus the current one.
    int32_t target;
    int32_t position;
    uint32_t tween_age;
} CameraAxis;

typedef struct {
    uint32_t art_mode;
    int32_t width; // The size of the part of the screen that the camera may use.
    int32_t height;
    uint32_t tween_frames; // This is 0 in a game without tweens.
} CameraConfig;

typedef struct {
    CameraAxis horizontal;
    CameraAxis vertical;
    const PackCamera *options;
    CameraConfig config;
    int32_t scale;
    int32_t cell_size;
    // The number of frames since the hero's step began. It is at least `tween_frames` while the
    // hero stands still.
    uint32_t step_age;
} Camera;

// Sets the camera up for the board that the game now holds.
void camera_start(Camera *camera, const GameState *game, CameraConfig config);
// Call this after every change to the board, because each target depends on the one before. Returns
// whether the view may have changed.
bool camera_follow(Camera *camera, const GameState *game, bool may_tween);
// Advances by one frame.
void camera_advance(Camera *camera);
void camera_jump_to_target(Camera *camera);
bool camera_is_still(const Camera *camera);
View camera_view(const Camera *camera, const GameState *game);

static inline bool camera_is_following_step(const Camera *camera) {
    return camera->step_age < camera->config.tween_frames;
}
