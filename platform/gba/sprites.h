// The hardware's sprites. They show the floating sprites, the cells that lie over scenery, and the
// status line.
//
// Images are cached in slots of VRAM, each the size of the smallest hardware sprite that holds a
// cell. A slot that the picture on screen uses is never written.
#pragma once

#include "platform/gba/lcd.h"
#include "platform/gba/stretch.h"
#include "runtime/draw/look_grid.h"

enum {
    SPRITE_SLOTS = 64,
};

typedef struct {
    Stretch stretch;
    uint32_t generation;
    uint32_t slot_count;
    uint32_t picture; // the number of the picture that is being drawn
    uint32_t contents[SPRITE_SLOTS];
    uint32_t last_used[SPRITE_SLOTS];
} Sprites;

void sprites_init(Sprites *sprites);
// Call this once for each picture, when the previous one is on screen.
void sprites_next_picture(Sprites *sprites);

// These append to the list, behind the sprites that it has. They return false if the hardware
// cannot show them all.
bool sprites_add_figures(Sprites *sprites, const LookGrid *grid, const Cast *cast,
                         SpriteList *list);
bool sprites_add_cells(Sprites *sprites, const LookGrid *grid, const Cast *cast, SpriteList *list);
