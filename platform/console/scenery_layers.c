// Shows scenery with the consoles' tile hardware. Its characters are at the bottom of the VRAM that
// it is lent, and its maps at the top.
#include "platform/console/scenery_layers.h"

#include <string.h>

#include "platform/console/map_jump.h"
#include "runtime/draw/scenery.h"

enum {
    // How many entries there is time to write in a vertical blank, besides sprites and animations.
    LONGEST_STEP = 400,
    WIDEST_FOR_ONE_BLOCK = 248, // pixels of the screen
};

static bool is_wide(SceneryRoom room) {
    return room.screen_width > WIDEST_FOR_ONE_BLOCK;
}

static uint32_t map_bytes(SceneryRoom room) {
    return is_wide(room) ? 2 * VRAM_MAP_BLOCK : VRAM_MAP_BLOCK;
}

static uint32_t map_place(SceneryRoom room, uint32_t set, uint32_t layer) {
    return room.size - (2 * layer + set + 1) * map_bytes(room);
}

VramGap scenery_layers_gap(SceneryRoom room, const PackScenery *scenery) {
    return (VramGap){scenery->characters.count * pack_character_bytes(scenery),
                     room.size - 2 * scenery->layers.count * map_bytes(room)};
}

void scenery_layers_load(SceneryLayers *layers, SceneryRoom room, const Pack *pack,
                         const PackScenery *scenery) {
    layers->room = room;
    layers->pack = pack;
    layers->scenery = scenery;
    layers->set = 0;
    layers->ms = layers->next_ms = 0;
    layers->has_due = false;
    memcpy(room.vram, pack_at(pack, scenery->characters.at),
           scenery_layers_gap(room, scenery).start);
    const PackSceneryLayer *list = pack_at(pack, scenery->layers.at);
    for (uint32_t i = 0; i < scenery->layers.count; i++) {
        const MapSource source = {pack_at(pack, list[i].metatiles),
                                  pack_at(pack, scenery->metatiles.at),
                                  scenery->columns,
                                  scenery->rows,
                                  scenery->metatile_columns,
                                  scenery->metatile_rows};
        for (uint32_t set = 0; set < 2; set++) {
            map_stream_start(&layers->streams[set][i], &source,
                             (void *)(room.vram + map_place(room, set, i)), room.screen_width,
                             room.screen_height);
        }
    }
}

static void plan_animations(SceneryLayers *layers, uint32_t ms) {
    const Pack *pack = layers->pack;
    const PackSceneryAnimation *animation = pack_at(pack, layers->scenery->animations.at);
    for (uint32_t i = 0; i < layers->scenery->animations.count; i++, animation++) {
        const PackSceneryFrame *frame = pack_scenery_frame(pack, animation, ms);
        const bool is_new = frame != pack_scenery_frame(pack, animation, layers->ms);
        layers->due[i] = is_new ? frame->characters : 0;
    }
    layers->ms = ms;
    layers->next_ms = scenery_next_change(pack, layers->scenery, ms);
    layers->has_due = true;
}

static void copy_due_frames(const SceneryLayers *layers) {
    const uint32_t bytes = pack_character_bytes(layers->scenery);
    const PackSceneryAnimation *animation = pack_at(layers->pack, layers->scenery->animations.at);
    for (uint32_t i = 0; i < layers->scenery->animations.count; i++, animation++) {
        if (layers->due[i]) {
            memcpy(layers->room.vram + animation->first_character * bytes,
                   pack_at(layers->pack, layers->due[i]), animation->character_count * bytes);
        }
    }
}

static void move_streams(SceneryLayers *layers, void (*move)(MapStream *, int32_t x, int32_t y)) {
    for (uint32_t i = 0; i < layers->scenery->layers.count; i++) {
        move(&layers->streams[layers->set][i], layers->x, layers->y);
    }
}

void scenery_layers_finish(void *context) {
    SceneryLayers *layers = context;
    if (layers->has_due) {
        copy_due_frames(layers);
        layers->has_due = false;
    }
    move_streams(layers, map_stream_move);
}

// At equal priority the lower-numbered background is in front, so the layers count down.
uint16_t scenery_layers_show(const SceneryLayers *layers, uint16_t *controls, uint32_t *scrolls) {
    const PackScenery *scenery = layers->scenery;
    const PackSceneryLayer *list = pack_at(layers->pack, scenery->layers.at);
    const uint32_t depth = scenery->bits_per_pixel == 8 ? BGCNT_256_COLOURS : 0;
    const uint32_t size = is_wide(layers->room) ? BGCNT_64_BY_32 : 0;
    uint16_t shown = 0;
    for (uint32_t i = 0; i < scenery->layers.count; i++) {
        const uint32_t background = BACKGROUNDS - 1 - i;
        const uint32_t block = map_place(layers->room, layers->set, i) / VRAM_MAP_BLOCK;
        shown |= (uint16_t)(DISPCNT_BG0 << background);
        controls[background] =
            (uint16_t)(depth | size | block << BGCNT_MAP_BLOCK_SHIFT |
                       (list[i].is_over ? PRIORITY_BEFORE_SPRITES : PRIORITY_BEHIND_SPRITES));
        scrolls[background] = lcd_scroll(layers->x, layers->y);
    }
    return shown;
}

static bool is_jump(const SceneryLayers *layers) {
    const int32_t count = (int32_t)layers->scenery->layers.count;
    return count > 0 &&
           count * map_stream_cost(layers->streams[layers->set], layers->x, layers->y) >
               LONGEST_STEP;
}

void scenery_layers_draw(SceneryLayers *layers, const View *view, uint32_t ms) {
    layers->x = -view_x_of(view, 0);
    layers->y = -view_y_of(view, 0);
    if (is_jump(layers)) {
        layers->set = 1 - layers->set;
        move_streams(layers, map_jump);
    }
    if (ms < layers->ms || ms >= layers->next_ms) {
        plan_animations(layers, ms);
    }
}
