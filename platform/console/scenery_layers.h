// A level's scenery on the text backgrounds, streamed by kit/map_stream.h as the view moves.
//
// When the view scrolls a little, the new rows and columns are written during the vertical blank,
// as are the frames of animated tiles. A jump is too much work for that, so it is drawn beforehand
// into a second set of maps.
#pragma once

#include "format/gba.h"
#include "format/scenery.h"
#include "kit/map_stream.h"
#include "platform/console/registers.h"
#include "runtime/draw/view.h"

// The VRAM that a console lends to scenery. Backgrounds number their blocks from its start.
typedef struct {
    uint8_t *bytes;
    uint32_t size;
    int32_t screen_width;
    int32_t screen_height;
} SceneryVram;

// The part of that VRAM which the scenery leaves free, as offsets.
typedef struct {
    uint32_t start;
    uint32_t end;
} FreeVram;

typedef struct {
    SceneryVram vram;
    const Pack *pack;
    const PackScenery *scenery;
    uint32_t set; // the maps in use, 0 or 1
    MapStream streams[2][PACK_SCENERY_MAX_LAYERS];
    int32_t x; // of the screen's top left, in the scenery
    int32_t y;
    uint32_t ms; // the animations do not change between this time and next_ms
    uint32_t next_ms;
    bool has_pending_frames;
    // The frame that each animation is to be given, or 0.
    PackOffset pending_frames[GBA_SCENERY_ANIMATIONS];
} SceneryLayers;

FreeVram scenery_layers_free_vram(SceneryVram vram, const PackScenery *scenery);
// Copies the scenery's characters to VRAM. Nothing in that part of VRAM may be on screen.
void scenery_layers_load(SceneryLayers *layers, SceneryVram vram, const Pack *pack,
                         const PackScenery *scenery);

// Each picture needs these three calls. The first changes nothing that is on screen.
void scenery_layers_draw(SceneryLayers *layers, const View *view, uint32_t ms);
// Fills in the BGCNT and scroll values of the scenery's backgrounds, and returns their DISPCNT
// bits. It never uses background 0.
uint16_t scenery_layers_show(const SceneryLayers *layers, uint16_t *controls, uint32_t *scrolls);
// Does the rest of the work, in the vertical blank. `context` is the SceneryLayers.
void scenery_layers_finish(void *context);
