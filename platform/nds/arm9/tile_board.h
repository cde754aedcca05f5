// The board, on the upper screen's text backgrounds: the cell layer, between the layers of any
// scenery. Everything is kept twice, in two banks of VRAM, and the copy that is off screen is the
// one that is drawn.
#pragma once

#include "platform/console/scenery_layers.h"
#include "platform/nds/arm9/cell_grids.h"
#include "platform/nds/arm9/cell_layer.h"
#include "platform/nds/arm9/lcd.h"

// Which of the cell layer's characters in view must be repainted.

typedef struct {
    EdgeRect in_view;                     // in characters
    uint32_t columns[CELL_LAYER_COLUMNS]; // a bit for each row; both count from the top left of
                                          // `in_view`
} DirtyRegion;

typedef struct {
    EdgeRect box;
    uint32_t sprite;
} PaintedSprite;

typedef struct {
    uint32_t front;
    EdgeRect kept;             // the characters that the front bank has
    DirtyRegion stale_in_back; // the characters in which the back bank differs from it
    uint32_t floating_count;
    PaintedSprite floating_sprites[MAX_FLOATING_SPRITES];
    SceneryLayers layers[2];
    CellGrids cells;
} TileBoard;

void tile_board_init(TileBoard *board);
// Makes the next picture start afresh. Call it for a new level, or if the board has missed changes.
void tile_board_invalidate(TileBoard *board);

// These two write to the back bank, which must be off screen by then.
// The first needs `cells` to have been brought up to date.
UpperSetup tile_board_draw(TileBoard *board, const Screen *screen, const Pack *pack);
// Does part of the next picture's work in advance.
void tile_board_sync_back(TileBoard *board);
