// Chooses the view of the board.
//
// The author's frame is the whole level, or a flickscreen's room, or a zoomscreen's window. It is
// shown whole and centred at the largest scale that fits. If it cannot fit, part of it is shown,
// which follows the player. With no player on the board, everything stays where it was.
#pragma once

#include "runtime/draw/view.h"
#include "runtime/rules/engine.h"

// One direction of the board, in cells unless it says otherwise.
typedef struct {
    int32_t level_size;
    int32_t frame_size;
    int32_t frame_start;
    int32_t shown_size;
    int32_t shown_start;
    int32_t margin_pixels;
} CameraAxis;

typedef struct {
    CameraAxis across;
    CameraAxis down;
    int32_t scale;
} Camera;

// For the level that the engine has just started.
View camera_start(Camera *camera, const Engine *engine, int32_t screen_width,
                  int32_t screen_height);
// To be called after every change to the board, since a view depends on the one before it.
View camera_follow(Camera *camera, const Engine *engine);
