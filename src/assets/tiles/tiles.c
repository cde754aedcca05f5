// Runs the conversion. A room can be converted with its layers flattened, or kept separate.
// Flattening multiplies the characters and their colours, while separate layers use more of the
// hardware's backgrounds. The budget says which layout to try first. The other is used if the first
// has too many characters or merges more colours.
#include <string.h>

#include "src/assets/tiles/palette.h"

enum {
    LAYOUT_COUNT = 2,
    MAX_COUNTED_CHARACTERS = 1 << 16,
    MAX_METATILES = UINT16_MAX,
};

typedef struct {
    BgLayers bg_layers[LAYOUT_COUNT];
    Tilemap *tilemaps[LAYOUT_COUNT]; // null until needed
} RoomLayouts;

typedef struct {
    TileRoom *rooms;
    uint32_t count;
    TileBudget budget;
    Diagnostics *diagnostics;
    Arena *arena;
    RoomLayouts *layouts; // by room
} Converter;

static uint32_t max_characters(const Converter *converter, const BgLayers *bg_layers) {
    const uint32_t count =
        converter->budget.character_bytes[bg_layers->count] / (CHARACTER_PIXELS / 2);
    return min_u32(count, PACK_ENTRY_CHARACTER + 1);
}

static void report(const Converter *converter, Severity severity, const Map *map,
                   const char *message, const char *fix) {
    const FilePlace place = {map->place.file, WHOLE_FILE};
    diagnostics_in_file(converter->diagnostics, severity, place, message, fix);
}

static const TileImageError *image_error_of(const TileRoom *room, uint32_t cell) {
    const TileImageError *image_error = &room->map->tiles.items[cell & CELL_TILE].image_error;
    return image_error->message && room_shows(room, cell) ? image_error : NULL;
}

// Reports a tile that the layer draws but that has no picture, and then returns false.
static bool check_layer(const Converter *converter, const TileRoom *room, const MapLayer *layer) {
    const TileImageError *image_error = NULL;
    for (uint32_t i = 0; layer->cells && i < room->map->width * room->map->height && !image_error;
         i++) {
        image_error = image_error_of(room, layer->cells[i]);
    }
    bool has_warned = false;
    for (uint32_t i = 0; i < layer->objects.count && !image_error; i++) {
        const MapObject *object = &layer->objects.items[i];
        const bool is_shown = room_shows_object(room, layer, object);
        image_error = is_shown ? image_error_of(room, object->cell) : NULL;
        if (is_shown && object->is_rotated && !has_warned) {
            has_warned = true;
            diagnostics_in_file(converter->diagnostics, SEVERITY_WARNING, object->place,
                                "rotated tile objects are drawn upright", NULL);
        }
    }
    if (image_error) {
        diagnostics_in_file(converter->diagnostics, SEVERITY_ERROR, image_error->place,
                            image_error->message, image_error->fix);
    }
    return !image_error;
}

static bool plan_room(const Converter *converter, const TileRoom *room, RoomLayouts *layouts) {
    const TileBudget budget = converter->budget;
    layouts->bg_layers[budget.prefers_separate_layers] = plan_bg_layers(room, 0, converter->arena);
    layouts->bg_layers[!budget.prefers_separate_layers] =
        plan_bg_layers(room, budget.max_layers, converter->arena);
    const BgLayers *bg_layers = &layouts->bg_layers[0];
    for (uint32_t i = 0; i < bg_layers->count; i++) {
        for (uint32_t j = 0; j < bg_layers->items[i].layers.count; j++) {
            if (!check_layer(converter, room, bg_layers->items[i].layers.items[j])) {
                return false;
            }
        }
    }
    return true;
}

// Returns null if the room does not fit in that layout.
static Tilemap *try_layout(const Converter *converter, uint32_t room, uint32_t layout) {
    RoomLayouts *layouts = &converter->layouts[room];
    layout = layouts->bg_layers[0].count == layouts->bg_layers[1].count ? 0 : layout;
    if (!layouts->tilemaps[layout]) {
        layouts->tilemaps[layout] =
            tilemap_build(&converter->rooms[room], layouts->bg_layers[layout],
                          max_characters(converter, &layouts->bg_layers[layout]), converter->arena);
    }
    Tilemap *tilemap = layouts->tilemaps[layout];
    return tilemap->state || tilemap->metatiles.entries.count > MAX_METATILES ? NULL : tilemap;
}

