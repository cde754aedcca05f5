// Chooses the view of the board.
//
// The author's frame is the whole level, or a flickscreen's room, or the window of a zoomscreen or
// smoothscreen. It is shown whole and centred at the largest scale that fits. If it cannot fit,
// part of it is shown, which follows the player. With no player, everything stays where it was.
//
// Each turn gives the camera a target. It jumps there, unless the game has tweens, when it glides
// in step with the player, or a smoothscreen, which trails behind that.
//
// A centred camera has no frame and no target. It keeps the hero in the middle of the screen, and
// moves in every frame of his step.
#pragma once

#include "format/art.h"
#include "runtime/draw/view.h"
#include "runtime/game/game.h"

// One direction of the board.
typedef struct {
    // In cells.
    int32_t level_size;
    int32_t frame_size;
    int32_t frame_start;
    int32_t shown_size;
    int32_t shown_start;
    int32_t box_size; // of a smoothscreen
    int32_t box_start;
    bool box_flicks;
    // In screen pixels; the last two count from the level's edge to the window's.
    int32_t margin;
    int32_t window;
    int32_t glide; // from the target back to the one before
    int32_t target;
    int32_t position;
    uint32_t glide_age;
} CameraAxis;

// What a camera is set up for.
typedef struct {
    uint32_t art_mode;
    int32_t width; // of the part of the screen that it may use
    int32_t height;
    uint32_t glide_frames; // 0 in a game without tweens
} CameraSetup;

typedef struct {
    CameraAxis across;
    CameraAxis down;
    const PackCamera *options;
    CameraSetup setup;
    int32_t scale;
    int32_t cell_size;
    uint32_t step_age; // of the hero's step; glide_frames or more while he stands
} Camera;

// For the level that the engine has just started.
void camera_start(Camera *camera, const GameState *game, CameraSetup setup);
// To be called after every change to the board, since a target depends on the one before it.
// Returns whether the view may have changed.
bool camera_follow(Camera *camera, const GameState *game, bool may_glide);
// Lets one frame pass.
void camera_advance(Camera *camera);
// Goes straight to the target.
void camera_settle(Camera *camera);
bool camera_is_still(const Camera *camera);
View camera_view(const Camera *camera, const GameState *game);

static inline bool camera_is_following_step(const Camera *camera) {
    return camera->step_age < camera->setup.glide_frames;
}
