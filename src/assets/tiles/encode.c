// Writes a room as a PackScenery. Characters are sorted by timeline, so the still ones come first
// and each animation is one run.
#include "src/assets/tiles/palette.h"
#include "src/base/pack_array.h"

typedef struct {
    const Tilemap *tilemap;
    const RoomPalette *palette;
    const uint8_t *rows;
    Buffer *out;
    uint32_t *order;   // the tilemap's characters, in the order in which they are written
    uint32_t *numbers; // the inverse of `order`
    uint8_t *indexes;  // at 8 bits, each colour's entry once it is known
} Encoder;

static void order_characters(const Encoder *encoder) {
    const Tilemap *tilemap = encoder->tilemap;
    uint32_t next = 0;
    for (uint32_t timeline = 0; timeline < tilemap->timelines.entries.count; timeline++) {
        for (uint32_t i = 0; i < tilemap_character_count(tilemap); i++) {
            if (tilemap_character(tilemap, i)->timeline == timeline) {
                encoder->numbers[i] = next;
                encoder->order[next++] = i;
            }
        }
    }
}

static uint32_t index_of(const Encoder *encoder, uint32_t character, uint32_t pixel) {
    const RoomPalette *palette = encoder->palette;
    const PaletteRange range = palette->ranges[encoder->rows[character]];
    const uint32_t colour = pixel % HARDWARE_COLOUR_VALUES;
    if (!pixel) {
        return 0;
    }
    if (palette->bits_per_pixel == 4) {
        return nearest_palette_entry(palette->entries, range, colour) % PACK_SUB_PALETTE_COLOURS;
    }
    if (!encoder->indexes[colour]) {
        encoder->indexes[colour] = (uint8_t)nearest_palette_entry(palette->entries, range, colour);
    }
    return encoder->indexes[colour];
}

static PackOffset write_pixels(const Encoder *encoder, uint32_t first, uint32_t count,
                               uint32_t frame) {
    const uint32_t bits = encoder->palette->bits_per_pixel;
    const PackOffset start =
        buffer_reserve(encoder->out, count * CHARACTER_PIXELS * bits / 8, sizeof(uint32_t));
    uint8_t *bytes = buffer_at(encoder->out, start);
    for (uint32_t i = 0; i < count * CHARACTER_PIXELS; i++) {
        const uint32_t character = encoder->order[first + i / CHARACTER_PIXELS];
        const uint16_t *pixels = tilemap_character(encoder->tilemap, character)->pixels;
        const uint32_t pixel = pixels[frame * CHARACTER_PIXELS + i % CHARACTER_PIXELS];
        bytes[i * bits / 8] |= (uint8_t)(index_of(encoder, character, pixel) << i * bits % 8);
    }
    return start;
}

static PackList write_frames(const Encoder *encoder, uint32_t first, uint32_t count,
                             uint32_t timeline) {
    // A timeline is its number of frames, and then their ends.
    const uint32_t *words = table_key(&encoder->tilemap->timelines, timeline);
    PackSceneryFrame frames[MAX_TIMELINE_FRAMES];
    for (uint32_t i = 0; i < words[0]; i++) {
        frames[i] = (PackSceneryFrame){words[1 + i], write_pixels(encoder, first, count, i)};
    }
    return PACK_ARRAY(encoder->out, frames, words[0]);
}

static PackList write_animations(const Encoder *encoder) {
    const Tilemap *tilemap = encoder->tilemap;
    const uint32_t total = tilemap_character_count(tilemap);
    PackSceneryAnimation *animations = ARENA_NEW(tilemap->arena, PackSceneryAnimation, total);
    uint32_t count = 0;
    for (uint32_t first = 0, end = 0; first < total; first = end) {
        const uint32_t timeline = tilemap_character(tilemap, encoder->order[first])->timeline;
        while (end < total &&
               tilemap_character(tilemap, encoder->order[end])->timeline == timeline) {
            end++;
        }
        if (timeline) {
            animations[count++] =
                (PackSceneryAnimation){(uint16_t)first, (uint16_t)(end - first),
                                       write_frames(encoder, first, end - first, timeline)};
        }
    }
    return PACK_ARRAY(encoder->out, animations, count);
}

static uint16_t screen_entry(const Encoder *encoder, uint32_t entry) {
    const uint32_t character = entry >> ENTRY_FLIP_BITS;
    const uint32_t row = character ? encoder->rows[character] : 0;
    return (uint16_t)(encoder->numbers[character] | (entry & 1 ? PACK_ENTRY_FLIP_X : 0) |
                      (entry & 2 ? PACK_ENTRY_FLIP_Y : 0) | row << PACK_ENTRY_PALETTE_SHIFT);
}

static PackList write_metatiles(const Encoder *encoder) {
    const Tilemap *tilemap = encoder->tilemap;
    const uint32_t count = tilemap->metatiles.entries.count;
    const uint32_t size = tilemap->slot_width * tilemap->slot_height / CHARACTER_PIXELS;
    const PackOffset start =
        buffer_reserve(encoder->out, count * size * sizeof(uint16_t), sizeof(uint32_t));
    uint16_t *written = buffer_at(encoder->out, start);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *entries = table_key(&tilemap->metatiles, i);
        for (uint32_t j = 0; j < size; j++) {
            *written++ = screen_entry(encoder, entries[j]);
        }
    }
    return (PackList){start, count};
}

static PackList write_layers(const Tilemap *tilemap, Buffer *out) {
    const uint32_t count = tilemap->columns * tilemap->rows;
    PackSceneryLayer layers[HARDWARE_LAYERS];
    for (uint32_t i = 0; i < tilemap->bg_layers.count; i++) {
        const BgLayer *bg_layer = &tilemap->bg_layers.items[i];
        const PackOffset start = buffer_reserve(out, count * sizeof(uint16_t), sizeof(uint32_t));
        uint16_t *written = buffer_at(out, start);
        for (uint32_t j = 0; j < count; j++) {
            written[j] = (uint16_t)bg_layer->slots[j];
        }
        layers[i] = (PackSceneryLayer){bg_layer->is_over, start};
    }
    return PACK_ARRAY(out, layers, tilemap->bg_layers.count);
}

PackOffset encode_room(const Tilemap *tilemap, const RoomPalette *palette, const uint8_t *rows,
                       Buffer *out) {
    const uint32_t count = tilemap_character_count(tilemap);
    const Encoder encoder = {tilemap,
                             palette,
                             rows,
                             out,
                             .order = ARENA_NEW(tilemap->arena, uint32_t, count),
                             .numbers = ARENA_NEW(tilemap->arena, uint32_t, count),
                             .indexes = ARENA_NEW(tilemap->arena, uint8_t, HARDWARE_COLOUR_VALUES)};
    order_characters(&encoder);
    PackScenery scenery = {
        .columns = (uint16_t)tilemap->columns,
        .rows = (uint16_t)tilemap->rows,
        .metatile_columns = (uint8_t)(tilemap->slot_width / CHARACTER_SIDE),
        .metatile_rows = (uint8_t)(tilemap->slot_height / CHARACTER_SIDE),
        .bits_per_pixel = (uint16_t)palette->bits_per_pixel,
        .characters = {write_pixels(&encoder, 0, count, 0), count},
    };
    scenery.metatiles = write_metatiles(&encoder);
    scenery.layers = write_layers(tilemap, out);
    scenery.animations = write_animations(&encoder);
    return PACK_ARRAY(out, &scenery, 1).at;
}
