// A tile is made in three steps: the picture is scaled, its colours are reduced to the 16 that a
// tile can have, and each colour gets an index. A small picture is enlarged by repeating pixels,
// and a large one is shrunk by averaging them.
#include "src/export/arduino/tiles.h"

#include <string.h>

#include "src/assets/tiles/palette.h"

enum {
    CELL_PIXELS = ARDUINO_CELL_SIZE * ARDUINO_CELL_SIZE,
    CHANNELS = 3,
    LEVEL_STEP = 0x11,
    TRANSPARENT = ARDUINO_COLOURS, // in place of a colour
};

uint16_t arduino_colour_from_rgb(uint32_t colour) {
    uint32_t result = 0;
    for (uint32_t i = 0; i < CHANNELS; i++) {
        result |= ((colour >> 8 * i & 0xFF) + LEVEL_STEP / 2) / LEVEL_STEP << 4 * i;
    }
    return (uint16_t)result;
}

uint32_t arduino_colour_to_rgb(uint16_t colour) {
    return ((colour & 0xF00U) << 8 | (colour & 0xF0U) << 4 | (colour & 0xFU)) * LEVEL_STEP;
}

// Returns the first of the picture's columns, or rows, that make up one of the tile's.
static uint32_t source_pixel(const TileEncoder *encoder, uint32_t pixel) {
    return pixel * encoder->size / ARDUINO_CELL_SIZE;
}

static uint16_t sample_pixel(const TileEncoder *encoder, const uint8_t *pixels,
                             bool has_transparency, uint32_t position) {
    const uint32_t column = position % ARDUINO_CELL_SIZE;
    const uint32_t row = position / ARDUINO_CELL_SIZE;
    uint32_t sums[CHANNELS] = {0};
    uint32_t total = 0;
    uint32_t opaque = 0;
    uint32_t y = source_pixel(encoder, row);
    do {
        uint32_t x = source_pixel(encoder, column);
        do {
            const uint8_t pixel = pixels[y * encoder->size + x];
            const bool is_opaque = pixel || !has_transparency;
            total++;
            opaque += is_opaque;
            for (uint32_t i = 0; i < CHANNELS && is_opaque; i++) {
                sums[i] += encoder->palette[pixel] >> 8 * i & 0xFF;
            }
        } while (++x < source_pixel(encoder, column + 1));
    } while (++y < source_pixel(encoder, row + 1));
    return opaque == 0 || 2 * opaque < total
               ? TRANSPARENT
               : arduino_colour_from_rgb(sums[2] / opaque << 16 | sums[1] / opaque << 8 |
                                         sums[0] / opaque);
}

// Colours are reduced and matched as the GBA's, which have 5 bits a channel and red lowest.
static uint16_t to_gba_colour(uint16_t colour) {
    return (uint16_t)((colour >> 8) << 1 | (colour >> 4 & 0xF) << 6 | (colour & 0xF) << 11);
}

static uint16_t from_gba_colour(uint32_t shade) {
    return (uint16_t)((shade >> 1 & 0xF) << 8 | (shade >> 6 & 0xF) << 4 | shade >> 11);
}

void arduino_match_colours(const uint32_t *palette, uint32_t count, uint8_t *indexes) {
    uint16_t shades[UINT8_MAX + 1];
    for (uint32_t i = 0; i < count; i++) {
        shades[i] = to_gba_colour(arduino_colour_from_rgb(palette[i]));
    }
    for (uint32_t colour = 0; colour < ARDUINO_COLOURS; colour++) {
        indexes[colour] = (uint8_t)nearest_palette_entry(shades, (PaletteRange){0, count},
                                                         to_gba_colour((uint16_t)colour));
    }
}

static void count_shade(WeightedColours *shades, uint16_t shade) {
    uint32_t i = 0;
    while (i < shades->count && shades->items[i].colour != shade) {
        i++;
    }
    shades->count += i == shades->count;
    shades->items[i] = (WeightedColour){shade, shades->items[i].weight + 1};
}

