// The SRAM image holds all that the firmware needs to play a world: an ArduinoContents, the world's
// own data, and then the parts in the order in which ArduinoContents lists them. Everything is laid
// out here, even the lines of text, so that the firmware has only to copy pixels.
#include <string.h>

#include "format/art.h"
#include "format/text.h"
#include "format/world.h"
#include "runtime/base/integers.h"
#include "runtime/draw/text.h"
#include "runtime/draw/world_pictures.h"
#include "runtime/world/hero.h"
#include "runtime/world/lookup.h"
#include "src/base/hash.h"
#include "src/base/table.h"
#include "src/export/arduino/arduino.h"
#include "src/export/arduino/tiles.h"

enum {
    MAX_SPRITE_PIXELS = PACK_MAX_SPRITE_SIZE * PACK_MAX_SPRITE_SIZE,
    POSE_COUNT = WORLD_DIRECTIONS * HERO_POSE_COUNT,
    BOX_TOP = (ARDUINO_HEIGHT + ARDUINO_CELL_SIZE) / 2 + 2, // just below the hero
    TEXT_TOP = BOX_TOP + ARDUINO_PAGE_BORDER + 3,
    TEXT_HEIGHT = ARDUINO_ARROW_Y - TEXT_TOP,
    LEADING = 1,
    CLOSING_GAP = 8,
};

typedef struct {
    const Game *game;
    const Pack *pack;
    const PackWorld *world;
    Arena *arena;
    Buffer *image;
    TileEncoder *encoder;
    Table glyphs; // the keys are the pack's uint32_t numbers of the glyphs in use
    ArduinoContents contents;
} ImageWriter;

// ---- Games that the Arduino cannot run, whatever their size ----

static bool has_world(const Pack *pack) {
    bool found = false;
    for (uint32_t i = 0; i < pack->levels.count; i++) {
        found |= pack_world(pack, i) != NULL;
    }
    return found;
}

// Returns null if the game is one world with no rules, and otherwise says what to change.
static const char *unsupported_game_error(const Game *game, const Pack *pack, Arena *arena) {
    if (!has_world(pack)) {
        return "the Arduino plays only worlds, and this game has none. Give it a line 'world FILE' "
               "in LEVELS, or build a Tiled map or world";
    }
    if (game->level_count > 1) {
        return arena_format(arena,
                            "the Arduino plays one world and no other level, and this game has %u "
                            "levels. Remove all but the world",
                            game->level_count);
    }
    if (game->early.group_count + game->late.group_count > 0) {
        return "the Arduino runs no rules, as its 2 KB of RAM cannot hold a board, and this game "
               "has some. Empty the RULES section";
    }
    if (game->win_condition_count > 0) {
        return "the Arduino checks no win conditions, and this game has some. Empty the "
               "WINCONDITIONS section, and give a map an object of class 'goal'";
    }
    if (game->levels[0].quiz) {
        return "the Arduino asks no questions, and this game has a quiz. Remove it";
    }
    if (game->has_move_limits) {
        return "the Arduino counts no moves, and this game limits them. Remove 'move_limit'";
    }
    return NULL;
}

// ---- Solid cells ----
// On the consoles the engine keeps the hero out of a cell that has an object of his layer. The
// Arduino has no engine, but with no rules nothing moves, so such a cell is simply marked as solid.

static bool blocks_hero(const Pack *pack, const PackHero *hero, uint32_t object) {
    bool found = false;
    for (uint32_t i = 0; i < PACK_HERO_OBJECTS && hero->objects[i] != PACK_NONE; i++) {
        found |= pack_object(pack, hero->objects[i])->layer == pack_object(pack, object)->layer;
    }
    return found;
}

// Only the cell's picture is kept, because a solid cell that still referred to its door would be
// taken for a sign.
static void mark_plane(const PackLevel *level, const uint8_t *plane, uint16_t *cells) {
    for (uint32_t i = 0; i < (uint32_t)level->width * level->height; i++) {
        const WorldPlace place = {.x = (int16_t)(i % level->width),
                                  .y = (int16_t)(i / level->width)};
        if (pack_plane_holds(level, plane, place) && !(cells[i] & WORLD_CELL_SOLID)) {
            cells[i] = (uint16_t)((cells[i] & WORLD_CELL_PICTURE) | WORLD_CELL_SOLID);
        }
    }
}