static void report_room_too_large(const Converter *converter, uint32_t index, TileResult *result) {
    const TileRoom *room = &converter->rooms[index];
    const BgLayers separate =
        converter->layouts[index].bg_layers[!converter->budget.prefers_separate_layers];
    const Tilemap *tilemap =
        tilemap_build(room, separate, MAX_COUNTED_CHARACTERS, converter->arena);
    const uint32_t max = max_characters(converter, &separate);
    const uint32_t count = tilemap_character_count(tilemap);
    if (count <= max) {
        report(converter, SEVERITY_ERROR, room->map,
               tilemap->state
                   ? "the map is too large, or has too many overlapping tiles, to convert"
                   : "the map has more than 65,535 different cells",
               "split it into smaller maps");
        return;
    }
    report(
        converter, SEVERITY_ERROR, room->map,
        arena_format(converter->arena,
                     "too many characters: the map needs %s%u different ones of 8x8 pixels, and "
                     "there is room for %u, so %u must go",
                     tilemap->state ? "at least " : "", count, max, count - max),
        "use fewer different tiles, or turn fewer of them a quarter turn; mirrored ones are free");
    result->overflow_picture = draw_overflow_picture(tilemap, max);
}

// Builds each room in the given layout if it fits, and otherwise in the other. Returns null after
// an error.
static Tilemap **build_tilemaps(const Converter *converter, uint32_t layout, TileResult *result) {
    Tilemap **tilemaps = ARENA_NEW(converter->arena, Tilemap *, converter->count);
    for (uint32_t i = 0; i < converter->count; i++) {
        tilemaps[i] = try_layout(converter, i, layout);
        tilemaps[i] = tilemaps[i] ? tilemaps[i] : try_layout(converter, i, !layout);
        if (!tilemaps[i]) {
            if (!converter->budget.is_trial) {
                report_room_too_large(converter, i, result);
            }
            return NULL;
        }
    }
    return tilemaps;
}

static void write_rooms(const Converter *converter, Tilemap *const *tilemaps,
                        const RoomPalette *palette, Buffer *out) {
    const uint8_t *rows = palette->rows;
    for (uint32_t i = 0; i < converter->count; i++) {
        TileRoom *room = &converter->rooms[i];
        room->scenery = encode_room(tilemaps[i], palette, rows, out);
        rows += tilemap_character_count(tilemaps[i]);
        for (uint32_t j = 0; j < tilemaps[i]->bg_layers.count; j++) {
            const BgLayer *bg_layer = &tilemaps[i]->bg_layers.items[j];
            const char *name = "";
            for (uint32_t k = 0; k < bg_layer->layers.count; k++) {
                name = arena_format(converter->arena, "%.400s%s%.200s", name, k ? "+" : "",
                                    bg_layer->layers.items[k]->name);
            }
            room->layer_names[j] = name;
        }
        if (tilemaps[i]->has_uneven_loop) {
            report(converter, SEVERITY_WARNING, room->map,
                   "some animations jump as they loop, because they need more than 256 frames",
                   "give animated tiles that lie on each other the same length");
        }
    }
}

bool tiles_convert(TileRoom *rooms, uint32_t count, TileBudget budget, Diagnostics *diagnostics,
                   Buffer *out, TileResult *result) {
    Arena *arena = diagnostics->arena;
    const Converter converter = {rooms,       count, budget,
                                 diagnostics, arena, ARENA_NEW(arena, RoomLayouts, count)};
    *result = (TileResult){0};
    bool is_ok = true;
    for (uint32_t i = 0; i < count && is_ok; i++) {
        is_ok = plan_room(&converter, &rooms[i], &converter.layouts[i]);
    }
    Tilemap **tilemaps = is_ok ? build_tilemaps(&converter, 0, result) : NULL;
    if (!tilemaps) {
        return false;
    }
    RoomPalette palette = choose_palette(tilemaps, count, budget, arena);
    Tilemap **others = palette.error ? build_tilemaps(&converter, 1, result) : tilemaps;
    if (others && memcmp(others, tilemaps, count * sizeof(Tilemap *)) != 0) {
        const RoomPalette other = choose_palette(others, count, budget, arena);
        tilemaps = other.error < palette.error ? others : tilemaps;
        palette = other.error < palette.error ? other : palette;
    }
    if (palette.error) {
        report_merges(tilemaps, count, &palette, diagnostics, result);
    }
    result->colour_count = budget.first_colour;
    for (uint32_t i = 0; i < ROW_COUNT; i++) {
        const PaletteRange range = palette.ranges[i];
        memcpy(&result->palette[range.first], &palette.entries[range.first],
               range.count * sizeof *result->palette);
        result->colour_count = range.count ? range.first + range.count : result->colour_count;
    }
    write_rooms(&converter, tilemaps, &palette, out);
    return true;
}
