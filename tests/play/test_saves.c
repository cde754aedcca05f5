// Progress across power cuts, other games and the author's edits.
#include <string.h>
#include <zlib.h>

#include "tests/play/host_game.h"

#define A "PG#\n\n"
#define B "PG.\n\n"
#define C "PG.#\n\n"
#define D "PG..\n\n"
#define NEW "PG*\n\n"
#define OTHER "PG**\n\n"

static const CompiledGame *with_levels(const char *levels) {
    return compile_play_game((PlayGameSpec){.levels = levels});
}

static SaveMemory saved_at(const CompiledGame *compiled, size_t level) {
    SaveMemory save_memory = {0};
    HostGame *host = host_start(compiled, &save_memory);
    tap(host, "x");
    while (level_shown(host) < level) {
        tap(host, "r.");
    }
    return save_memory;
}

// 0 if Continue is not offered.
static uint32_t continues_at(const CompiledGame *compiled, SaveMemory save_memory) {
    HostGame *host = host_start(compiled, &save_memory);
    if (!page_has(host, LABEL_CONTINUE)) {
        return 0;
    }
    do {
        tap(host, "x");
    } while (host->play.scene == SCENE_MESSAGE);
    return level_shown(host);
}

static void continue_shows_only_unread_messages(void **state) {
    (void)state;
    const CompiledGame *compiled = with_levels(A "message One\nmessage Two\n\n" B "message End");
    SaveMemory save_memory = {0};
    tap(host_start(compiled, &save_memory), "xr");
    HostGame *host = host_start(compiled, &save_memory);
    tap(host, "x");
    assert_message(host, "One");
    tap(host, "xx");
    host = host_start(compiled, &save_memory);
    tap(host, "x");
    assert_int_equal(level_shown(host), 2);
    tap(host, "r");
    host = host_start(compiled, &save_memory);
    tap(host, "x");
    assert_message(host, "End");
}

static void a_save_follows_its_level_through_edits(void **state) {
    (void)state;
    static const struct {
        const char *before;
        size_t saved;
        const char *after;
        size_t expected;
    } edits[] = {
        {A B C D, 3, A B C D, 3},
        {A B C D, 3, NEW "message Hi\n\n" A B OTHER C D, 5},
        {A B C D, 3, C, 1},
        {A B C D, 3, D C B A, 2},
        {A B C D, 3, A NEW C OTHER, 3},
        {A B C D, 3, OTHER A B NEW D, 4}, // itself edited
        {A B C D, 3, A B NEW OTHER D, 3},
        {A B C D, 3, NEW OTHER A B D, 5}, // itself removed
        {A B C D, 4, A B, 2},
        {A B A C, 3, NEW OTHER A B A C, 5}, // duplicates
        {A B A C, 3, B A C A, 2},
        {A B A C, 3, NEW NEW A NEW A NEW, 5},
        {A A A A A, 3, NEW OTHER A A A A A, 5},
    };
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        const SaveMemory save_memory = saved_at(with_levels(edits[i].before), edits[i].saved);
        assert_int_equal(continues_at(with_levels(edits[i].after), save_memory), edits[i].expected);
    }
}

static void another_games_save_is_not_read(void **state) {
    (void)state;
    const SaveMemory save_memory = saved_at(with_levels(A B C), 3);
    const PlayGameSpec other = {.title = "Other", .levels = A D "PG...\n"};
    assert_int_equal(continues_at(compile_play_game(other), save_memory), 0);

    const CompiledGame *untitled = compile_play_game((PlayGameSpec){.title = "", .levels = A B C});
    const CompiledGame *other_game =
        compile_play_game((PlayGameSpec){.title = "", .levels = NEW OTHER D});
    assert_int_equal(continues_at(untitled, saved_at(untitled, 3)), 3);
    assert_int_equal(continues_at(other_game, saved_at(untitled, 3)), 0);
}

static void a_damaged_byte_never_gives_a_wrong_level(void **state) {
    (void)state;
    const CompiledGame *compiled = with_levels(A B C D);
    const SaveMemory sound = saved_at(compiled, 3);
    for (uint32_t i = 0; i < play_storage_needed(compiled->pack); i++) {
        SaveMemory save_memory = sound;
        save_memory.bytes[i % 2 * SAVE_MEMORY_SIZE / 2 + i / 2] ^= (uint8_t)(1 << i % 7);
        assert_int_equal(continues_at(compiled, save_memory), 3); // the other slot has it too
    }
}

static void booting_into_a_level_leaves_the_save_alone(void **state) {
    (void)state;
    SaveMemory save_memory = saved_at(with_levels(A B C), 3);
    save_memory.written = 0;
    const CompiledGame *compiled = compile_play_game((PlayGameSpec){
        .prelude = "run_rules_on_level_start\nrealtime_interval 0.1",
        .rules = "[ Player ] -> [ right Player ] checkpoint",
        .levels = "P..G\n\nP...G",
        .start_level = 1,
    });
    HostGame *host = host_start(compiled, &save_memory);
    idle(host, 5 * SECOND);
    assert_true(page_has(host, LABEL_THE_END));
    assert_int_equal(save_memory.written, 0);
}

static const PlayGameSpec hearts = {
    .rules = "late [ Player Heart ] -> [ Player ] checkpoint",
    .levels = A "PH*H...G\n.......G\n\n" B,
};

// Which level Continue leads to and where the player stands, as one number that grows with play.
static uint32_t progress_of(const CompiledGame *compiled, const SaveMemory *after_cut) {
    SaveMemory save_memory = {0};
    memcpy(save_memory.bytes, after_cut->bytes, SAVE_MEMORY_SIZE);
    HostGame *host = host_start(compiled, &save_memory);
    tap(host, "x");
    return level_shown(host) * 10 + player_x(host);
}

