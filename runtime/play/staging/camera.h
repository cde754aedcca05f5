// Chooses the view of the board.
//
// The author's frame is the whole level, or a flickscreen's room, or the window of a zoomscreen or
// smoothscreen. It is shown whole and centred at the largest scale that fits. If it cannot fit,
// part of it is shown, which follows the player. With no player, everything stays where it was.
//
// Each turn gives the camera a target. It jumps there, unless the game has tweens, when it glides
// in step with the player, or a smoothscreen, which trails behind that.
#pragma once

#include "format/art.h"
#include "runtime/draw/view.h"
#include "runtime/rules/engine.h"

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

typedef struct {
    CameraAxis across;
    CameraAxis down;
    const PackCamera *options;
    uint32_t art_mode;
    int32_t scale;
    int32_t cell_size;
    uint32_t glide_frames;
} Camera;

// What a camera is set up for.
typedef struct {
    uint32_t art_mode;
    int32_t width; // of the part of the screen that it may use
    int32_t height;
    uint32_t glide_frames; // 0 in a game without tweens
} CameraSetup;

// For the level that the engine has just started.
void camera_start(Camera *camera, const Engine *engine, CameraSetup setup);
// To be called after every change to the board, since a target depends on the one before it.
// Returns whether the target has changed.
bool camera_follow(Camera *camera, const Engine *engine, bool may_glide);
// Lets one frame pass.
void camera_advance(Camera *camera);
// Goes straight to the target.
void camera_settle(Camera *camera);
bool camera_is_still(const Camera *camera);
View camera_view(const Camera *camera);
// Tile hardware cannot enlarge scenery, so a larger screen shows what a console would, enlarged.
int32_t camera_console_scale(CameraSetup setup);
