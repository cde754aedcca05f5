// Each colour keeps its nearest entry so far and the error of using it. Adding an entry updates
// those, so the next entry to add is always known.
#include "src/pack/palette.h"

#include <stdlib.h>

#include "src/base/table.h"

enum {
    CONSOLE_BITS = 0xF8F8F8,
    DISTANCE_WIDTH = 18, // the number of bits that holds any distance()
};

static int compare_colours(const void *left, const void *right) {
    Colour a = *(const Colour *)left;
    Colour b = *(const Colour *)right;
    return (a > b) - (a < b);
}

// Pictures have a million pixels and few colours, so only the different colours are sorted.
void palette_set_pixels(Palette *palette, const Colour *pixels, uint32_t count, Arena *arena) {
    Table seen = {0};
    LIST(PaletteColour) colours = {0};
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && pixels[end] == pixels[start]) {
            end++;
        }
        const Interned item = table_intern(arena, &seen, &pixels[start], sizeof(Colour));
        if (item.number >= colours.count) {
            LIST_PUSH(arena, &colours,
                      (PaletteColour){.colour = pixels[start], .error = UINT64_MAX});
        }
        colours.items[item.number].uses += end - start;
    }
    palette->colours = colours.items;
    palette->colour_count = colours.count;
    if (colours.count > 0) {
        qsort(colours.items, colours.count, sizeof(PaletteColour), compare_colours);
    }
}

static uint64_t distance(Colour a, Colour b) {
    int32_t sum = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        int32_t difference = (int32_t)(a >> shift & 0xFF) - (int32_t)(b >> shift & 0xFF);
        sum += difference * difference;
    }
    return (uint64_t)sum;
}

static uint64_t error_of(const PaletteColour *item, Colour substitute) {
    uint64_t visible = distance(item->colour & CONSOLE_BITS, substitute & CONSOLE_BITS);
    return (visible * item->uses) << DISTANCE_WIDTH | distance(item->colour, substitute);
}

void palette_add(Palette *palette, Colour colour) {
    for (uint32_t i = 0; i < palette->colour_count; i++) {
        PaletteColour *item = &palette->colours[i];
        uint64_t error = error_of(item, colour);
        if (error < item->error) {
            item->error = error;
            item->index = (uint8_t)palette->entry_count;
        }
    }
    palette->entries[palette->entry_count++] = colour & RGB_BITS;
}

// Returns the colour with the largest error, or null if every colour is exact.
static const PaletteColour *worst_colour(const Palette *palette) {
    const PaletteColour *worst = NULL;
    for (uint32_t i = 0; i < palette->colour_count; i++) {
        if (palette->colours[i].error > (worst ? worst->error : 0)) {
            worst = &palette->colours[i];
        }
    }
    return worst;
}

void palette_fill(Palette *palette, uint32_t max) {
    for (const PaletteColour *item = worst_colour(palette); item && palette->entry_count < max;
         item = worst_colour(palette)) {
        palette_add(palette, item->colour);
    }
}

static bool is_merged(const PaletteColour *item) {
    return item->error >> DISTANCE_WIDTH != 0;
}

uint32_t palette_merges(const Palette *palette) {
    uint32_t merged = 0;
    for (uint32_t i = 0; i < palette->colour_count; i++) {
        merged += is_merged(&palette->colours[i]);
    }
    return merged;
}

static const PaletteColour *find_colour(const Palette *palette, Colour colour) {
    return bsearch(&colour, palette->colours, palette->colour_count, sizeof(PaletteColour),
                   compare_colours);
}

bool palette_is_merged(const Palette *palette, Colour colour) {
    return is_merged(find_colour(palette, colour));
}

uint8_t palette_index(const Palette *palette, Colour colour) {
    return find_colour(palette, colour)->index;
}
