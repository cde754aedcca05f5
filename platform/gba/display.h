// Keeps the console's picture equal to screen_draw()'s.
#pragma once

#include "platform/gba/sprites.h"
#include "platform/gba/tiles.h"
#include "runtime/draw/image_grid.h"
#include "runtime/draw/redraw.h"

// What the backgrounds on screen are being used for.
typedef enum {
    USE_BITMAP,
    USE_TILES,
    USE_SCENERY,
} BackgroundUse;

typedef struct {
    bool is_blank;
    bool has_too_many_images; // the view has more images than the character cache holds
    bool has_object_layer;    // the cells over scenery are on a background, not sprites
    BackgroundUse background_use;
    uint32_t front; // the buffer on screen, 0 or 1
    DrawnState drawn;
    CellImageGrid grid;
    // A level with scenery needs no record of painted cells.
    union {
        PaintedCells painted_cells[2];
        SceneryLayers layers;
    };
    CharacterCache characters;
    SpriteCache sprites;
    StatusSprites status;
    SpriteList sprite_list;
} Display;

// The canvas is used only by a game with a status line.
void display_init(Display *display, void *status_canvas);
// Draws whatever has changed. May wait for the previous picture, or this one, to reach the screen.
// `frame` is lcd_frame() from before the game's last step.
void display_update(Display *display, const Screen *screen, GameState *game, uint32_t frame);
