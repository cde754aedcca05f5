// A world whose save might not fit a console is refused, and an ordinary one is not.
#include <string.h>

#include "tests/world/item_game.h"

static const char ORDINARY_RULES[] = "[ > Player | Crate ] -> [ > Player | > Crate ]\n"
                                     "late [ Player Gem ] -> [ Player ]\n"
                                     "late [ Hero Key ] -> [ Bearer ]";

// Each map has three gems. Every second one has three crates, and every third a key.
static void save_square_maps(uint32_t count, uint32_t side) {
    WorldMapSpec *maps = ARENA_NEW(test_arena(), WorldMapSpec, count);
    for (uint32_t i = 0; i < count; i++) {
        char *rows = ARENA_NEW(test_arena(), char, (side + 1) * side);
        for (uint32_t cell = 0; cell < (side + 1) * side - 1; cell++) {
            rows[cell] = cell % (side + 1) == side ? ' ' : '.';
        }
        for (uint32_t x = 2; x < side; x += side / 3 + 1) {
            rows[2 * (side + 1) + x] = 'G';
            rows[4 * (side + 1) + x] = i % 2 ? '.' : '*';
        }
        rows[0] = i == 0 ? 'P' : '.';
        rows[1] = i % 3 ? '.' : 'k';
        maps[i] = item_map((WorldMapSpec){TEXT("m%u", i), (int32_t)(i % 10 * side),
                                          (int32_t)(i / 10 * side), .rows = rows});
    }
    save_world_maps(maps, count);
}

static CommandResult build(const char *rules, const char *rom) {
    return TESELA("build", save_world_game((WorldGameSpec){.rules = rules}), "-o",
                  scratch_path(rom));
}

static void an_ordinary_world_fits_the_gba(void **state) {
    (void)state;
    save_square_maps(60, 32);
    assert_int_equal(build(ORDINARY_RULES, "land.gba").status, 0);
}

static void a_world_that_rules_can_fill_is_refused(void **state) {
    (void)state;
    static const char TRAIL[] = "late [ Player no Key ] -> [ Player Gem ]";
    save_square_maps(40, 64);
    const CommandResult result = build(TRAIL, "land.gba");
    assert_int_equal(result.status, 3);
    assert_contains(result.err, "saving all that rules can change needs");
    assert_contains(result.err, "bytes of SRAM and there are 32768");
    assert_contains(result.err, "no rule that makes objects without using others up");
    assert_int_equal(build(TRAIL, "land.nds").status, 0);
}

// The map is so high that each column is a word of its own, and all that is in it is in one row.
static void save_sparse_map(uint32_t *random) {
    enum {
        WIDTH = 40,
        HEIGHT = 31,
    };
    static const char LETTERS[] = "*kkLccBG";
    char *rows = ARENA_NEW(test_arena(), char, (WIDTH + 1) * HEIGHT);
    for (uint32_t cell = 0; cell < (WIDTH + 1) * HEIGHT - 1; cell++) {
        rows[cell] = (char)(cell % (WIDTH + 1) == WIDTH ? ' ' : cell < WIDTH ? '.' : '#');
    }
    for (uint32_t i = 0; i < 4; i++) {
        rows[2 + 3 * i] = LETTERS[random_below(random, sizeof LETTERS - 1)];
    }
    rows[0] = 'P';
    rows[WIDTH - 1] = 'G';
    SAVE_WORLD(item_map((WorldMapSpec){"a", .rows = rows}));
}

static void every_save_of_a_sparse_map_fits_the_storage_needed(void **state) {
    (void)state;
    enum {
        AUTOSAVE_FRAMES = 60,
    };
    static const char MOVES[] = "rrrrrrrrrlxxzs";
    static SaveMemory save_memory;
    uint32_t random = 1;
    for (uint32_t round = 0; round < 60; round++) {
        save_sparse_map(&random);
        const char *game = save_item_game(random_below(&random, ITEMS_ALL + 1), "world land.world");
        const CompiledGame *compiled = compile_game_file(game, 0);
        save_memory = (SaveMemory){.size = play_storage_needed(compiled->pack)};
        HostGame *host = switch_on(compiled, &save_memory);
        const Play *play = &host->play;
        for (uint32_t i = 0; i < 60 && !play->game.won; i++) {
            play_settled(host,
                         (const char[]){MOVES[random_below(&random, sizeof MOVES - 1)], '\0'});
            idle(host, AUTOSAVE_FRAMES);
            assert_false(play->slots.is_full);
        }
        assert_true(play->slots.length > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ordinary_world_fits_the_gba),
        cmocka_unit_test(every_save_of_a_sparse_map_fits_the_storage_needed),
        cmocka_unit_test(a_world_that_rules_can_fill_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
