// Keeps the console's picture equal to screen_draw()'s.
#pragma once

#include "platform/gba/characters.h"
#include "runtime/draw/screen.h"
#include "runtime/draw/surface.h"

typedef struct {
    bool is_blank;
    bool is_tiled;     // the picture on screen is in the tile maps, not in a bitmap page
    bool is_too_busy;  // this revision has had more looks than the characters can hold
    uint32_t revision; // of the Screen last drawn
    uint32_t front;    // the buffer on screen, 0 or 1
    Surface surfaces[2];
    LookGrid grid;
    Characters characters;
} Display;

void display_init(Display *display);
// Draws whatever has changed. May first wait for the previous picture to reach the screen.
void display_update(Display *display, const Screen *screen, Engine *engine);
