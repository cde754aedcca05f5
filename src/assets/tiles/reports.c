// Tells the author what did not fit: which colours are drawn as others and where, and which
// characters are too many.

#include "src/assets/tiles/palette.h"

// ---- Merged colours ----

enum {
    MAX_LISTED_MERGES = 6,
};

typedef struct {
    Arena *arena;
    const RoomPalette *palette;
    TileResult *result;
    Table pairs;
    ColourHistogram *colours;
    uint32_t character_count;
} MergeFinder;

// Converts a merge's cell to Tiled's coordinates in the map that the author made. In a map
// assembled from a world's maps, a cell between the parts is a copy of the world's border cell, and
// is reported as the corner of the first part.
static ColourMerge locate_in_source(ColourMerge merge) {
    const MapPart *parts = merge.map->parts.items;
    ColourMerge found = parts ? (ColourMerge){merge.from, merge.to, parts[0].map, 0, 0} : merge;
    for (const MapPart *part = parts; part && part < parts + merge.map->parts.count; part++) {
        if ((uint32_t)(merge.x - part->shown.x) < (uint32_t)part->shown.width &&
            (uint32_t)(merge.y - part->shown.y) < (uint32_t)part->shown.height) {
            found = (ColourMerge){merge.from, merge.to, part->map, merge.x - part->whole.x,
                                  merge.y - part->whole.y};
        }
    }
    found.x += found.map->origin_x;
    found.y += found.map->origin_y;
    return found;
}

static void find_in_character(MergeFinder *finder, const Tilemap *tilemap, uint32_t number,
                              PaletteRange range) {
    const Map *map = tilemap->room->map;
    const TileCharacter *character = tilemap_character(tilemap, number);
    const uint16_t *entries = finder->palette->entries;
    bool is_changed = false;
    for (uint32_t i = 0; i < character->frame_count * CHARACTER_PIXELS; i++) {
        const uint16_t from = character->pixels[i] % HARDWARE_COLOUR_VALUES;
        const uint16_t to =
            character->pixels[i] ? entries[nearest_palette_entry(entries, range, from)] : 0;
        const uint16_t pair[] = {from, to};
        is_changed |= from != to;
        if (from != to && table_intern(finder->arena, &finder->pairs, pair, sizeof pair).is_new) {
            const CharacterUsage first = tilemap->uses.items[number];
            const ColourMerge merge =
                locate_in_source((ColourMerge){from, to, map, (int32_t)(first.x / map->tile_width),
                                               (int32_t)(first.y / map->tile_height)});
            LIST_PUSH(finder->arena, &finder->result->merges, merge);
            histogram_add(finder->colours, (WeightedColour){from, 1}, finder->arena);
        }
    }
    finder->character_count += is_changed;
}

static const char *list_merges(const TileResult *result, Arena *arena) {
    const ColourMerge *merges = result->merges.items;
    const char *text = "";
    for (uint32_t i = 0; i < result->merges.count && i < MAX_LISTED_MERGES; i++) {
        const bool is_elsewhere = merges[i].map != merges[0].map;
        text = arena_format(arena, "%s%s#%06x as #%06x in cell %d,%d%s%s", text, i ? "; " : "",
                            colour_from_hardware(merges[i].from),
                            colour_from_hardware(merges[i].to), merges[i].x, merges[i].y,
                            is_elsewhere ? " of " : "", is_elsewhere ? merges[i].map->name : "");
    }
    return result->merges.count > MAX_LISTED_MERGES ? arena_format(arena, "%s; and more", text)
                                                    : text;
}

void report_merges(Tilemap *const *tilemaps, uint32_t count, const RoomPalette *palette,
                   Diagnostics *diagnostics, TileResult *result) {
    Arena *arena = diagnostics->arena;
    MergeFinder finder = {arena, palette, result, .colours = ARENA_NEW(arena, ColourHistogram, 1)};
    const uint8_t *row = palette->rows;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < tilemap_character_count(tilemaps[i]); j++) {
            find_in_character(&finder, tilemaps[i], j, palette->ranges[*row++]);
        }
    }
    const uint32_t merged = finder.colours->weighted.count;
    const char *message = arena_format(
        arena, "%u of %u colours %s merged with the nearest, in %u 8x8 character%s: %s", merged,
        palette->colour_count, merged == 1 ? "is" : "are", finder.character_count,
        finder.character_count == 1 ? "" : "s", list_merges(result, arena));
    const char *cause =
        palette->bits_per_pixel == 8
            ? arena_format(arena, "the palette has room for %u", palette->ranges[0].count)
            : "there are too many characters for 8 bits, and at 4 bits each has one row of 15 "
              "colours";
    const FilePlace place = {result->merges.items[0].map->place.file, WHOLE_FILE};
    diagnostics_in_file(diagnostics, SEVERITY_WARNING, place, message, cause);
}

