// The window's picture, and where in it the game's screen lies.
#pragma once

#include "platform/sdl/window.h"
#include "runtime/draw/redraw.h"
#include "src/cli/player/build.h"

// Zeroed, it is ready for display_clear().
typedef struct {
    bool shows_console; // a GBA's screen, enlarged, in place of a screen as large as the window
    Picture picture;
    DrawnState drawn;
    Buffer pixels;
    Buffer indexes;
    int32_t left;
    int32_t top;
    int32_t zoom;
} Display;

// Makes `picture` a blank one of that size.
void display_clear(Display *display, Picture size);
// Gives the game a screen that suits the top `room` rows of the picture.
void display_fit(Display *display, Play *play, int32_t room);
void display_draw(Display *display, Play *play);
void display_free(Display *display);
