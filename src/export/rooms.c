// `tesela tiles` in three steps: a map is converted to characters and metatiles, those are written
// as C, and a preview is drawn from them.
#include "src/export/rooms.h"

#include <ctype.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/draw/scenery.h"
#include "src/assets/tiled/read.h"
#include "src/base/table.h"
#include "src/export/png.h"

extern const uint8_t room_types[];
extern const size_t room_types_size;

enum {
    WORDS_PER_LINE = 8,
    NUMBERS_PER_LINE = 16,
    MAX_CELLS_PER_LINE = 512, // C compilers need not take more than 4,095 characters
    MAX_NUMBER_BYTES = 11,    // with its comma
    STRIP_PIXELS = 1024,      // pixels drawn at a time
    MAX_PREVIEW_SIDE = 1000000,
};

// ---- Conversion ----

// Characters may take all of the GBA's background memory, except for a 2 KB screen for each layer.
static const TileBudget BUDGET = {
    .max_layers = HARDWARE_LAYERS,
    .prefers_separate_layers = true,
    .character_bytes = {64 << 10, 62 << 10, 60 << 10, 58 << 10, 56 << 10},
    .first_colour = 1,
};

bool room_convert(const Map *map, Room *room, Diagnostics *diagnostics) {
    room->tiles = (TileRoom){.map = map, .background = map->background & 0xFFFFFF};
    if (!tiles_convert(&room->tiles, 1, BUDGET, diagnostics, &room->bytes, &room->result)) {
        return false;
    }
    if (!room_scenery(room)->layers.count) {
        diagnostics_in_file(diagnostics, SEVERITY_ERROR, map->place,
                            "the map has no tiles on a visible tile layer",
                            "to draw an object layer or an image layer, give it the bool property "
                            "'scenery', set to true");
        return false;
    }
    room->result.palette[0] = colour_to_hardware(map->background);
    room->solid = map_solid_cells(map, diagnostics->arena);
    return true;
}

// ---- C literals ----
// What an author typed reaches the C only as an escaped string or a cleaned name. A large map has a
// million numbers, so those are written without printf.

typedef struct {
    const void *items;
    uint32_t count;
    uint32_t item_bytes; // 1, 2 or 4
    uint32_t per_line;
    bool is_decimal; // otherwise hexadecimal
} CNumbers;

// Writes a string literal. A question mark is escaped because it could start a trigraph.
static void c_string(Buffer *out, const char *text) {
    buffer_print(out, "\"");
    for (; *text; text++) {
        const uint8_t byte = (uint8_t)*text;
        if (byte < ' ' || byte > '~') {
            buffer_print(out, "\\%03o", byte);
        } else {
            buffer_print(out, "%s%c", strchr("\"\\?", byte) ? "\\" : "", byte);
        }
    }
    buffer_print(out, "\"");
}

static char *write_hex(char *end, uint32_t number, uint32_t bytes) {
    *end++ = '0';
    *end++ = 'x';
    for (uint32_t digit = 2 * bytes; digit--;) {
        *end++ = "0123456789ABCDEF"[number >> 4 * digit & 0xF];
    }
    return end;
}

static char *write_decimal(char *end, uint32_t number) {
    end = number >= 10 ? write_decimal(end, number / 10) : end;
    *end = (char)('0' + number % 10);
    return end + 1;
}

static uint32_t item_at(CNumbers numbers, uint32_t index) {
    switch (numbers.item_bytes) {
    case 1:
        return ((const uint8_t *)numbers.items)[index];
    case 2:
        return ((const uint16_t *)numbers.items)[index];
    default:
        return ((const uint32_t *)numbers.items)[index];
    }
}

// The array is aligned so that it can be copied by words. It must have at least one item.
static void write_array(Buffer *out, const char *name, CNumbers numbers) {
    buffer_print(out, "static const uint%u_t %s[%u] __attribute__((aligned(4))) = {",
                 numbers.item_bytes * 8, name, numbers.count);
    for (uint32_t first = 0; first < numbers.count; first += numbers.per_line) {
        buffer_print(out, "\n    ");
        const uint32_t start = buffer_reserve(out, (size_t)numbers.per_line * MAX_NUMBER_BYTES, 1);
        char *end = buffer_at(out, start);
        for (uint32_t i = first; i < first + numbers.per_line && i < numbers.count; i++) {
            const uint32_t item = item_at(numbers, i);
            end = numbers.is_decimal ? write_decimal(end, item)
                                     : write_hex(end, item, numbers.item_bytes);
            *end++ = ',';
        }
        out->size = (size_t)(end - (char *)out->bytes);
    }
    buffer_print(out, "\n};\n\n");
}

