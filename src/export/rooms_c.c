// Each room is some static arrays and one exported TeselaRoom. The static names have no '_' and the
// exported ones always do, so no map's name can make them clash.
#include <ctype.h>
#include <string.h>

#include "src/base/table.h"
#include "src/export/c_text.h"
#include "src/export/rooms.h"

extern const uint8_t room_types[];
extern const size_t room_types_size;

enum {
    WORDS_A_LINE = 8,
    NUMBERS_A_LINE = 16,
    MOST_CELLS_A_LINE = 512, // C compilers need not take more than 4,095 characters
};

typedef struct {
    Arena *arena;
    Buffer *out;
    const Room *room;
    const PackScenery *scenery;
    uint32_t number;
} Writer;

static const void *at(const Writer *writer, PackOffset offset) {
    return pack_at(room_base(writer->room), offset);
}

static const char *own(const Writer *writer, const char *name) {
    return arena_format(writer->arena, "room%u%s", writer->number, name);
}

static const char *own_or_null(const Writer *writer, const char *name, uint32_t count) {
    return count ? own(writer, name) : "0";
}

static uint32_t colour_count(const Room *room) {
    return (room->result.colour_count + 1) / 2 * 2;
}

static void write_characters(const Writer *writer, const char *name, PackOffset start,
                             uint32_t count) {
    const uint32_t words = count * pack_character_bytes(writer->scenery) / 4;
    c_hex_array(writer->out, name, (CNumbers){at(writer, start), words, 4, WORDS_A_LINE});
}

static void write_merges(const Writer *writer) {
    for (uint32_t i = 0; i < writer->room->result.merges.count; i++) {
        const Merge merge = writer->room->result.merges.items[i];
        c_print(writer->out, "// #%06x is drawn as #%06x, first in cell %d,%d\n",
                colour_from_hardware(merge.from), colour_from_hardware(merge.to), merge.x, merge.y);
    }
}

static void write_art(const Writer *writer) {
    const PackScenery *scenery = writer->scenery;
    const Room *room = writer->room;
    const uint32_t entries = (uint32_t)scenery->metatile_columns * scenery->metatile_rows;
    write_merges(writer);
    c_hex_array(writer->out, own(writer, "Palette"),
                (CNumbers){room->result.palette, colour_count(room), 2, NUMBERS_A_LINE});
    write_characters(writer, own(writer, "Characters"), scenery->characters.at,
                     scenery->characters.count);
    c_hex_array(writer->out, own(writer, "Metatiles"),
                (CNumbers){at(writer, scenery->metatiles.at), scenery->metatiles.count * entries, 2,
                           entries > 1 ? entries : NUMBERS_A_LINE});
}

static void write_layers(const Writer *writer) {
    const PackScenery *scenery = writer->scenery;
    const PackSceneryLayer *layers = at(writer, scenery->layers.at);
    const uint32_t columns = scenery->columns;
    for (uint32_t i = 0; i < scenery->layers.count; i++) {
        c_decimal_array(writer->out, own(writer, arena_format(writer->arena, "Layer%u", i)),
                        (CNumbers){at(writer, layers[i].metatiles), columns * scenery->rows, 2,
                                   columns < MOST_CELLS_A_LINE ? columns : MOST_CELLS_A_LINE});
    }
    c_print(writer->out, "static const TeselaLayer %s[] = {\n", own(writer, "Layers"));
    for (uint32_t i = 0; i < scenery->layers.count; i++) {
        c_print(writer->out, "    {");
        c_string(writer->out, writer->room->tiles.layer_names[i]);
        c_print(writer->out, ", %s%u, %u},\n", own(writer, "Layer"), i, layers[i].is_over);
    }
    c_print(writer->out, "};\n\n");
}

static void write_frames(const Writer *writer, const PackSceneryAnimation *animation,
                         const char *name) {
    const PackSceneryFrame *frames = at(writer, animation->frames.at);
    for (uint32_t i = 0; i < animation->frames.count; i++) {
        write_characters(writer, arena_format(writer->arena, "%sFrame%u", name, i),
                         frames[i].characters, animation->character_count);
    }
    c_print(writer->out, "static const TeselaFrame %s[] = {\n", name);
    for (uint32_t i = 0; i < animation->frames.count; i++) {
        c_print(writer->out, "    {%u, %sFrame%u},\n", frames[i].end_ms, name, i);
    }
    c_print(writer->out, "};\n\n");
}

static void write_animations(const Writer *writer) {
    const PackSceneryAnimation *animations = at(writer, writer->scenery->animations.at);
    const uint32_t count = writer->scenery->animations.count;
    const char *stem = own(writer, "Animation");
    if (!count) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        write_frames(writer, &animations[i], arena_format(writer->arena, "%s%u", stem, i));
    }
    c_print(writer->out, "static const TeselaAnimation %ss[] = {\n", stem);
    for (uint32_t i = 0; i < count; i++) {
        c_print(writer->out, "    {%u, %u, %u, %s%u},\n", animations[i].first_character,
                animations[i].character_count, animations[i].frames.count, stem, i);
    }
    c_print(writer->out, "};\n\n");
}

static void write_object(Buffer *out, const MapObject *object) {
    const Box box = object->box;
    c_print(out, "    {");
    c_string(out, object->name);
    c_print(out, ", ");
    c_string(out, object->class_name);
    c_print(out, ", %d, %d, %d, %d},\n", box.x, box.y, box.width, box.height);
}