static void limit_colours(TileEncoder *encoder, uint16_t *colours, uint32_t max_colours) {
    WeightedColours shades = {(WeightedColour[CELL_PIXELS]){{0}}, 0, CELL_PIXELS};
    for (uint32_t i = 0; i < CELL_PIXELS; i++) {
        if (colours[i] != TRANSPARENT) {
            count_shade(&shades, to_gba_colour(colours[i]));
        }
    }
    if (shades.count <= max_colours) {
        return;
    }
    uint16_t kept[ARDUINO_TILE_COLOURS];
    const PaletteRange range = {0, quantize_colours(&shades, max_colours, kept, encoder->arena)};
    for (uint32_t i = 0; i < CELL_PIXELS; i++) {
        if (colours[i] != TRANSPARENT) {
            colours[i] = from_gba_colour(
                kept[nearest_palette_entry(kept, range, to_gba_colour(colours[i]))]);
        }
    }
    encoder->merged_count++;
}

// Returns ARDUINO_TILE_COLOURS if the colour is not in the palette.
static uint8_t index_of(const uint16_t *tile_palette, uint16_t colour) {
    uint8_t index = 0;
    while (index < ARDUINO_TILE_COLOURS && tile_palette[index] != colour) {
        index++;
    }
    return index;
}

// Each colour takes its preferred index if that is free. The rest take any free index, which is
// marked by UINT16_MAX.
static void assign_indexes(TileEncoder *encoder, const uint16_t *colours, uint16_t *tile_palette) {
    for (uint32_t i = 0; i < CELL_PIXELS; i++) {
        const uint8_t preferred =
            colours[i] == TRANSPARENT ? 0 : encoder->preferred_indexes[colours[i]];
        if (preferred && tile_palette[preferred - 1] == UINT16_MAX) {
            tile_palette[preferred - 1] = colours[i];
        }
    }
    for (uint32_t i = 0; i < CELL_PIXELS; i++) {
        if (index_of(tile_palette, colours[i]) == ARDUINO_TILE_COLOURS) {
            const uint8_t index = index_of(tile_palette, UINT16_MAX);
            uint8_t *preferred = &encoder->preferred_indexes[colours[i]];
            tile_palette[index] = colours[i];
            *preferred = *preferred ? *preferred : index + 1;
        }
    }
}

// Unused indexes keep the colours of the previous tile, which also helps compression.
ArduinoTile arduino_make_tile(TileEncoder *encoder, const uint8_t *pixels, bool is_sprite) {
    uint16_t colours[CELL_PIXELS];
    for (uint32_t i = 0; i < CELL_PIXELS; i++) {
        colours[i] = sample_pixel(encoder, pixels, is_sprite, i);
    }
    limit_colours(encoder, colours, ARDUINO_TILE_COLOURS - (uint32_t)is_sprite);
    uint16_t tile_palette[ARDUINO_TILE_COLOURS];
    memset(tile_palette, UINT8_MAX, sizeof tile_palette);
    tile_palette[0] = is_sprite ? TRANSPARENT : UINT16_MAX;
    assign_indexes(encoder, colours, tile_palette);

    ArduinoTile *tile = &encoder->last;
    for (uint32_t i = 0; i < ARDUINO_TILE_COLOURS; i++) {
        if (tile_palette[i] < TRANSPARENT) {
            tile->red_green[i] = (uint8_t)(tile_palette[i] >> 4);
            tile->green_blue[i] = (uint8_t)tile_palette[i];
        }
    }
    for (uint32_t i = 0; i < CELL_PIXELS; i += 2) {
        tile->pixels[i / 2] = (uint8_t)(index_of(tile_palette, colours[i]) |
                                        index_of(tile_palette, colours[i + 1]) << 4);
    }
    return *tile;
}

ArduinoCoverMask arduino_make_cover(const TileEncoder *encoder, const uint8_t *pixels) {
    ArduinoCoverMask cover = {{0}};
    for (uint32_t i = 0; i < CELL_PIXELS; i++) {
        const uint32_t is_opaque = sample_pixel(encoder, pixels, true, i) != TRANSPARENT;
        cover.rows[i / ARDUINO_CELL_SIZE] |= (uint16_t)(is_opaque << i % ARDUINO_CELL_SIZE);
    }
    return cover;
}
