// The hardware's sprites, for the figures, and for the cells that lie over scenery.
//
// Their pictures are cached in slots of VRAM, each as large as the smallest sprite that holds a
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
    uint32_t picture; // counts them
    uint32_t contents[SPRITE_SLOTS];
    uint32_t last_used[SPRITE_SLOTS];
} Sprites;

void sprites_init(Sprites *sprites);
// Once for each picture, when the one before it is on screen.
void sprites_next_picture(Sprites *sprites);

// These add to the list, behind what it has. They return false if the hardware cannot show it all.
bool sprites_add_figures(Sprites *sprites, const LookGrid *grid, const Cast *cast,
                         SpriteList *list);
bool sprites_add_cells(Sprites *sprites, const LookGrid *grid, const Cast *cast, SpriteList *list);
