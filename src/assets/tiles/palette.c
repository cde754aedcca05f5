// Chooses the palette. Colours are reduced greedily: the colour that is worst represented so far is
// added next, so if there are only a few too many, all the others stay exact. If there are many too
// many, the chosen ones are then moved to the means of those that they represent.
//
// These are 15-bit hardware colours. src/pack/palette.h does the same job for 24-bit sprite
// colours, which it never alters.
#include "src/assets/tiles/palette.h"

enum {
    CHANNELS = 3,
    MAX_DISTANCE = 1 << 14,
    K_MEANS_ROUNDS = 3,
};

static int32_t channel(uint32_t colour, uint32_t index) {
    return (int32_t)(colour >> index * 5 & 0x1F);
}

// The eye tells greens apart best.
static uint32_t distance(uint32_t a, uint32_t b) {
    const int32_t red = channel(a, 0) - channel(b, 0);
    const int32_t green = channel(a, 1) - channel(b, 1);
    const int32_t blue = channel(a, 2) - channel(b, 2);
    return (uint32_t)(3 * red * red + 4 * green * green + 2 * blue * blue);
}

void histogram_add(ColourHistogram *histogram, WeightedColour item, Arena *arena) {
    const uint32_t index = histogram->indexes[item.colour];
    if (index < histogram->weighted.count &&
        histogram->weighted.items[index].colour == item.colour) {
        histogram->weighted.items[index].weight += item.weight;
        return;
    }
    histogram->indexes[item.colour] = (uint16_t)histogram->weighted.count;
    LIST_PUSH(arena, &histogram->weighted, item);
}

uint32_t nearest_palette_entry(const uint16_t *palette, PaletteRange range, uint32_t colour) {
    uint32_t best = range.first;
    uint32_t min_gap = MAX_DISTANCE;
    for (uint32_t i = range.first; i < range.first + range.count && min_gap; i++) {
        const uint32_t gap = distance(palette[i], colour);
        best = gap < min_gap ? i : best;
        min_gap = gap < min_gap ? gap : min_gap;
    }
    return best;
}

uint64_t quantization_error(const WeightedColours *weighted, const uint16_t *palette,
                            PaletteRange range) {
    uint64_t error = 0;
    for (uint32_t i = 0; i < weighted->count; i++) {
        const WeightedColour item = weighted->items[i];
        const uint32_t entry = nearest_palette_entry(palette, range, item.colour);
        error += (uint64_t)item.weight *
                 (range.count ? distance(palette[entry], item.colour) : MAX_DISTANCE);
    }
    return error;
}

// One round of k-means: moves each chosen colour to the mean of those that it represents.
static void move_to_means(const WeightedColours *weighted, uint32_t count, uint16_t *colours) {
    uint64_t sums[HARDWARE_COLOURS][CHANNELS + 1] = {{0}};
    for (uint32_t i = 0; i < weighted->count; i++) {
        const WeightedColour item = weighted->items[i];
        uint64_t *sum = sums[nearest_palette_entry(colours, (PaletteRange){0, count}, item.colour)];
        for (uint32_t j = 0; j < CHANNELS; j++) {
            sum[j] += (uint64_t)channel(item.colour, j) * item.weight;
        }
        sum[CHANNELS] += item.weight;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t weight = sums[i][CHANNELS];
        uint64_t mean = 0;
        for (uint32_t j = 0; j < CHANNELS && weight; j++) {
            mean |= (sums[i][j] + weight / 2) / weight << j * 5;
        }
        colours[i] = weight ? (uint16_t)mean : colours[i];
    }
}

