// A level's scenery on the text backgrounds, streamed by kit/map_stream.h as the view moves.
//
// A step's new rows and columns, and the frames of animated tiles, are written in the vertical
// blank. A jump is too much for that, so there is a second set of maps that it is drawn into first.
#pragma once

#include "kit/map_stream.h"
#include "platform/gba/object_layer.h"
#include "src/pack/format/gba.h"
#include "src/pack/format/scenery.h"

typedef struct {
    const Pack *pack;
    const PackScenery *scenery;
    uint32_t set; // the maps in use, 0 or 1
    MapStream streams[2][PACK_SCENERY_MAX_LAYERS];
    int32_t x; // of the screen's top left, in the scenery
    int32_t y;
    uint32_t ms; // the animations stay as they are from this time until next_ms
    uint32_t next_ms;
    bool has_due;
    PackOffset due[GBA_SCENERY_ANIMATIONS]; // the pixels that each is to get, or 0
} SceneryLayers;

VramGap scenery_layers_gap(const PackScenery *scenery);
// Copies the characters. Nothing in the first page of VRAM may be on screen.
void scenery_layers_load(SceneryLayers *layers, const Pack *pack, const PackScenery *scenery);
// The setup has the rest of the work as its chore.
LcdSetup scenery_layers_draw(SceneryLayers *layers, const View *view, uint32_t ms);
