// Keeps the console's picture equal to screen_draw()'s.
#pragma once

#include "platform/gba/sprites.h"
#include "platform/gba/tiles.h"
#include "runtime/draw/drawn.h"
#include "runtime/draw/look_grid.h"

// What the backgrounds on screen are being used for.
typedef enum {
    SHOWS_BITMAP,
    SHOWS_TILES,
    SHOWS_SCENERY,
} Showing;

typedef struct {
    bool is_blank;
    bool is_too_busy;      // the view has more images than the character cache holds
    bool has_object_layer; // the cells over scenery are on a background, not sprites
    Showing showing;
    uint32_t front; // the buffer on screen, 0 or 1
    Drawn drawn;
    LookGrid grid;
    // A level with scenery needs no record of painted cells.
    union {
        Surface surfaces[2];
        SceneryLayers layers;
    };
    Characters characters;
    Sprites sprites;
    StatusStrip status;
    SpriteList sprite_list;
} Display;

// The canvas is used only by a game with a status line.
void display_init(Display *display, void *status_canvas);
// Draws whatever has changed. May wait for the previous picture, or this one, to reach the screen.
// `frame` is lcd_frame() from before the game's last step.
void display_update(Display *display, const Screen *screen, Engine *engine, uint32_t frame);