// `data` is a copy of the world's data, with the same alignment.
static void mark_solid_objects(const Pack *pack, const PackWorld *world, uint8_t *data) {
    for (uint16_t i = 0; i < world->maps.count; i++) {
        const PackLevel *level = pack_level(pack, pack_world_map(pack, world, i)->level);
        const WorldMap map = world_map(data, i);
        uint16_t *cells = (uint16_t *)(void *)(data + world_neighbour(data, &map, 0).cells);
        for (uint32_t object = 0; object < pack->objects.count; object++) {
            if (blocks_hero(pack, &world->hero, object)) {
                mark_plane(level, pack_level_plane(pack, level, object), cells);
            }
        }
    }
}

// ---- Tiles ----

// Returns the cover's index. Equal covers are stored once.
static uint16_t add_cover(const ImageWriter *writer, Table *covers, ArduinoCoverMask cover) {
    return (uint16_t)table_intern(writer->arena, covers, &cover, sizeof cover).number;
}

static void add_picture(const ImageWriter *writer, Table *covers, uint32_t picture) {
    uint8_t pixels[MAX_SPRITE_PIXELS];
    uint8_t over[MAX_SPRITE_PIXELS];
    world_picture_draw(writer->pack, writer->world, picture, pixels, over);
    for (uint32_t i = 0; i < writer->encoder->size * writer->encoder->size; i++) {
        pixels[i] = over[i] ? over[i] : pixels[i];
    }
    ArduinoTile tile = arduino_make_tile(writer->encoder, pixels, false);
    tile.cover = add_cover(writer, covers, arduino_make_cover(writer->encoder, over));
    buffer_append(writer->image, &tile, sizeof tile, 1);
}

static void add_hero(const ImageWriter *writer, uint16_t *poses) {
    Table sprites = {0};
    const size_t area = writer->encoder->size * writer->encoder->size;
    for (uint32_t i = 0; i < POSE_COUNT; i++) {
        uint8_t pixels[MAX_SPRITE_PIXELS];
        world_hero_draw(writer->pack, writer->world, i / HERO_POSE_COUNT, i % HERO_POSE_COUNT,
                        pixels);
        const Interned sprite = table_intern(writer->arena, &sprites, pixels, area);
        if (sprite.is_new) {
            const ArduinoTile tile = arduino_make_tile(writer->encoder, pixels, true);
            buffer_append(writer->image, &tile, sizeof tile, 1);
        }
        poses[i] = (uint16_t)(writer->world->pictures.count + sprite.number);
    }
}

static void add_art(ImageWriter *writer) {
    Table covers = {0};
    uint16_t poses[POSE_COUNT];
    add_cover(writer, &covers, (ArduinoCoverMask){{0}});
    writer->contents.tiles = buffer_reserve(writer->image, 0, _Alignof(ArduinoTile));
    for (uint32_t i = 0; i < writer->world->pictures.count; i++) {
        add_picture(writer, &covers, i);
    }
    add_hero(writer, poses);
    writer->contents.covers = (ArduinoAddress)writer->image->size;
    for (uint32_t i = 0; i < covers.entries.count; i++) {
        buffer_append(writer->image, table_key(&covers, i), sizeof(ArduinoCoverMask), 1);
    }
    writer->contents.poses = buffer_append(writer->image, poses, sizeof poses, 1);
}

// ---- Text ----

static uint8_t line_height(const PackString *string) {
    return (uint8_t)min_i32(string->ascent + string->descent + LEADING, ARDUINO_MAX_LINE_HEIGHT);
}