static void a_power_cut_at_any_byte_leaves_the_old_or_the_new(void **state) {
    (void)state;
    static const struct {
        const char *buttons;
        uint32_t progress;
    } steps[] = {{"x", 10}, {"r.", 20}, {"r", 21}, {"rr", 23}, {"drrrr.", 30}};
    const CompiledGame *compiled = compile_play_game(hearts);
    bool was_cut = true;
    for (uint32_t cut = 0; was_cut; cut++) {
        SaveMemory save_memory = {.power_fails = true, .fails_after = cut};
        HostGame *host = host_start(compiled, &save_memory);
        size_t step = 0;
        for (was_cut = false; !was_cut && step < sizeof steps / sizeof *steps; step++) {
            tap(host, steps[step].buttons);
            was_cut = save_memory.written > cut;
        }
        const uint32_t found = progress_of(compiled, &save_memory);
        assert_true(found == steps[step - 1].progress ||
                    (was_cut && found == steps[step - 2].progress));
    }
}

// Written by version 1 of the format, after "xr.rrr" in `hearts`. It must always be readable.
static const uint32_t version_1[] = {
    0x56415354, 0x497005D8, 0x00000001, 0x5B42520D, 0x00000004, 0x00000050, 0x4C56454C,
    0x00000018, 0x00000001, 0x00000001, 0xAEA2A375, 0x00000000, 0xDA59DF18, 0x32B791DB,
    0x54504B43, 0x00000028, 0x00000001, 0xF8D9A459, 0x00000001, 0x00000000, 0x00000002,
    0x360DF900, 0x09ECD2C0, 0x00000001, 0x00000200, 0x00001000,
};

enum {
    CHECKSUM_WORD = 1,
    LENGTH_WORD = 5,
    FIXTURE_WORDS = sizeof version_1 / sizeof *version_1,
};

static HostGame *continue_from(const CompiledGame *compiled, const uint32_t *words, size_t count) {
    static SaveMemory save_memory;
    save_memory = (SaveMemory){0};
    memcpy(save_memory.bytes + SAVE_MEMORY_SIZE / 2, words, count * sizeof *words);
    HostGame *host = host_start(compiled, &save_memory);
    tap(host, "x");
    return host;
}

static void seal(uint32_t *words, uint32_t count) {
    words[LENGTH_WORD] = (count - LENGTH_WORD - 1) * 4;
    words[CHECKSUM_WORD] = (uint32_t)crc32(0, (const uint8_t *)(words + 2), (count - 2) * 4);
}

static void assert_at_second_heart(const HostGame *host) {
    assert_int_equal(level_shown(host), 2);
    assert_true(board_has(host, "player", 3, 0) && board_has(host, "crate", 4, 0));
    assert_false(board_has(host, "heart", 1, 0) || board_has(host, "crate", 2, 0));
}

static void a_version_1_save_is_read(void **state) {
    (void)state;
    assert_at_second_heart(continue_from(compile_play_game(hearts), version_1, FIXTURE_WORDS));
}

static void unknown_chunks_are_passed_over(void **state) {
    (void)state;
    uint32_t words[FIXTURE_WORDS + 3] = {[6] = 0x5754454E, 4, 99};
    memcpy(words, version_1, 6 * sizeof *words);
    memcpy(words + 9, version_1 + 6, (FIXTURE_WORDS - 6) * sizeof *words);
    seal(words, FIXTURE_WORDS + 3);
    assert_at_second_heart(continue_from(compile_play_game(hearts), words, FIXTURE_WORDS + 3));
}

static void the_switches_for_sound_are_read(void **state) {
    (void)state;
    uint32_t words[FIXTURE_WORDS + 3] = {[FIXTURE_WORDS] = 0x4554554D, 4, 2};
    memcpy(words, version_1, sizeof version_1);
    seal(words, FIXTURE_WORDS + 3);
    const HostGame *host = continue_from(compile_play_game(hearts), words, FIXTURE_WORDS + 3);
    assert_at_second_heart(host);
    assert_int_equal(host->play.sounds.muted, MUTE_EFFECTS);
}

static void nonsense_with_a_right_checksum_still_gives_a_playable_game(void **state) {
    (void)state;
    const CompiledGame *compiled = compile_play_game(hearts);
    uint32_t seed = 5;
    for (uint32_t trial = 0; trial < 600; trial++) {
        uint32_t words[FIXTURE_WORDS];
        memcpy(words, version_1, sizeof words);
        const uint32_t small = random_below(&seed, 70);
        words[6 + random_below(&seed, FIXTURE_WORDS - 6)] = trial % 2 ? small : seed - small;
        seal(words, FIXTURE_WORDS);
        HostGame *host = continue_from(compiled, words, FIXTURE_WORDS);
        tap(host, "dls");
        assert_true(host->play.scene != SCENE_TITLE);
        screen_draw(&host->play.screen, &host->play.game, host->canvas);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(continue_shows_only_unread_messages),
        cmocka_unit_test(a_save_follows_its_level_through_edits),
        cmocka_unit_test(another_games_save_is_not_read),
        cmocka_unit_test(a_damaged_byte_never_gives_a_wrong_level),
        cmocka_unit_test(booting_into_a_level_leaves_the_save_alone),
        cmocka_unit_test(a_power_cut_at_any_byte_leaves_the_old_or_the_new),
        cmocka_unit_test(a_version_1_save_is_read),
        cmocka_unit_test(unknown_chunks_are_passed_over),
        cmocka_unit_test(the_switches_for_sound_are_read),
        cmocka_unit_test(nonsense_with_a_right_checksum_still_gives_a_playable_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
