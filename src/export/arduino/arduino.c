// The card has two files, which format/arduino.h and format/arduino_songs.h describe. WORLD.DAT is
// the SRAM image of image.c, compressed here for the slow I2C link. The songs come from songs.c.
#include "src/export/arduino/arduino.h"

#include <string.h>

#include "format/arduino.h"
#include "format/arduino_card.h"
#include "format/art.h"
#include "format/scenery.h"
#include "format/text.h"
#include "format/world.h"

enum {
    MAX_NEAR_DISTANCE = 1 << 8,
    MAX_FAR_DISTANCE = 1 << 16,
    HASH_BITS = 15,
    MAX_CANDIDATES = 48,
    BYTE_COST = 2,
    TOKEN_COST = 1,
    MAX_QUICK_LOAD_BYTES = 64000, // a typical card loads this within 3 seconds of power-on
};

// ---- Compression ----
// It finds the longest near and far repeat at every position, and then the cheapest sequence of
// tokens, working back from the end. Each token also takes the master time to decode, so it counts
// for a little more than its bytes.

typedef struct {
    uint32_t length;
    uint32_t distance; // 0 for a run of plain bytes
} Token;

typedef struct {
    Token near;
    Token far;
    uint32_t previous; // the last earlier offset with the same hash, plus one; or 0
    Token best;
    uint32_t cost; // from here to the end
} Position;

static uint32_t hash_at(const uint8_t *bytes) {
    return (uint32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16) * 0x9E3779B1U >> (32 - HASH_BITS);
}

static void find_repeats(const Buffer *image, Position *positions, uint32_t offset) {
    const uint8_t *bytes = image->bytes;
    const size_t left = image->size - offset;
    const size_t max_length = left < ARDUINO_LZ_MAX_MATCH ? left : ARDUINO_LZ_MAX_MATCH;
    Position *position = &positions[offset];
    uint32_t link = position->previous;
    for (uint32_t tries = 0; link && offset - link < MAX_FAR_DISTANCE && tries < MAX_CANDIDATES &&
                             position->far.length < max_length;
         tries++, link = positions[link - 1].previous) {
        Token token = {0, offset - link + 1};
        while (token.length < max_length &&
               bytes[link - 1 + token.length] == bytes[offset + token.length]) {
            token.length++;
        }
        if (token.length > position->far.length) {
            position->far = token;
            position->near = token.distance <= MAX_NEAR_DISTANCE ? token : position->near;
        }
    }
}

static uint32_t token_bytes(Token token) {
    return 1 + (token.distance == 0 ? token.length : token.distance <= MAX_NEAR_DISTANCE ? 1 : 2);
}

static void consider(Position *position, Token token) {
    const uint32_t cost = position[token.length].cost + BYTE_COST * token_bytes(token) + TOKEN_COST;
    if (cost < position->cost) {
        position->cost = cost;
        position->best = token;
    }
}

static void choose_token(Position *position, size_t left) {
    position->cost = UINT32_MAX;
    for (uint32_t length = position->far.length; length >= ARDUINO_LZ_MIN_MATCH; length--) {
        const Token *repeat = length <= position->near.length ? &position->near : &position->far;
        consider(position, (Token){length, repeat->distance});
    }
    if (left > 1 && position[1].best.distance == 0 &&
        position[1].best.length < ARDUINO_LZ_MAX_LITERALS) {
        consider(position, (Token){position[1].best.length + 1, 0});
    }
    consider(position, (Token){1, 0});
}

static void write_token(Token token, const uint8_t *bytes, Buffer *out) {
    if (token.distance == 0) {
        buffer_append(out, &(uint8_t){(uint8_t)(token.length - 1)}, 1, 1);
        buffer_append(out, bytes, token.length, 1);
        return;
    }
    const uint32_t kind =
        ARDUINO_LZ_MATCH | (token.distance > MAX_NEAR_DISTANCE ? ARDUINO_LZ_FAR : 0);
    const uint8_t code[] = {(uint8_t)(kind | (token.length - ARDUINO_LZ_MIN_MATCH)),
                            (uint8_t)(token.distance - 1), (uint8_t)((token.distance - 1) >> 8)};
    buffer_append(out, code, token_bytes(token), 1);
}

static void compress_image(const Buffer *image, Arena *arena, Buffer *out) {
    Position *positions = ARENA_NEW(arena, Position, image->size + 1);
    uint32_t *latest = ARENA_NEW(arena, uint32_t, 1 << HASH_BITS);
    for (uint32_t offset = 0; offset + ARDUINO_LZ_MIN_MATCH <= image->size; offset++) {
        uint32_t *link = &latest[hash_at(image->bytes + offset)];
        positions[offset].previous = *link;
        *link = offset + 1;
        find_repeats(image, positions, offset);
    }
    for (size_t offset = image->size; offset-- > 0;) {
        choose_token(&positions[offset], image->size - offset);
    }
    for (size_t offset = 0; offset < image->size; offset += positions[offset].best.length) {
        write_token(positions[offset].best, image->bytes + offset, out);
    }
}