// A line is cut at 255 letters. Any more could only be combining marks on top of one another.
static void add_line(ImageWriter *writer, const PackString *string, PackList letters, int32_t x,
                     int32_t y) {
    const uint8_t height = line_height(string);
    const uint32_t descent = min_u32(string->descent, height / 2U);
    const ArduinoLine line = {(uint8_t)x, (uint8_t)y, height, (uint8_t)(height - LEADING - descent),
                              (uint8_t)min_u32(letters.count, UINT8_MAX)};
    buffer_append(writer->image, &line, sizeof line, 1);
    const PackLetter *letter = pack_at(writer->pack, letters.at);
    for (uint32_t i = 0; i < line.letter_count; i++) {
        const uint32_t glyph = letter[i] & PACK_LETTER_GLYPH;
        const uint16_t number =
            (uint16_t)table_intern(writer->arena, &writer->glyphs, &glyph, sizeof glyph).number;
        buffer_append(writer->image, &number, sizeof number, 1);
    }
}

// A message is one page or more, in a box at the foot of the screen.
static void add_message(ImageWriter *writer, uint32_t message, bool is_last) {
    const PackString *string = pack_message(writer->pack, message);
    const int32_t pitch = line_height(string);
    PackList rest = string->letters;
    do {
        ArduinoPage page = {.top = BOX_TOP};
        const uint32_t offset = buffer_reserve(writer->image, sizeof page, 1);
        for (; rest.count > 0 && (page.line_count + 1) * pitch <= TEXT_HEIGHT; page.line_count++) {
            const TextLine line = text_take_line(writer->pack, &rest, ARDUINO_TEXT_WIDTH);
            add_line(writer, string, line.letters, 0, TEXT_TOP + page.line_count * pitch);
        }
        page.is_last = is_last && rest.count == 0;
        memcpy(buffer_at(writer->image, offset), &page, sizeof page);
    } while (rest.count > 0);
}

static void add_centred_line(ImageWriter *writer, const PackString *string, int32_t y) {
    const int32_t width = text_width(writer->pack, string->letters);
    add_line(writer, string, string->letters, (ARDUINO_TEXT_WIDTH - width) / 2, y);
}

// This page takes the whole screen, and is always the last.
static void add_closing_page(ImageWriter *writer) {
    const PackString *end = pack_label(writer->pack, LABEL_THE_END);
    buffer_append(writer->image, &(ArduinoPage){0, 2, true}, sizeof(ArduinoPage), 1);
    add_centred_line(writer, end, ARDUINO_HEIGHT / 2 - line_height(end));
    add_centred_line(writer, pack_label(writer->pack, LABEL_THANKS),
                     ARDUINO_HEIGHT / 2 + CLOSING_GAP);
}

// Appends the glyphs that the pages have used, and returns the address of their table.
static ArduinoAddress add_glyphs(const ImageWriter *writer) {
    const uint32_t count = writer->glyphs.entries.count;
    ArduinoGlyph *glyphs = ARENA_NEW(writer->arena, ArduinoGlyph, count);
    for (uint32_t i = 0; i < count; i++) {
        const PackGlyph *glyph =
            &text_glyphs(writer->pack)[*(const uint32_t *)table_key(&writer->glyphs, i)];
        const ArduinoAddress rows = buffer_append(writer->image, pack_at(writer->pack, glyph->rows),
                                                  glyph->height * sizeof(uint32_t), 1);
        glyphs[i] = (ArduinoGlyph){rows, (int8_t)glyph->left, (int8_t)glyph->top, glyph->height,
                                   (uint8_t)glyph->advance};
    }
    return buffer_append(writer->image, glyphs, count * sizeof *glyphs, 1);
}

static void add_signs(ImageWriter *writer) {
    const uint32_t end = writer->world->first_sign + writer->world->sign_count;
    ArduinoAddress *messages = ARENA_NEW(writer->arena, ArduinoAddress, end);
    for (uint32_t i = writer->world->first_sign; i < end; i++) {
        messages[i] = (ArduinoAddress)writer->image->size;
        add_message(writer, i, true);
    }
    writer->contents.messages = buffer_append(writer->image, messages, end * sizeof *messages, 1);
}

// The messages that come before the world in LEVELS, unless the game boots straight into it.
static void add_opening(ImageWriter *writer) {
    const Stage *stage = writer->game->stages;
    if (!stage->is_message || writer->pack->start_level > 0) {
        return;
    }
    writer->contents.opening = (ArduinoAddress)writer->image->size;
    for (; stage->is_message; stage++) {
        add_message(writer, stage->index, !stage[1].is_message);
    }
}