uint32_t quantize_colours(const WeightedColours *weighted, uint32_t max, uint16_t *colours,
                          Arena *arena) {
    uint32_t *gap = ARENA_NEW(arena, uint32_t, weighted->count);
    uint32_t count = 0;
    for (; count < max && count < weighted->count; count++) {
        uint64_t worst = 0;
        for (uint32_t i = 0; i < weighted->count; i++) {
            const WeightedColour item = weighted->items[i];
            const uint32_t new_gap =
                count ? distance(colours[count - 1], item.colour) : MAX_DISTANCE;
            gap[i] = !count || new_gap < gap[i] ? new_gap : gap[i];
            if ((uint64_t)gap[i] * item.weight > worst) {
                worst = (uint64_t)gap[i] * item.weight;
                colours[count] = item.colour;
            }
        }
    }
    for (uint32_t i = 0; i < K_MEANS_ROUNDS && weighted->count > 2 * max; i++) {
        move_to_means(weighted, count, colours);
    }
    return count;
}

// ---- Bits per pixel ----
//
// Characters get 4 bits a pixel if that loses no colour, or if 8 bits would not fit.

enum {
    // A character that covers the whole map must not outweigh a rare one altogether.
    MAX_WEIGHT = 8,
};

static WeightedColours character_colours(const Tilemap *tilemap, uint32_t number,
                                         ColourHistogram *histogram) {
    const TileCharacter *character = tilemap_character(tilemap, number);
    const uint32_t uses = tilemap->uses.items[number].count;
    const uint32_t weight = uses < MAX_WEIGHT ? uses + 1 : MAX_WEIGHT;
    histogram->weighted.count = 0;
    for (uint32_t i = 0; i < character->frame_count * CHARACTER_PIXELS; i++) {
        if (character->pixels[i]) {
            const uint16_t colour = character->pixels[i] % HARDWARE_COLOUR_VALUES;
            histogram_add(histogram, (WeightedColour){colour, weight}, tilemap->arena);
        }
    }
    const uint32_t count = histogram->weighted.count;
    return (WeightedColours){
        arena_copy(tilemap->arena, histogram->weighted.items, count * sizeof(WeightedColour)),
        count, count};
}

RoomPalette choose_palette(Tilemap *const *tilemaps, uint32_t count, TileBudget budget,
                           Arena *arena) {
    ColourHistogram *own = ARENA_NEW(arena, ColourHistogram, 1);
    ColourHistogram *all = ARENA_NEW(arena, ColourHistogram, 1);
    LIST(WeightedColours) characters = {0};
    bool fits_eight_bits = true;
    for (uint32_t i = 0; i < count; i++) {
        fits_eight_bits &= tilemap_character_count(tilemaps[i]) * CHARACTER_PIXELS <=
                           budget.character_bytes[tilemaps[i]->bg_layers.count];
        for (uint32_t j = 0; j < tilemap_character_count(tilemaps[i]); j++) {
            const WeightedColours weighted = character_colours(tilemaps[i], j, own);
            LIST_PUSH(arena, &characters, weighted);
            for (uint32_t k = 0; k < weighted.count; k++) {
                histogram_add(all, weighted.items[k], arena);
            }
        }
    }
    const RoomPalette blank = {.bits_per_pixel = 4,
                               .rows = ARENA_NEW(arena, uint8_t, characters.count),
                               .colour_count = all->weighted.count};
    RoomPalette palette = blank;
    // Entry 0 of a row is never drawn, so a row is free even if that entry is taken.
    const uint32_t first_row =
        (budget.first_colour + COLOURS_PER_ROW - 1) / PACK_SUB_PALETTE_COLOURS;
    pack_sub_palettes(characters.items, characters.count, first_row, !fits_eight_bits, &palette,
                      arena);
    if (palette.error && fits_eight_bits) {
        palette = blank;
        const uint32_t first = budget.first_colour;
        palette.bits_per_pixel = 8;
        palette.ranges[0] =
            (PaletteRange){first, quantize_colours(&all->weighted, HARDWARE_COLOURS - first,
                                                   &palette.entries[first], arena)};
        palette.error = quantization_error(&all->weighted, palette.entries, palette.ranges[0]);
    }
    return palette;
}