// Keeps ASCII letters and digits, with one '_' for each run of anything else between them. The
// result may be empty.
static char *c_name(Arena *arena, const char *text) {
    char *name = arena_alloc(arena, strlen(text) + 1);
    char *end = name;
    for (bool has_gap = false; *text; text++) {
        const bool is_kept = (uint8_t)*text < 0x80 && isalnum((uint8_t)*text);
        if (is_kept && has_gap && end > name) {
            *end++ = '_';
        }
        if (is_kept) {
            *end++ = *text;
        }
        has_gap = !is_kept;
    }
    return name;
}

// ---- Rooms as C ----
// Each room is some static arrays and one exported TeselaRoom. The static names have no '_' and the
// exported ones always do, so no map's name can make them clash.

typedef struct {
    Arena *arena;
    Buffer *out;
    const Room *room;
    const PackScenery *scenery;
    uint32_t number;
} Writer;

static const void *room_data(const Writer *writer, PackOffset offset) {
    return pack_at(room_base(writer->room), offset);
}

static const char *array_name(const Writer *writer, const char *name) {
    return arena_format(writer->arena, "room%u%s", writer->number, name);
}

static const char *array_name_or_null(const Writer *writer, const char *name, uint32_t count) {
    return count ? array_name(writer, name) : "0";
}

static uint32_t colour_count(const Room *room) {
    return (room->result.colour_count + 1) / 2 * 2;
}

static void write_characters(const Writer *writer, const char *name, PackOffset start,
                             uint32_t count) {
    const uint32_t words = count * pack_character_bytes(writer->scenery) / 4;
    write_array(writer->out, name,
                (CNumbers){room_data(writer, start), words, 4, WORDS_PER_LINE, false});
}

static void write_art(const Writer *writer) {
    const PackScenery *scenery = writer->scenery;
    const Room *room = writer->room;
    const uint32_t entries = (uint32_t)scenery->metatile_columns * scenery->metatile_rows;
    for (uint32_t i = 0; i < room->result.merges.count; i++) {
        const ColourMerge merge = room->result.merges.items[i];
        buffer_print(writer->out, "// #%06x is drawn as #%06x, first in cell %d,%d\n",
                     colour_from_hardware(merge.from), colour_from_hardware(merge.to), merge.x,
                     merge.y);
    }
    write_array(writer->out, array_name(writer, "Palette"),
                (CNumbers){room->result.palette, colour_count(room), 2, NUMBERS_PER_LINE, false});
    write_characters(writer, array_name(writer, "Characters"), scenery->characters.at,
                     scenery->characters.count);
    write_array(writer->out, array_name(writer, "Metatiles"),
                (CNumbers){room_data(writer, scenery->metatiles.at),
                           scenery->metatiles.count * entries, 2,
                           entries > 1 ? entries : NUMBERS_PER_LINE, false});
}

static void write_layers(const Writer *writer) {
    const PackScenery *scenery = writer->scenery;
    const PackSceneryLayer *layers = room_data(writer, scenery->layers.at);
    const uint32_t columns = scenery->columns;
    for (uint32_t i = 0; i < scenery->layers.count; i++) {
        write_array(writer->out, array_name(writer, arena_format(writer->arena, "Layer%u", i)),
                    (CNumbers){room_data(writer, layers[i].metatiles), columns * scenery->rows, 2,
                               min_u32(columns, MAX_CELLS_PER_LINE), true});
    }
    buffer_print(writer->out, "static const TeselaLayer %s[] = {\n", array_name(writer, "Layers"));
    for (uint32_t i = 0; i < scenery->layers.count; i++) {
        buffer_print(writer->out, "    {");
        c_string(writer->out, writer->room->tiles.layer_names[i]);
        buffer_print(writer->out, ", %s%u, %u},\n", array_name(writer, "Layer"), i,
                     layers[i].is_over);
    }
    buffer_print(writer->out, "};\n\n");
}

static void write_frames(const Writer *writer, const PackSceneryAnimation *animation,
                         const char *name) {
    const PackSceneryFrame *frames = room_data(writer, animation->frames.at);
    for (uint32_t i = 0; i < animation->frames.count; i++) {
        write_characters(writer, arena_format(writer->arena, "%sFrame%u", name, i),
                         frames[i].characters, animation->character_count);
    }
    buffer_print(writer->out, "static const TeselaFrame %s[] = {\n", name);
    for (uint32_t i = 0; i < animation->frames.count; i++) {
        buffer_print(writer->out, "    {%u, %sFrame%u},\n", frames[i].end_ms, name, i);
    }
    buffer_print(writer->out, "};\n\n");
}