// ---- Too many characters ----
//
// The commonest characters are the ones worth keeping, so the picture marks the rarest. They are
// shown bright and boxed in red, on a dimmed map.

enum {
    MAX_PICTURE_SIDE = 4096,
    MARK_COLOUR = 0xFF2020,
};

// Marks the characters beyond the `max` commonest. The blank character 0 is always kept.
static bool *find_excess(const Tilemap *tilemap, uint32_t max) {
    const uint32_t count = tilemap_character_count(tilemap);
    SortKey *ranks = ARENA_NEW(tilemap->arena, SortKey, count);
    bool *is_excess = ARENA_NEW(tilemap->arena, bool, count);
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] = (SortKey){i ? -(int64_t)tilemap->uses.items[i].count : INT64_MIN, i};
    }
    sort_by_key(ranks, count);
    for (uint32_t i = max; i < count; i++) {
        is_excess[ranks[i].index] = true;
    }
    return is_excess;
}

static uint32_t entry_at(const Tilemap *tilemap, const BgLayer *bg_layer, uint32_t x, uint32_t y) {
    const uint32_t metatile =
        bg_layer->slots[y / tilemap->slot_height * tilemap->columns + x / tilemap->slot_width];
    if (metatile == NO_METATILE) {
        return 0;
    }
    const uint32_t *entries = table_key(&tilemap->metatiles, metatile);
    return entries[y % tilemap->slot_height / CHARACTER_SIDE *
                       (tilemap->slot_width / CHARACTER_SIDE) +
                   x % tilemap->slot_width / CHARACTER_SIDE];
}

static void draw_character(const Tilemap *tilemap, const bool *is_excess, uint32_t x, uint32_t y,
                           uint32_t *corner, uint32_t stride) {
    uint32_t colours[CHARACTER_PIXELS] = {0};
    bool is_marked = false;
    for (uint32_t i = 0; i < tilemap->bg_layers.count; i++) {
        const uint32_t entry = entry_at(tilemap, &tilemap->bg_layers.items[i], x, y);
        const uint16_t *pixels = tilemap_character(tilemap, entry >> ENTRY_FLIP_BITS)->pixels;
        is_marked |= is_excess[entry >> ENTRY_FLIP_BITS];
        for (uint32_t j = 0; j < CHARACTER_PIXELS; j++) {
            const uint32_t pixel =
                pixels[flipped_index(entry, j % CHARACTER_SIDE, j / CHARACTER_SIDE)];
            colours[j] = pixel ? colour_from_hardware(pixel) : colours[j];
        }
    }
    for (uint32_t j = 0; j < CHARACTER_PIXELS; j++) {
        const bool is_edge = j % CHARACTER_SIDE % (CHARACTER_SIDE - 1) == 0 ||
                             j / CHARACTER_SIDE % (CHARACTER_SIDE - 1) == 0;
        const uint32_t colour = !is_marked ? colours[j] >> 1 & 0x7F7F7F
                                : is_edge  ? MARK_COLOUR
                                           : colours[j];
        corner[j / CHARACTER_SIDE * stride + j % CHARACTER_SIDE] = 0xFF000000 | colour;
    }
}

// If the map is too large for one picture, this picks the part that contains `focus`, along one
// axis.
static uint32_t window_start(uint32_t focus, uint32_t whole) {
    const uint32_t last = whole - min_u32(whole, MAX_PICTURE_SIDE);
    return min_u32(focus / MAX_PICTURE_SIDE * MAX_PICTURE_SIDE, last);
}

Image draw_overflow_picture(const Tilemap *tilemap, uint32_t max) {
    const bool *is_excess = find_excess(tilemap, max);
    uint32_t first = 0;
    while (!is_excess[first]) {
        first++;
    }
    const uint32_t width = tilemap->columns * tilemap->slot_width;
    const uint32_t height = tilemap->rows * tilemap->slot_height;
    const uint32_t left = window_start(tilemap->uses.items[first].x, width);
    const uint32_t top = window_start(tilemap->uses.items[first].y, height);
    const Image image = image_new(tilemap->arena, min_u32(width, MAX_PICTURE_SIDE),
                                  min_u32(height, MAX_PICTURE_SIDE));
    for (uint32_t y = 0; y < image.height; y += CHARACTER_SIDE) {
        for (uint32_t x = 0; x < image.width; x += CHARACTER_SIDE) {
            draw_character(tilemap, is_excess, left + x, top + y, image_row(&image, y) + x,
                           image.width);
        }
    }
    return image;
}