// The messages that follow the world in LEVELS, with the music of the first.
static void add_ending(ImageWriter *writer) {
    const Stage *last = &writer->game->stages[writer->game->stage_count - 1];
    const Stage *stage = last;
    while (stage->is_message) {
        stage--;
    }
    writer->contents.ending = (ArduinoAddress)writer->image->size;
    writer->contents.ending_song = (uint16_t)(stage < last ? stage + 1 : stage)->music;
    while (++stage <= last) {
        add_message(writer, stage->index, false);
    }
    add_closing_page(writer);
}

// ---- The whole image ----

// Games with no title cannot be told apart by name, so only the same world takes their save without
// asking.
static uint32_t save_id(const Pack *pack, const PackWorld *world) {
    const uint8_t *data = pack_at(pack, world->data.at);
    uint32_t id = pack->game_id;
    for (uint32_t i = 0; pack_text(pack)->is_untitled && i < world->data.count; i++) {
        id = hash_number(id, data[i]);
    }
    return id;
}

// This tells apart games that still have the title and the author that `tesela new` gave them. A
// world's fingerprint is a hash of its file's name.
static uint16_t world_name_hash(const Pack *pack) {
    const uint16_t hash = (uint16_t)(pack_level(pack, 0)->fingerprint % UINT16_MAX + 1);
    return pack_text(pack)->is_untitled ? 0 : hash;
}

static const char *describe_overflow(const ImageWriter *writer, size_t text_bytes) {
    const size_t size = writer->image->size;
    const size_t map_bytes = writer->world->data.count;
    return arena_format(writer->arena,
                        "the world needs %zu bytes of the Arduino's SRAM, %zu more than there is: "
                        "%zu for its %u different cells, %zu for its maps and %zu for its text. "
                        "Use fewer different tiles or overlays of them, or smaller maps",
                        size, size - ARDUINO_SRAM_BYTES, size - map_bytes - text_bytes,
                        writer->world->pictures.count, map_bytes, text_bytes);
}

const char *arduino_write_image(const Game *game, const Pack *pack, Diagnostics *diagnostics,
                                Buffer *image) {
    Arena *arena = diagnostics->arena;
    const char *error = unsupported_game_error(game, pack, arena);
    if (error) {
        return error;
    }
    const PackWorld *world = pack_at(pack, pack_level(pack, 0)->world);
    TileEncoder encoder = {.arena = arena,
                           .palette = pack_at(pack, pack_art(pack)->palette.at),
                           .size = pack_art_mode(pack, 0)->sprite_size};
    ImageWriter writer = {game, pack, world, arena, image, .encoder = &encoder};
    writer.contents.game_id = save_id(pack, world);
    writer.contents.world_name_hash = world_name_hash(pack);
    buffer_reserve(image, sizeof writer.contents, 1);
    buffer_append(image, pack_at(pack, writer.world->data.at), writer.world->data.count, 1);
    mark_solid_objects(pack, writer.world, buffer_at(image, sizeof writer.contents));
    add_art(&writer);
    const size_t before_text = image->size;
    add_signs(&writer);
    add_opening(&writer);
    add_ending(&writer);
    writer.contents.glyphs = add_glyphs(&writer);
    writer.contents.paper = arduino_colour_from_rgb(encoder.palette[PACK_COLOUR_BACKGROUND]);
    writer.contents.ink = arduino_colour_from_rgb(encoder.palette[PACK_COLOUR_TEXT]);
    memcpy(image->bytes, &writer.contents, sizeof writer.contents);
    if (image->size > ARDUINO_SRAM_BYTES) {
        return describe_overflow(&writer, image->size - before_text);
    }
    if (encoder.merged_count > 0) {
        diagnostics_warn(diagnostics,
                         arena_format(arena,
                                      "on the Arduino a cell has %d colours at most, so like "
                                      "colours were merged in %u of them",
                                      ARDUINO_TILE_COLOURS, encoder.merged_count));
    }
    return NULL;
}
