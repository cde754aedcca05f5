// The samples, damaged at random, become a game or an error that names its file. The argument, if
// any, is the number of rounds.
#include <stdlib.h>
#include <string.h>

#include "src/assets/tiled/read.h"
#include "src/pack/write.h"
#include "src/project/walk/walk.h"
#include "tests/maps/fixtures.h"

enum {
    FILE_COUNT = 4,
    ROUNDS = 1500,
};

static const char *const NAMES[FILE_COUNT] = {"pond.tmx", "2nd-room.tmj", "pond.tsx", "pond.png"};
static const char *const VALUES[] = {"0",     "1",        "2",          "3",          "7",   "33",
                                     "-1",    "-40",      "1e9",        "nan",        "0.5", "500",
                                     "16384", "16777216", "4294967295", "2147483652", ""};
static const char *const WORDS[] = {
    " offsetx='-7'",
    " opacity='0.5'",
    " rotation='30'",
    " gid='2'",
    " margin='3'",
    " spacing='9'",
    " tilerendersize='grid'",
    " visible='0'",
    " template='pond.tsx'",
    " tintcolor='#123456'",
    "<data>",
    "</data>",
    "<chunk x='-3' y='1' width='1' height='1'>2</chunk>",
    "<image/>",
    "<tile/>",
    "<tileoffset x='-9' y='900'/>",
    "<properties><property name='scenery' value='true'/></properties>",
    "<polyline points='0,0 99,-7'/>",
    "[",
    "]",
    "{",
    "}",
    "\"data\":",
    "\"chunks\":[{}],",
    "\xFF"};

static File find_sample(void *files, const char *name, const File *named_in) {
    (void)named_in;
    for (uint32_t i = 0; i < FILE_COUNT; i++) {
        if (strcmp(name, NAMES[i]) == 0) {
            return ((const File *)files)[i];
        }
    }
    return (File){.path = name, .problem = "there is no such file"};
}

// Most changes keep the syntax whole, so that they get past the parser.
static void damage(File *file, uint32_t chance, Arena *arena) {
    const char *text = (const char *)file->bytes;
    size_t at = scramble(chance) % file->size;
    size_t removed = 0;
    const char *added = WORDS[chance / 4 % COUNT(WORDS)];
    if (chance % 4 < 2) {
        at += strcspn(text + at, "0123456789");
        removed = strspn(text + at, "0123456789");
        added = VALUES[chance / 4 % COUNT(VALUES)];
    } else if (chance % 16 < 15) {
        at += strcspn(text + at, *added == ' ' ? " " : *added == '<' ? "<" : "\"");
    }
    const size_t length = strlen(added);
    char *changed = arena_alloc(arena, file->size + length + 1);
    memcpy(changed, text, at);
    memcpy(changed + at, added, length + 1);
    memcpy(changed + at + length, text + at + removed, file->size - at - removed);
    *file = (File){
        .path = file->path, .bytes = (uint8_t *)changed, .size = file->size + length - removed};
}

static bool builds(const File *samples, uint32_t round) {
    Arena arena = {0};
    File *files = arena_copy(&arena, samples, FILE_COUNT * sizeof *samples);
    for (uint32_t i = 0; i <= round % 5; i++) {
        const uint32_t chance = scramble(round * 8 + i);
        const uint32_t other = chance % 7 ? 2 : 3;
        damage(&files[chance % 3 ? round % 2 : other], scramble(chance), &arena);
    }
    Diagnostics diagnostics = {.arena = &arena};
    Buffer pack = {0};
    const Map *map = tiled_read(&(Files){find_sample, files, NULL}, &files[round % 2], EXTENT_TILES,
                                &diagnostics);
    const Game *game = map ? walk_compile(map, &diagnostics) : NULL;
    const bool is_built = game && pack_write(game, (PackOptions){0}, &diagnostics, &pack);
    assert_int_equal(is_built, diagnostics.error_count == 0);
    for (uint32_t i = 0; i < diagnostics.list.count; i++) {
        if (!diagnostics.list.items[i].file) {
            fail_msg("round %u: %s", round, diagnostics.list.items[i].message);
        }
    }
    buffer_free(&pack);
    arena_free(&arena);
    return is_built;
}

static void damaged_maps_build_or_are_refused(void **state) {
    const uint32_t rounds = *(const uint32_t *)*state;
    File samples[FILE_COUNT];
    for (uint32_t i = 0; i < FILE_COUNT; i++) {
        samples[i] = (File){.path = NAMES[i]};
        samples[i].bytes =
            (const uint8_t *)read_file(TEXT(SAMPLES "/%s", NAMES[i]), &samples[i].size);
    }
    uint32_t built = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        built += builds(samples, round);
    }
    assert_in_range(built, rounds / 10, rounds * 9 / 10);
}

int main(int count, char **arguments) {
    uint32_t rounds = count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : ROUNDS;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(damaged_maps_build_or_are_refused, &rounds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