static void write_animations(const Writer *writer) {
    const PackSceneryAnimation *animations = room_data(writer, writer->scenery->animations.at);
    const uint32_t count = writer->scenery->animations.count;
    const char *stem = array_name(writer, "Animation");
    if (!count) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        write_frames(writer, &animations[i], arena_format(writer->arena, "%s%u", stem, i));
    }
    buffer_print(writer->out, "static const TeselaAnimation %ss[] = {\n", stem);
    for (uint32_t i = 0; i < count; i++) {
        buffer_print(writer->out, "    {%u, %u, %u, %s%u},\n", animations[i].first_character,
                     animations[i].character_count, animations[i].frames.count, stem, i);
    }
    buffer_print(writer->out, "};\n\n");
}

static void write_object(Buffer *out, const MapObject *object) {
    const Box box = object->box;
    buffer_print(out, "    {");
    c_string(out, object->name);
    buffer_print(out, ", ");
    c_string(out, object->class_name);
    buffer_print(out, ", %d, %d, %d, %d},\n", box.x, box.y, box.width, box.height);
}

// Returns how many there are. Hidden objects are included, as triggers and exits are often hidden
// in the editor.
static uint32_t write_objects(const Writer *writer) {
    const Map *map = writer->room->tiles.map;
    uint32_t count = 0;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const MapLayer *layer = &map->layers.items[i];
        for (uint32_t j = 0; j < layer->objects.count; j++) {
            if (!count++) {
                buffer_print(writer->out, "static const TeselaObject %s[] = {\n",
                             array_name(writer, "Objects"));
            }
            write_object(writer->out, &layer->objects.items[j]);
        }
    }
    buffer_print(writer->out, "%s", count ? "};\n\n" : "");
    return count;
}

static void write_solid(const Writer *writer) {
    const Map *map = writer->room->tiles.map;
    const uint32_t size = (map->width * map->height + 7) / 8;
    uint8_t *bits = ARENA_NEW(writer->arena, uint8_t, size);
    for (uint32_t i = 0; i < map->width * map->height; i++) {
        bits[i / 8] |= (uint8_t)(writer->room->solid[i] << i % 8);
    }
    write_array(writer->out, array_name(writer, "Solid"),
                (CNumbers){bits, size, 1, NUMBERS_PER_LINE, false});
}

static void write_room(const Writer *writer, const char *name) {
    write_art(writer);
    write_layers(writer);
    write_animations(writer);
    const uint32_t object_count = write_objects(writer);
    write_solid(writer);

    const PackScenery *scenery = writer->scenery;
    const Map *map = writer->room->tiles.map;
    Buffer *out = writer->out;
    buffer_print(out, "const TeselaRoom %s = {\n    .name = ", name);
    c_string(out, map->name);
    buffer_print(out, ",\n    .width = %u,\n    .height = %u,\n", map->width * map->tile_width,
                 map->height * map->tile_height);
    buffer_print(out, "    .columns = %u,\n    .rows = %u,\n", scenery->columns, scenery->rows);
    buffer_print(out, "    .metatile_columns = %u,\n    .metatile_rows = %u,\n",
                 scenery->metatile_columns, scenery->metatile_rows);
    buffer_print(out, "    .bits_per_pixel = %u,\n    .layer_count = %u,\n",
                 scenery->bits_per_pixel, scenery->layers.count);
    buffer_print(out, "    .colour_count = %u,\n    .character_count = %u,\n",
                 colour_count(writer->room), scenery->characters.count);
    buffer_print(out,
                 "    .metatile_count = %u,\n    .animation_count = %u,\n    .object_count = %u,\n",
                 scenery->metatiles.count, scenery->animations.count, object_count);
    buffer_print(out, "    .palette = %s,\n    .characters = %s,\n", array_name(writer, "Palette"),
                 array_name(writer, "Characters"));
    buffer_print(out, "    .metatiles = %s,\n    .layers = %s,\n", array_name(writer, "Metatiles"),
                 array_name(writer, "Layers"));
    buffer_print(out, "    .animations = %s,\n    .objects = %s,\n    .solid = %s,\n",
                 array_name_or_null(writer, "Animations", scenery->animations.count),
                 array_name_or_null(writer, "Objects", object_count), array_name(writer, "Solid"));
    buffer_print(out, "    .tile_width = %u,\n    .tile_height = %u,\n};\n\n", map->tile_width,
                 map->tile_height);
}

// A name that is taken gets a number.
static const char *unique_name(Arena *arena, Table *taken, const char *prefix, const char *wanted) {
    const char *first = arena_format(arena, "%s_%s", prefix, *wanted ? wanted : "room");
    const char *name = first;
    for (uint32_t i = 2; !table_intern(arena, taken, name, strlen(name)).is_new; i++) {
        name = arena_format(arena, "%s_%u", first, i);
    }
    return name;
}

static char *upper_case(Arena *arena, const char *text) {
    char *upper_prefix = arena_string(arena, text, strlen(text));
    for (char *letter = upper_prefix; *letter; letter++) {
        *letter = (char)toupper((uint8_t)*letter);
    }
    return upper_prefix;
}

