// The hardware's sprites. They show the floating sprites, the cells that lie over scenery, and the
// status line.
//
// Images are cached in slots of VRAM, each the size of the smallest hardware sprite that holds a
// cell. A slot that the picture on screen uses is never written.
#pragma once

#include "platform/gba/cell_encoding.h"
#include "platform/gba/lcd.h"
#include "runtime/draw/image_grid.h"
#include "runtime/draw/status.h"

enum {
    SPRITE_SLOTS = 64,
};

typedef struct {
    CellEncoding encoding;
    uint32_t generation;
    uint32_t slot_count;
    // The number of the picture that is being drawn. The caller adds one for each new picture, once
    // the previous one is on screen.
    uint32_t picture;
    uint32_t contents[SPRITE_SLOTS];
    uint32_t last_used[SPRITE_SLOTS];
} SpriteCache;

void sprites_init(SpriteCache *sprites);

// These append to the list, behind the sprites that it has. They return false if the hardware
// cannot show them all.
bool sprites_add_floating(SpriteCache *sprites, const CellImageGrid *grid,
                          const Appearance *appearance, SpriteList *list);
bool sprites_add_cells(SpriteCache *sprites, const CellImageGrid *grid,
                       const Appearance *appearance, SpriteList *list);

// ---- The status line ----

// The status line is a row of sprites, so that it can be shown with backgrounds of any kind.

typedef struct {
    void *canvas; // GBA_STATUS_CANVAS_BYTES
    bool is_painted;
    uint32_t buffers; // a bit for each segment: which of its two buffers is in use
    StatusLine line;
} StatusSprites;

// Starts a picture's list with the status line. The previous picture must be on screen.
void status_sprites_add(StatusSprites *status, const Pack *pack, const StatusLine *line,
                        SpriteList *list);
