// Scenery is stored as the consoles' tile hardware wants it: a layer is a grid of metatiles, a
// metatile is a block of screen entries, and an entry names a character of 8x8 pixels. This file
// draws it as that hardware does, a line at a time, and along the line a character at a time.
#include "runtime/draw/scenery.h"

typedef struct {
    const Pack *pack;
    const PackScenery *scenery;
    const SceneryWindow *window;
    const uint16_t *numbers; // the layer's metatiles
} SceneryLayerReader;

// The screen entry at a column and row of characters.
static uint32_t entry_at(const SceneryLayerReader *reader, uint32_t column, uint32_t row) {
    const PackScenery *scenery = reader->scenery;
    const uint32_t across = scenery->metatile_columns;
    const uint32_t down = scenery->metatile_rows;
    const uint32_t metatile = reader->numbers[row / down * scenery->columns + column / across];
    const uint16_t *entries = pack_at(reader->pack, scenery->metatiles.at);
    return entries[(metatile * down + row % down) * across + column % across];
}

static const uint8_t *pixels_of(const SceneryLayerReader *reader, uint32_t character, uint32_t ms) {
    const PackScenery *scenery = reader->scenery;
    const PackSceneryAnimation *animations = pack_at(reader->pack, scenery->animations.at);
    PackOffset run = scenery->characters.at;
    for (uint32_t i = scenery->animations.count; i--;) {
        if (character >= animations[i].first_character) {
            run = pack_scenery_frame(reader->pack, &animations[i], ms)->characters;
            character -= animations[i].first_character;
            break;
        }
    }
    return pack_at(reader->pack, run + character * pack_character_bytes(scenery));
}

// The palette index of a pixel of an entry, or 0 if it is transparent.
static uint32_t colour_at(const PackScenery *scenery, const uint8_t *pixels, uint32_t entry,
                          uint32_t x, uint32_t y) {
    const uint32_t i =
        (entry & PACK_ENTRY_FLIP_Y ? PACK_CHARACTER_SIDE - 1 - y : y) * PACK_CHARACTER_SIDE +
        (entry & PACK_ENTRY_FLIP_X ? PACK_CHARACTER_SIDE - 1 - x : x);
    if (scenery->bits_per_pixel == 8) {
        return pixels[i];
    }
    const uint32_t pixel = (uint32_t)pixels[i / 2] >> i % 2 * 4 & 0xFU;
    return pixel ? (entry >> PACK_ENTRY_PALETTE_SHIFT) * PACK_SUB_PALETTE_COLOURS + pixel : 0;
}

// `y` is in the scenery's own pixels. `band` is the rows of the canvas that the line is enlarged
// to.
static void draw_line(const SceneryLayerReader *reader, uint32_t y, Canvas band) {
    const SceneryWindow *window = reader->window;
    const uint32_t right = window->x + window->width;
    uint32_t x = window->left / window->scale;
    uint32_t from = window->x;
    uint32_t to = from + window->scale - window->left % window->scale;
    while (from < right) {
        const uint32_t entry = entry_at(reader, x / PACK_CHARACTER_SIDE, y / PACK_CHARACTER_SIDE);
        const uint8_t *pixels = pixels_of(reader, entry & PACK_ENTRY_CHARACTER, window->ms);
        do {
            const uint32_t colour = colour_at(reader->scenery, pixels, entry,
                                              x % PACK_CHARACTER_SIDE, y % PACK_CHARACTER_SIDE);
            for (uint32_t row = 0; colour != 0 && row < band.height; row++) {
                canvas_fill_span(band.pixel_pairs + row * (band.width / 2U), from,
                                 min_u32(to, right), colour);
            }
            from = to;
            to += window->scale;
        } while (++x % PACK_CHARACTER_SIDE && from < right);
    }
}

void scenery_draw(const Pack *pack, const PackScenery *scenery, bool over,
                  const SceneryWindow *window, Canvas canvas) {
    const PackSceneryLayer *layers = pack_at(pack, scenery->layers.at);
    for (uint32_t i = 0; i < scenery->layers.count; i++) {
        if (layers[i].is_over != over) {
            continue;
        }
        const SceneryLayerReader reader = {pack, scenery, window,
                                           pack_at(pack, layers[i].metatiles)};
        for (uint32_t y = 0, end; y < window->height; y = end) {
            const uint32_t line = (window->top + y) / window->scale;
            end = min_u32((line + 1) * window->scale - window->top, window->height);
            const Canvas band = {canvas.pixel_pairs + (window->y + y) * (canvas.width / 2U),
                                 canvas.width, (uint16_t)(end - y)};
            draw_line(&reader, line, band);
        }
    }
}

uint32_t scenery_next_change(const Pack *pack, const PackScenery *scenery, uint32_t ms) {
    const PackSceneryAnimation *animations = pack_at(pack, scenery->animations.at);
    uint32_t soonest = UINT32_MAX;
    for (uint32_t i = 0; i < scenery->animations.count; i++) {
        const PackSceneryFrame *frames = pack_at(pack, animations[i].frames.at);
        const uint32_t loop_start = ms - ms % frames[animations[i].frames.count - 1].end_ms;
        const uint32_t end = loop_start + pack_scenery_frame(pack, &animations[i], ms)->end_ms;
        soonest = min_u32(end, soonest);
    }
    return soonest;
}

bool scenery_has_changed(const Pack *pack, const PackScenery *scenery, const SceneryWindow *window,
                         uint32_t earlier_ms) {
    const PackSceneryLayer *layers = pack_at(pack, scenery->layers.at);
    const uint32_t side = PACK_CHARACTER_SIDE * window->scale;
    for (uint32_t i = 0; i < scenery->layers.count; i++) {
        const SceneryLayerReader reader = {pack, scenery, window,
                                           pack_at(pack, layers[i].metatiles)};
        for (uint32_t y = window->top / side; y * side < window->top + window->height; y++) {
            for (uint32_t x = window->left / side; x * side < window->left + window->width; x++) {
                const uint32_t character = entry_at(&reader, x, y) & PACK_ENTRY_CHARACTER;
                if (pixels_of(&reader, character, earlier_ms) !=
                    pixels_of(&reader, character, window->ms)) {
                    return true;
                }
            }
        }
    }
    return false;
}