static void write_header(Buffer *out, const char *upper_prefix, const char *const *names,
                         uint32_t count, const char *list) {
    buffer_print(out, ROOMS_BANNER "#pragma once\n\n%.*s\n", (int)room_types_size, room_types);
    buffer_print(out, "#define %s_COUNT %u\n\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n",
                 upper_prefix, count);
    for (uint32_t i = 0; i < count; i++) {
        buffer_print(out, "extern const TeselaRoom %s;\n", names[i]);
    }
    buffer_print(out,
                 "extern const TeselaRoom *const %s[%s_COUNT];\n\n#ifdef __cplusplus\n}\n#endif\n",
                 list, upper_prefix);
}

void rooms_write_c(const Room *rooms, uint32_t count, const char *stem, Buffer *header,
                   Buffer *source) {
    Arena arena = {0};
    Table taken = {0};
    const char *cleaned = c_name(&arena, stem);
    const char *prefix = arena_format(&arena, "%s%s", isalpha(*cleaned) ? "" : "rooms", cleaned);
    const char *upper_prefix = upper_case(&arena, prefix);
    const char *list = unique_name(&arena, &taken, prefix, "list");
    unique_name(&arena, &taken, upper_prefix, "COUNT");
    const char **names = ARENA_NEW(&arena, const char *, count);
    buffer_print(source, ROOMS_BANNER "#include \"%s.h\"\n\n", stem);
    for (uint32_t i = 0; i < count; i++) {
        names[i] = unique_name(&arena, &taken, prefix, c_name(&arena, rooms[i].tiles.map->name));
        write_room(&(Writer){&arena, source, &rooms[i], room_scenery(&rooms[i]), i}, names[i]);
    }
    buffer_print(source, "const TeselaRoom *const %s[%s_COUNT] = {\n", list, upper_prefix);
    for (uint32_t i = 0; i < count; i++) {
        buffer_print(source, "    &%s,\n", names[i]);
    }
    buffer_print(source, "};\n");
    write_header(header, upper_prefix, names, count, list);
    arena_free(&arena);
}

// ---- The preview ----
// It is drawn from the same characters, metatiles and layers as the C, by the renderer that draws
// them in games. It never looks at the map's tiles.

static uint32_t width_of(const Room *room) {
    return (uint32_t)room->tiles.map->picture.width;
}

static uint32_t height_of(const Room *room) {
    return (uint32_t)room->tiles.map->picture.height;
}

static void paint_strip(const Room *room, const SceneryWindow *window, uint32_t *pixels) {
    uint16_t pairs[STRIP_PIXELS / 2] = {0};
    const Canvas canvas = {pairs, STRIP_PIXELS, 1};
    scenery_draw(room_base(room), room_scenery(room), false, window, canvas);
    scenery_draw(room_base(room), room_scenery(room), true, window, canvas);
    for (uint32_t x = 0; x < window->width; x++) {
        const uint32_t index = (uint32_t)pairs[x / 2] >> x % 2 * 8 & 0xFF;
        pixels[x] = index ? 0xFF000000 | colour_from_hardware(room->result.palette[index]) : 0;
    }
}

static void paint_row(const void *rooms, uint32_t y, uint32_t *row) {
    const Room *room = rooms;
    for (; y >= height_of(room); room++) {
        y -= height_of(room);
    }
    // The picture's margins, outside the room, stay clear.
    const Map *map = room->tiles.map;
    const Box picture = map->picture;
    const int32_t line = picture.y + (int32_t)y;
    if (line < 0 || line >= (int32_t)(map->height * map->tile_height)) {
        return;
    }
    const int32_t end = min_i32(picture.x + picture.width, (int32_t)(map->width * map->tile_width));
    for (int32_t x = max_i32(picture.x, 0); x < end; x += STRIP_PIXELS) {
        const SceneryWindow window = {(uint32_t)x, (uint32_t)line,
                                      .width = (uint32_t)min_i32(end - x, STRIP_PIXELS),
                                      .height = 1, .scale = 1};
        paint_strip(room, &window, row + (x - picture.x));
    }
}

bool rooms_write_preview(const Room *rooms, uint32_t count, Buffer *out) {
    uint64_t width = 0;
    uint64_t height = 0;
    for (uint32_t i = 0; i < count; i++) {
        width = width_of(&rooms[i]) > width ? width_of(&rooms[i]) : width;
        height += height_of(&rooms[i]);
    }
    return width <= MAX_PREVIEW_SIDE && height <= MAX_PREVIEW_SIDE &&
           width * height <= MAX_PREVIEW_PIXELS &&
           png_encode_rows((uint32_t)width, (uint32_t)height, paint_row, rooms, out);
}
