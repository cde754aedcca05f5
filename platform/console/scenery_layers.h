// A level's scenery on the text backgrounds, streamed by kit/map_stream.h as the view moves.
//
// A step's new rows and columns, and the frames of animated tiles, are written in the vertical
// blank. A jump is too much for that, so there is a second set of maps that it is drawn into first.
#pragma once

#include "format/gba.h"
#include "format/scenery.h"
#include "kit/map_stream.h"
#include "platform/console/registers.h"
#include "runtime/draw/view.h"

// What a console lends. Backgrounds count their blocks from the start of it.
typedef struct {
    uint8_t *vram;
    uint32_t size;
    int32_t screen_width;
    int32_t screen_height;
} SceneryRoom;

// The part of that which scenery does not use.
typedef struct {
    uint32_t start;
    uint32_t end;
} VramGap;

typedef struct {
    SceneryRoom room;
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

VramGap scenery_layers_gap(SceneryRoom room, const PackScenery *scenery);
// Copies the characters. Nothing in the room may be on screen.
void scenery_layers_load(SceneryLayers *layers, SceneryRoom room, const Pack *pack,
                         const PackScenery *scenery);

// A picture takes these three. The first changes nothing that is on screen.
void scenery_layers_draw(SceneryLayers *layers, const View *view, uint32_t ms);
// Fills in the BGCNT and scroll of its backgrounds, never the first, and returns their DISPCNT
// bits.
uint16_t scenery_layers_show(const SceneryLayers *layers, uint16_t *controls, uint32_t *scrolls);
// The rest of the work, for the vertical blank. `context` is the SceneryLayers.
void scenery_layers_finish(void *context);