static void write_world_file(const Pack *pack, const Buffer *image, Diagnostics *diagnostics,
                             Buffer *file) {
    buffer_reserve(file, sizeof(ArduinoHeader), 1);
    compress_image(image, diagnostics->arena, file);
    buffer_reserve(file, 0, CARD_CHUNK_BYTES);
    ArduinoHeader *head = buffer_at(file, 0);
    *head = (ArduinoHeader){.magic = ARDUINO_MAGIC,
                            .version = ARDUINO_VERSION,
                            .image_bytes = (uint32_t)image->size,
                            .chunk_count = (uint16_t)(file->size / CARD_CHUNK_BYTES - 1)};
    for (size_t i = offsetof(ArduinoHeader, version); i < file->size; i++) {
        head->crc = card_crc_add(head->crc, file->bytes[i]);
    }
    if (file->size > MAX_QUICK_LOAD_BYTES) {
        diagnostics_warn(diagnostics,
                         arena_format(diagnostics->arena,
                                      "the world packs to %zu bytes, and past %d the Arduino may "
                                      "take more than 3 seconds to start",
                                      file->size, MAX_QUICK_LOAD_BYTES));
    }
    if (pack_text(pack)->font_notice) {
        const char *notice = pack_at(pack, pack_text(pack)->font_notice);
        buffer_append(file, notice, strlen(notice), 1);
    }
}

// ---- Parts of a game that the Arduino leaves out ----

static bool has_animation(const Pack *pack) {
    const PackWorld *world = pack_world(pack, 0);
    bool found = pack_art(pack)->all_draw_flags & PACK_DRAW_ANIMATED;
    for (uint32_t i = 0; i < world->maps.count; i++) {
        const PackScenery *scenery = pack_scenery(pack, pack_world_map(pack, world, i)->level);
        found |= scenery && scenery->animations.count > 0;
    }
    return found;
}

// Of the messages, only the first after the world has its own music.
static bool is_played(const Game *game, uint32_t song) {
    const GameWorld *world = game->levels[0].world;
    bool found = false;
    for (uint32_t i = 0; i < world->tiled_world->maps.count; i++) {
        found |= world->songs[i] == song;
    }
    for (uint32_t i = 1; i < game->stage_count; i++) {
        found |= !game->stages[i - 1].is_message && game->stages[i].music == song;
    }
    return found;
}

static bool has_unplayed_song(const Game *game) {
    uint32_t song = 0;
    while (song < game->song_count && is_played(game, song)) {
        song++;
    }
    return song < game->song_count;
}

// One warning names all of them.
static void warn_of_unsupported_features(const Game *game, const Pack *pack,
                                         Diagnostics *diagnostics) {
    const struct {
        const char *name;
        bool is_used;
    } features[] = {
        {"title picture", game->title_picture != NULL},
        {"pictures over messages", game->illustration_count > 0},
        {"credits", game->credit_count > 0},
        {"music for the title or for messages", has_unplayed_song(game)},
        {"sound effects", game->sound_count > 0},
        {"animation of tiles and objects", has_animation(pack)},
        {"second art mode", pack_art(pack)->mode_count > 1},
        {"status line", game->prelude.status_line || game->prelude.step_counter},
        {"scan lines", game->prelude.scanline},
    };
    const char *list = NULL;
    for (size_t i = 0; i < sizeof features / sizeof *features; i++) {
        if (features[i].is_used) {
            list = arena_format(diagnostics->arena, "%s %s",
                                list ? arena_format(diagnostics->arena, "%s,", list)
                                     : "the Arduino leaves out these parts of the game:",
                                features[i].name);
        }
    }
    if (list) {
        diagnostics_warn(diagnostics, list);
    }
}

// ---- The folder ----

static void add_firmware(ExportJob *job, const char *path, const uint8_t *hex, size_t size) {
    Buffer contents = {0};
    buffer_append(&contents, hex, size, 1);
    export_add_file(job, path, contents);
}

// If the songs do not fit, the warnings about the card are dropped, as no card is written.
static void add_card(ExportJob *job, const Buffer *image) {
    Buffer world = {0};
    Buffer songs = {0};
    const uint32_t earlier_warnings = job->warnings.list.count;
    warn_of_unsupported_features(job->game, job->pack, &job->warnings);
    write_world_file(job->pack, image, &job->warnings, &world);
    job->fit_error = arduino_songs_write(job->game, job->pack, &job->warnings, &songs);
    job->warnings.list.count = job->fit_error ? earlier_warnings : job->warnings.list.count;
    export_add_file(job, "sd/" CARD_WORLD_NAME, world);
    export_add_file(job, "sd/" CARD_SONGS_NAME, songs);
    buffer_print(&job->summary,
                 "the world takes %zu bytes of the SRAM's %lu, and %zu on the card\n", image->size,
                 ARDUINO_SRAM_BYTES, world.size);
}

void arduino_export(ExportJob *job) {
    Buffer image = {0};
    job->fit_error = arduino_write_image(job->game, job->pack, &job->warnings, &image);
    if (!job->fit_error) {
        add_firmware(job, "master.hex", arduino_master_hex, arduino_master_hex_size);
        add_firmware(job, "slave.hex", arduino_slave_hex, arduino_slave_hex_size);
        add_card(job, &image);
    }
    buffer_free(&image);
}
