// Characters are put in the order of their timelines, so the still ones come first and each
// animation is one run.
#include "src/assets/pack_array.h"
#include "src/assets/tiles/colours.h"

typedef struct {
    const Cut *cut;
    const Colouring *colouring;
    const uint8_t *rows;
    Buffer *out;
    uint32_t *order;   // the cut's characters, as they are written
    uint32_t *numbers; // the reverse
    uint8_t *indexes;  // at 8 bits, each colour's entry once it is known
} Encoder;

static void order_characters(const Encoder *encoder) {
    const Cut *cut = encoder->cut;
    uint32_t next = 0;
    for (uint32_t timeline = 0; timeline < cut->timelines.entries.count; timeline++) {
        for (uint32_t i = 0; i < cut_character_count(cut); i++) {
            if (cut_character(cut, i)->timeline == timeline) {
                encoder->numbers[i] = next;
                encoder->order[next++] = i;
            }
        }
    }
}

static uint32_t index_of(const Encoder *encoder, uint32_t character, uint32_t pixel) {
    const Colouring *colouring = encoder->colouring;
    const Choice choice = colouring->choices[encoder->rows[character]];
    const uint32_t colour = pixel % ALL_COLOURS;
    if (!pixel) {
        return 0;
    }
    if (colouring->bits_per_pixel == 4) {
        return nearest_entry(colouring->palette, choice, colour) % PACK_SUB_PALETTE_COLOURS;
    }
    if (!encoder->indexes[colour]) {
        encoder->indexes[colour] = (uint8_t)nearest_entry(colouring->palette, choice, colour);
    }
    return encoder->indexes[colour];
}

static PackOffset write_pixels(const Encoder *encoder, uint32_t first, uint32_t count,
                               uint32_t frame) {
    const uint32_t bits = encoder->colouring->bits_per_pixel;
    const PackOffset start =
        buffer_reserve(encoder->out, count * CHARACTER_PIXELS * bits / 8, sizeof(uint32_t));
    uint8_t *bytes = buffer_at(encoder->out, start);
    for (uint32_t i = 0; i < count * CHARACTER_PIXELS; i++) {
        const uint32_t character = encoder->order[first + i / CHARACTER_PIXELS];
        const uint16_t *pixels = cut_character(encoder->cut, character)->pixels;
        const uint32_t pixel = pixels[frame * CHARACTER_PIXELS + i % CHARACTER_PIXELS];
        bytes[i * bits / 8] |= (uint8_t)(index_of(encoder, character, pixel) << i * bits % 8);
    }
    return start;
}

static PackList write_frames(const Encoder *encoder, uint32_t first, uint32_t count,
                             uint32_t timeline) {
    // A timeline is its number of frames, and then their ends.
    const uint32_t *words = table_key(&encoder->cut->timelines, timeline);
    PackSceneryFrame frames[MOST_FRAMES];
    for (uint32_t i = 0; i < words[0]; i++) {
        frames[i] = (PackSceneryFrame){words[1 + i], write_pixels(encoder, first, count, i)};
    }
    return PACK_ARRAY(encoder->out, frames, words[0]);
}

static PackList write_animations(const Encoder *encoder) {
    const Cut *cut = encoder->cut;
    const uint32_t total = cut_character_count(cut);
    PackSceneryAnimation *animations = ARENA_NEW(cut->arena, PackSceneryAnimation, total);
    uint32_t count = 0;
    for (uint32_t first = 0, end = 0; first < total; first = end) {
        const uint32_t timeline = cut_character(cut, encoder->order[first])->timeline;
        while (end < total && cut_character(cut, encoder->order[end])->timeline == timeline) {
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
    const Cut *cut = encoder->cut;
    const uint32_t count = cut->metatiles.entries.count;
    const uint32_t size = cut->slot_width * cut->slot_height / CHARACTER_PIXELS;
    const PackOffset start =
        buffer_reserve(encoder->out, count * size * sizeof(uint16_t), sizeof(uint32_t));
    uint16_t *written = buffer_at(encoder->out, start);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *entries = table_key(&cut->metatiles, i);
        for (uint32_t j = 0; j < size; j++) {
            *written++ = screen_entry(encoder, entries[j]);
        }
    }
    return (PackList){start, count};
}

static PackList write_layers(const Cut *cut, Buffer *out) {
    const uint32_t count = cut->columns * cut->rows;
    PackSceneryLayer layers[HARDWARE_LAYERS];
    for (uint32_t i = 0; i < cut->sheets.count; i++) {
        const Sheet *sheet = &cut->sheets.items[i];
        const PackOffset start = buffer_reserve(out, count * sizeof(uint16_t), sizeof(uint32_t));
        uint16_t *written = buffer_at(out, start);
        for (uint32_t j = 0; j < count; j++) {
            written[j] = (uint16_t)sheet->slots[j];
        }
        layers[i] = (PackSceneryLayer){sheet->is_over, start};
    }
    return PACK_ARRAY(out, layers, cut->sheets.count);
}

PackOffset encode_room(const Cut *cut, const Colouring *colouring, const uint8_t *rows,
                       Buffer *out) {
    const uint32_t count = cut_character_count(cut);
    const Encoder encoder = {cut,
                             colouring,
                             rows,
                             out,
                             .order = ARENA_NEW(cut->arena, uint32_t, count),
                             .numbers = ARENA_NEW(cut->arena, uint32_t, count),
                             .indexes = ARENA_NEW(cut->arena, uint8_t, ALL_COLOURS)};
    order_characters(&encoder);
    PackScenery scenery = {
        .columns = (uint16_t)cut->columns,
        .rows = (uint16_t)cut->rows,
        .metatile_columns = (uint8_t)(cut->slot_width / SIDE),
        .metatile_rows = (uint8_t)(cut->slot_height / SIDE),
        .bits_per_pixel = (uint16_t)colouring->bits_per_pixel,
        .characters = {write_pixels(&encoder, 0, count, 0), count},
    };
    scenery.metatiles = write_metatiles(&encoder);
    scenery.layers = write_layers(cut, out);
    scenery.animations = write_animations(&encoder);
    return PACK_ARRAY(out, &scenery, 1).at;
}
