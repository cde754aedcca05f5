// The board, on the upper screen's text backgrounds: the ring, between the layers of any scenery.
// There are two of everything, each set in a bank of VRAM, and the one off screen is drawn.
#pragma once

#include "platform/console/scenery_layers.h"
#include "platform/nds/arm9/cells.h"
#include "platform/nds/arm9/damage.h"
#include "platform/nds/arm9/lcd.h"

typedef struct {
    Box box;
    uint32_t sprite;
} PaintedFigure;

typedef struct {
    uint32_t front;
    Box kept;   // the characters that the front bank has
    Damage lag; // those in which the other differs from it
    uint32_t figure_count;
    PaintedFigure figures[CAST_MAX_FIGURES];
    SceneryLayers layers[2];
    Cells cells;
} TileBoard;

void tile_board_init(TileBoard *board);
// For another level, or after changes were not followed.
void tile_board_forget(TileBoard *board);

// Begins a picture, and touches no VRAM.
void tile_board_read(TileBoard *board, const Screen *screen, GameState *game);

// These two write the bank that was not the last to be drawn, which has to be off screen.
UpperSetup tile_board_draw(TileBoard *board, const Screen *screen, const Pack *pack);
// Does part of the next picture's work ahead.
void tile_board_catch_up(TileBoard *board);
