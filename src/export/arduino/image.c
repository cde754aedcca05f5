// The image is written in the order of ArduinoContents, after the world's own data.
#include "src/export/arduino/image.h"

#include <string.h>

#include "format/art.h"
#include "format/world.h"
#include "runtime/draw/world_pictures.h"
#include "runtime/world/walker.h"
#include "src/base/hash.h"
#include "src/export/arduino/obstacles.h"
#include "src/export/arduino/pages.h"
#include "src/export/arduino/refusal.h"
#include "src/export/arduino/tiles.h"

enum {
    MOST_PIXELS = PACK_MAX_SPRITE_SIZE * PACK_MAX_SPRITE_SIZE,
    POSE_COUNT = WORLD_DIRECTIONS * WALKER_POSES,
};

typedef struct {
    const Game *game;
    const Pack *pack;
    const PackWorld *world;
    Arena *arena;
    Buffer *image;
    TileMaker *maker;
    ArduinoContents contents;
} Writer;

// Returns its number among the covers.
static uint16_t add_cover(const Writer *writer, Table *covers, ArduinoCover cover) {
    return (uint16_t)table_intern(writer->arena, covers, &cover, sizeof cover).number;
}

static void add_picture(const Writer *writer, Table *covers, uint32_t picture) {
    uint8_t pixels[MOST_PIXELS];
    uint8_t over[MOST_PIXELS];
    world_picture_draw(writer->pack, writer->world, picture, pixels, over);
    for (uint32_t i = 0; i < writer->maker->size * writer->maker->size; i++) {
        pixels[i] = over[i] ? over[i] : pixels[i];
    }
    ArduinoTile tile = arduino_make_tile(writer->maker, pixels, false);
    tile.cover = add_cover(writer, covers, arduino_make_cover(writer->maker, over));
    buffer_append(writer->image, &tile, sizeof tile, 1);
}

static void add_hero(const Writer *writer, uint16_t *poses) {
    Table sprites = {0};
    const size_t area = writer->maker->size * writer->maker->size;
    for (uint32_t i = 0; i < POSE_COUNT; i++) {
        uint8_t pixels[MOST_PIXELS];
        world_hero_draw(writer->pack, writer->world, i / WALKER_POSES, i % WALKER_POSES, pixels);
        const Interned sprite = table_intern(writer->arena, &sprites, pixels, area);
        if (sprite.is_new) {
            const ArduinoTile tile = arduino_make_tile(writer->maker, pixels, true);
            buffer_append(writer->image, &tile, sizeof tile, 1);
        }
        poses[i] = (uint16_t)(writer->world->pictures.count + sprite.number);
    }
}

static void add_art(Writer *writer) {
    Table covers = {0};
    uint16_t poses[POSE_COUNT];
    add_cover(writer, &covers, (ArduinoCover){{0}});
    writer->contents.tiles = buffer_reserve(writer->image, 0, _Alignof(ArduinoTile));
    for (uint32_t i = 0; i < writer->world->pictures.count; i++) {
        add_picture(writer, &covers, i);
    }
    add_hero(writer, poses);
    writer->contents.covers = (ArduinoAddress)writer->image->size;
    for (uint32_t i = 0; i < covers.entries.count; i++) {
        buffer_append(writer->image, table_key(&covers, i), sizeof(ArduinoCover), 1);
    }
    writer->contents.poses = buffer_append(writer->image, poses, sizeof poses, 1);
}

static void add_signs(Writer *writer, PageSetter *setter) {
    const uint32_t end = writer->world->first_sign + writer->world->sign_count;
    ArduinoAddress *messages = ARENA_NEW(writer->arena, ArduinoAddress, end);
    for (uint32_t i = writer->world->first_sign; i < end; i++) {
        messages[i] = (ArduinoAddress)writer->image->size;
        arduino_set_message(setter, i, true);
    }
    writer->contents.messages = buffer_append(writer->image, messages, end * sizeof *messages, 1);
}

// The messages that come before the world in LEVELS, unless the game boots straight into it.
static void add_opening(Writer *writer, PageSetter *setter) {
    const Stage *stage = writer->game->stages;
    if (!stage->is_message || writer->pack->start_level > 0) {
        return;
    }
    writer->contents.opening = (ArduinoAddress)writer->image->size;
    for (; stage->is_message; stage++) {
        arduino_set_message(setter, stage->index, !stage[1].is_message);
    }
}

// The messages that follow the world in LEVELS, with the music of the first.
static void add_ending(Writer *writer, PageSetter *setter) {
    const Stage *last = &writer->game->stages[writer->game->stage_count - 1];
    const Stage *stage = last;
    while (stage->is_message) {
        stage--;
    }
    writer->contents.ending = (ArduinoAddress)writer->image->size;
    writer->contents.ending_song = (uint16_t)(stage < last ? stage + 1 : stage)->music;
    while (++stage <= last) {
        arduino_set_message(setter, stage->index, false);
    }
    arduino_set_closing_page(setter);
}

static void add_text(Writer *writer) {
    PageSetter setter = {.arena = writer->arena, .pack = writer->pack, .image = writer->image};
    add_signs(writer, &setter);
    add_opening(writer, &setter);
    add_ending(writer, &setter);
    writer->contents.glyphs = arduino_add_glyphs(&setter);
    writer->contents.paper = arduino_narrow(writer->maker->palette[PACK_COLOUR_BACKGROUND]);
    writer->contents.ink = arduino_narrow(writer->maker->palette[PACK_COLOUR_TEXT]);
}

// Games with no title cannot be told apart by name, so their save counts only in the same world.
static uint32_t name_for_saves(const Pack *pack, const PackWorld *world) {
    const uint8_t *data = pack_at(pack, world->data.at);
    uint32_t name = pack->game_id;
    for (uint32_t i = 0; pack_text(pack)->is_untitled && i < world->data.count; i++) {
        name = hash_number(name, data[i]);
    }
    return name;
}

static const char *describe_excess(const Writer *writer, size_t text_bytes) {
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
    const char *refusal = arduino_refusal(game, pack, arena);
    if (refusal) {
        return refusal;
    }
    const PackWorld *world = pack_at(pack, pack_level(pack, 0)->world);
    Writer writer = {game,
                     pack,
                     world,
                     arena,
                     image,
                     ARENA_NEW(arena, TileMaker, 1),
                     {.game_id = name_for_saves(pack, world)}};
    writer.maker->arena = arena;
    writer.maker->palette = pack_at(pack, pack_art(pack)->palette.at);
    writer.maker->size = pack_art_mode(pack, 0)->sprite_size;
    buffer_reserve(image, sizeof writer.contents, 1);
    buffer_append(image, pack_at(pack, writer.world->data.at), writer.world->data.count, 1);
    arduino_mark_obstacles(pack, writer.world, buffer_at(image, sizeof writer.contents));
    add_art(&writer);
    const size_t before_text = image->size;
    add_text(&writer);
    memcpy(image->bytes, &writer.contents, sizeof writer.contents);
    if (writer.maker->merged_count > 0) {
        diagnostics_warn(diagnostics,
                         arena_format(arena,
                                      "on the Arduino a cell has %d colours at most, so like "
                                      "colours were merged in %u of them",
                                      ARDUINO_TILE_COLOURS, writer.maker->merged_count));
    }
    return image->size > ARDUINO_SRAM_BYTES ? describe_excess(&writer, image->size - before_text)
                                            : NULL;
}
