// Shows scenery with the consoles' tile hardware. Its characters are at the bottom of the VRAM that
// it is lent, and its maps at the top.
#include "platform/console/scenery_layers.h"

#include <string.h>

#include "runtime/draw/scenery.h"

// ---- Jumps ----

// Reloads a whole map stream in a fraction of a frame, when the view has jumped. The result is that
// of map_stream_move(), but the metatiles must be aligned to 4 bytes, and square with a side of up
// to 4.
//
// It goes down the screen a whole metatile at a time, two entries wide where they pair up. That
// writes a little more than is visible, but never so much as to wrap round onto the visible part.
// Each size of metatile has its own copy of the loop, which makes it quick even as Thumb code in
// ROM.

enum {
    BLOCK_SIDE = 32,
};

typedef uint32_t __attribute__((may_alias)) EntryPair;

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE void write_strip(const MapStream *stream, uint32_t x, uint32_t side) {
    const MapSource *source = &stream->source;
    const uint32_t columns = (uint32_t)source->columns;
    const uint32_t top = (uint32_t)stream->top / side;
    const uint32_t second_block = stream->columns > BLOCK_SIDE ? (x & BLOCK_SIDE) * BLOCK_SIDE : 0;
    volatile uint16_t *strip = stream->hardware_map + x % BLOCK_SIDE + second_block;
    const uint16_t *entries = source->metatiles + x % side;
    const uint16_t *number = source->numbers + top * columns + x / side;
    const uint32_t end = (uint32_t)(stream->top + stream->rows);
    for (uint32_t y = top * side; y < end; y += side, number += columns) {
        const uint16_t *from = entries + *number * side * side;
#pragma GCC unroll 4
        for (uint32_t line = 0; line < side; line++) {
            // Where the side divides a block's, a metatile never wraps round.
            const uint32_t row =
                BLOCK_SIDE % side ? (y + line) % BLOCK_SIDE : y % BLOCK_SIDE + line;
            if (side % 2) {
                strip[row * BLOCK_SIDE] = from[line * side];
            } else {
                *(volatile EntryPair *)&strip[row * BLOCK_SIDE] =
                    *(const EntryPair *)&from[line * side];
            }
        }
    }
}

ALWAYS_INLINE void write_screen(const MapStream *stream, uint32_t side) {
    const uint32_t step = side % 2 ? 1 : 2;
    const uint32_t end = (uint32_t)(stream->left + stream->columns);
    for (uint32_t x = (uint32_t)stream->left / step * step; x < end; x += step) {
        write_strip(stream, x, side);
    }
}

static void map_jump(MapStream *stream, int32_t x, int32_t y) {
    const MapSource *source = &stream->source;
    const int32_t side = source->metatile_columns;
    if (x < 0 || y < 0 || x / CHARACTER_SIDE + stream->columns > source->columns * side ||
        y / CHARACTER_SIDE + stream->rows > source->rows * side) {
        map_stream_move(stream, x, y);
        return;
    }
    stream->left = x / CHARACTER_SIDE;
    stream->top = y / CHARACTER_SIDE;
    stream->is_loaded = true;
    if (side == 1) {
        write_screen(stream, 1);
    } else if (side == 2) {
        write_screen(stream, 2);
    } else if (side == 3) {
        write_screen(stream, 3);
    } else {
        write_screen(stream, 4);
    }
}

// ---- Layers ----

enum {
    // How many entries there is time to write in a vertical blank, besides sprites and animations.
    MAX_ENTRIES_PER_VBLANK = 400,
    MAX_ONE_BLOCK_WIDTH = 248, // pixels of the screen
};

static bool is_wide(SceneryVram vram) {
    return vram.screen_width > MAX_ONE_BLOCK_WIDTH;
}

static uint32_t map_bytes(SceneryVram vram) {
    return is_wide(vram) ? 2 * VRAM_MAP_BLOCK : VRAM_MAP_BLOCK;
}

static uint32_t map_offset(SceneryVram vram, uint32_t set, uint32_t layer) {
    return vram.size - (2 * layer + set + 1) * map_bytes(vram);
}

FreeVram scenery_layers_free_vram(SceneryVram vram, const PackScenery *scenery) {
    return (FreeVram){scenery->characters.count * pack_character_bytes(scenery),
                      vram.size - 2 * scenery->layers.count * map_bytes(vram)};
}

void scenery_layers_load(SceneryLayers *layers, SceneryVram vram, const Pack *pack,
                         const PackScenery *scenery) {
    layers->vram = vram;
    layers->pack = pack;
    layers->scenery = scenery;
    layers->set = 0;
    layers->ms = layers->next_ms = 0;
    layers->has_pending_frames = false;
    memcpy(vram.bytes, pack_at(pack, scenery->characters.at),
           scenery_layers_free_vram(vram, scenery).start);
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
                             (void *)(vram.bytes + map_offset(vram, set, i)), vram.screen_width,
                             vram.screen_height);
        }
    }
}

static void plan_animations(SceneryLayers *layers, uint32_t ms) {
    const Pack *pack = layers->pack;
    const PackSceneryAnimation *animation = pack_at(pack, layers->scenery->animations.at);
    for (uint32_t i = 0; i < layers->scenery->animations.count; i++, animation++) {
        const PackSceneryFrame *frame = pack_scenery_frame(pack, animation, ms);
        const bool is_new = frame != pack_scenery_frame(pack, animation, layers->ms);
        layers->pending_frames[i] = is_new ? frame->characters : 0;
    }
    layers->ms = ms;
    layers->next_ms = scenery_next_change(pack, layers->scenery, ms);
    layers->has_pending_frames = true;
}

static void copy_pending_frames(const SceneryLayers *layers) {
    const uint32_t bytes = pack_character_bytes(layers->scenery);
    const PackSceneryAnimation *animation = pack_at(layers->pack, layers->scenery->animations.at);
    for (uint32_t i = 0; i < layers->scenery->animations.count; i++, animation++) {
        if (layers->pending_frames[i]) {
            memcpy(layers->vram.bytes + animation->first_character * bytes,
                   pack_at(layers->pack, layers->pending_frames[i]),
                   animation->character_count * bytes);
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
    if (layers->has_pending_frames) {
        copy_pending_frames(layers);
        layers->has_pending_frames = false;
    }
    move_streams(layers, map_stream_move);
}

// At equal priority the lower-numbered background is in front, so the layers count down.
uint16_t scenery_layers_show(const SceneryLayers *layers, uint16_t *controls, uint32_t *scrolls) {
    const PackScenery *scenery = layers->scenery;
    const PackSceneryLayer *list = pack_at(layers->pack, scenery->layers.at);
    const uint32_t depth = scenery->bits_per_pixel == 8 ? BGCNT_256_COLOURS : 0;
    const uint32_t size = is_wide(layers->vram) ? BGCNT_64_BY_32 : 0;
    uint16_t shown = 0;
    for (uint32_t i = 0; i < scenery->layers.count; i++) {
        const uint32_t background = BACKGROUNDS - 1 - i;
        const uint32_t block = map_offset(layers->vram, layers->set, i) / VRAM_MAP_BLOCK;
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
               MAX_ENTRIES_PER_VBLANK;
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