// Hidden ones too: triggers and exits are often hidden in the editor. Returns their number.
static uint32_t write_objects(const Writer *writer) {
    const Map *map = writer->room->tiles.map;
    uint32_t count = 0;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const MapLayer *layer = &map->layers.items[i];
        for (uint32_t j = 0; j < layer->objects.count; j++) {
            if (!count++) {
                c_print(writer->out, "static const TeselaObject %s[] = {\n",
                        own(writer, "Objects"));
            }
            write_object(writer->out, &layer->objects.items[j]);
        }
    }
    c_print(writer->out, "%s", count ? "};\n\n" : "");
    return count;
}

static void write_solid(const Writer *writer) {
    const Map *map = writer->room->tiles.map;
    const uint32_t size = (map->width * map->height + 7) / 8;
    uint8_t *bits = ARENA_NEW(writer->arena, uint8_t, size);
    for (uint32_t i = 0; i < map->width * map->height; i++) {
        bits[i / 8] |= (uint8_t)(writer->room->solid[i] << i % 8);
    }
    c_hex_array(writer->out, own(writer, "Solid"), (CNumbers){bits, size, 1, NUMBERS_A_LINE});
}

static void write_record(const Writer *writer, const char *name, uint32_t object_count) {
    const PackScenery *scenery = writer->scenery;
    const Map *map = writer->room->tiles.map;
    Buffer *out = writer->out;
    c_print(out, "const TeselaRoom %s = {\n    .name = ", name);
    c_string(out, map->name);
    c_print(out, ",\n    .width = %u,\n    .height = %u,\n", map->width * map->tile_width,
            map->height * map->tile_height);
    c_print(out, "    .columns = %u,\n    .rows = %u,\n", scenery->columns, scenery->rows);
    c_print(out, "    .metatile_columns = %u,\n    .metatile_rows = %u,\n",
            scenery->metatile_columns, scenery->metatile_rows);
    c_print(out, "    .bits_per_pixel = %u,\n    .layer_count = %u,\n", scenery->bits_per_pixel,
            scenery->layers.count);
    c_print(out, "    .colour_count = %u,\n    .character_count = %u,\n",
            colour_count(writer->room), scenery->characters.count);
    c_print(out, "    .metatile_count = %u,\n    .animation_count = %u,\n    .object_count = %u,\n",
            scenery->metatiles.count, scenery->animations.count, object_count);
    c_print(out, "    .palette = %s,\n    .characters = %s,\n", own(writer, "Palette"),
            own(writer, "Characters"));
    c_print(out, "    .metatiles = %s,\n    .layers = %s,\n", own(writer, "Metatiles"),
            own(writer, "Layers"));
    c_print(out, "    .animations = %s,\n    .objects = %s,\n    .solid = %s,\n",
            own_or_null(writer, "Animations", scenery->animations.count),
            own_or_null(writer, "Objects", object_count), own(writer, "Solid"));
    c_print(out, "    .tile_width = %u,\n    .tile_height = %u,\n};\n\n", map->tile_width,
            map->tile_height);
}

static void write_room(const Writer *writer, const char *name) {
    write_art(writer);
    write_layers(writer);
    write_animations(writer);
    const uint32_t object_count = write_objects(writer);
    write_solid(writer);
    write_record(writer, name, object_count);
}

// A name that is taken gets a number.
static const char *claim_name(Arena *arena, Table *taken, const char *prefix, const char *wish) {
    const char *first = arena_format(arena, "%s_%s", prefix, *wish ? wish : "room");
    const char *name = first;
    for (uint32_t i = 2; !table_intern(arena, taken, name, strlen(name)).is_new; i++) {
        name = arena_format(arena, "%s_%u", first, i);
    }
    return name;
}

static char *in_capitals(Arena *arena, const char *text) {
    char *capitals = arena_string(arena, text, strlen(text));
    for (char *letter = capitals; *letter; letter++) {
        *letter = (char)toupper((uint8_t)*letter);
    }
    return capitals;
}

static void write_header(Buffer *out, const char *capitals, const char *const *names,
                         uint32_t count, const char *list) {
    c_print(out, ROOMS_BANNER "#pragma once\n\n%.*s\n", (int)room_types_size, room_types);
    c_print(out, "#define %s_COUNT %u\n\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n", capitals,
            count);
    for (uint32_t i = 0; i < count; i++) {
        c_print(out, "extern const TeselaRoom %s;\n", names[i]);
    }
    c_print(out, "extern const TeselaRoom *const %s[%s_COUNT];\n\n#ifdef __cplusplus\n}\n#endif\n",
            list, capitals);
}

void rooms_write_c(const Room *rooms, uint32_t count, const char *stem, Buffer *header,
                   Buffer *source) {
    Arena arena = {0};
    Table taken = {0};
    const char *cleaned = c_name(&arena, stem);
    const char *prefix = arena_format(&arena, "%s%s", isalpha(*cleaned) ? "" : "rooms", cleaned);
    const char *capitals = in_capitals(&arena, prefix);
    const char *list = claim_name(&arena, &taken, prefix, "list");
    claim_name(&arena, &taken, capitals, "COUNT");
    const char **names = ARENA_NEW(&arena, const char *, count);
    c_print(source, ROOMS_BANNER "#include \"%s.h\"\n\n", stem);
    for (uint32_t i = 0; i < count; i++) {
        names[i] = claim_name(&arena, &taken, prefix, c_name(&arena, rooms[i].tiles.map->name));
        write_room(&(Writer){&arena, source, &rooms[i], room_scenery(&rooms[i]), i}, names[i]);
    }
    c_print(source, "const TeselaRoom *const %s[%s_COUNT] = {\n", list, capitals);
    for (uint32_t i = 0; i < count; i++) {
        c_print(source, "    &%s,\n", names[i]);
    }
    c_print(source, "};\n");
    write_header(header, capitals, names, count, list);
    arena_free(&arena);
}
