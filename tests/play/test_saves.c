// Progress across power cuts, other games and the author's edits.
#include <string.h>
#include <zlib.h>

#include "tests/play/console.h"

#define A "PG#\n\n"
#define B "PG.\n\n"
#define C "PG.#\n\n"
#define D "PG..\n\n"
#define NEW "PG*\n\n"
#define OTHER "PG**\n\n"

static const Cartridge *with_levels(const char *levels) {
    return cartridge_make((Recipe){.levels = levels});
}

static Battery saved_at(const Cartridge *cartridge, size_t level) {
    Battery battery = {0};
    Console *console = switch_on(cartridge, &battery);
    tap(console, "x");
    while (level_shown(console) < level) {
        tap(console, "r.");
    }
    return battery;
}

// 0 if Continue is not offered.
static uint32_t continues_at(const Cartridge *cartridge, Battery battery) {
    Console *console = switch_on(cartridge, &battery);
    if (!page_has(console, LABEL_CONTINUE)) {
        return 0;
    }
    do {
        tap(console, "x");
    } while (console->play.scene == SCENE_MESSAGE);
    return level_shown(console);
}

static void continue_shows_only_unread_messages(void **state) {
    (void)state;
    const Cartridge *cartridge = with_levels(A "message One\nmessage Two\n\n" B "message End");
    Battery battery = {0};
    tap(switch_on(cartridge, &battery), "xr");
    Console *console = switch_on(cartridge, &battery);
    tap(console, "x");
    assert_message(console, "One");
    tap(console, "xx");
    console = switch_on(cartridge, &battery);
    tap(console, "x");
    assert_int_equal(level_shown(console), 2);
    tap(console, "r");
    console = switch_on(cartridge, &battery);
    tap(console, "x");
    assert_message(console, "End");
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
        const Battery battery = saved_at(with_levels(edits[i].before), edits[i].saved);
        assert_int_equal(continues_at(with_levels(edits[i].after), battery), edits[i].expected);
    }
}

static void another_games_save_is_not_read(void **state) {
    (void)state;
    const Battery battery = saved_at(with_levels(A B C), 3);
    const Recipe other = {.title = "Other", .levels = A B C};
    assert_int_equal(continues_at(cartridge_make(other), battery), 0);

    const Cartridge *untitled = cartridge_make((Recipe){.title = "", .levels = A B C});
    const Cartridge *stranger = cartridge_make((Recipe){.title = "", .levels = NEW OTHER D});
    assert_int_equal(continues_at(untitled, saved_at(untitled, 3)), 3);
    assert_int_equal(continues_at(stranger, saved_at(untitled, 3)), 0);
}

static void a_damaged_byte_never_gives_a_wrong_level(void **state) {
    (void)state;
    const Cartridge *cartridge = with_levels(A B C D);
    const Battery sound = saved_at(cartridge, 3);
    for (uint32_t i = 0; i < play_storage_needed(cartridge->pack); i++) {
        Battery battery = sound;
        battery.bytes[i % 2 * BATTERY_SIZE / 2 + i / 2] ^= (uint8_t)(1 << i % 7);
        assert_int_equal(continues_at(cartridge, battery), 3); // the other slot has it too
    }
}

static void booting_into_a_level_leaves_the_save_alone(void **state) {
    (void)state;
    Battery battery = saved_at(with_levels(A B C), 3);
    battery.written = 0;
    const Cartridge *cartridge = cartridge_make((Recipe){
        .prelude = "run_rules_on_level_start\nrealtime_interval 0.1",
        .rules = "[ Player ] -> [ right Player ] checkpoint",
        .levels = "P..G\n\nP...G",
        .start_level = 1,
    });
    Console *console = switch_on(cartridge, &battery);
    idle(console, 5 * SECOND);
    assert_true(page_has(console, LABEL_THE_END));
    assert_int_equal(battery.written, 0);
}

static const Recipe hearts = {
    .rules = "late [ Player Heart ] -> [ Player ] checkpoint",
    .levels = A "PH*H...G\n.......G\n\n" B,
};

// Which level Continue leads to and where the player stands, as one number that grows with play.
static uint32_t progress_of(const Cartridge *cartridge, const Battery *after_cut) {
    Battery battery = {0};
    memcpy(battery.bytes, after_cut->bytes, BATTERY_SIZE);
    Console *console = switch_on(cartridge, &battery);
    tap(console, "x");
    return level_shown(console) * 10 + player_x(console);
}

static void a_power_cut_at_any_byte_leaves_the_old_or_the_new(void **state) {
    (void)state;
    static const struct {
        const char *buttons;
        uint32_t progress;
    } steps[] = {{"x", 10}, {"r.", 20}, {"r", 21}, {"rr", 23}, {"drrrr.", 30}};
    const Cartridge *cartridge = cartridge_make(hearts);
    bool was_cut = true;
    for (uint32_t cut = 0; was_cut; cut++) {
        Battery battery = {.power_fails = true, .fails_after = cut};
        Console *console = switch_on(cartridge, &battery);
        size_t step = 0;
        for (was_cut = false; !was_cut && step < sizeof steps / sizeof *steps; step++) {
            tap(console, steps[step].buttons);
            was_cut = battery.written > cut;
        }
        const uint32_t found = progress_of(cartridge, &battery);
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

static Console *continue_from(const Cartridge *cartridge, const uint32_t *words, size_t count) {
    static Battery battery;
    battery = (Battery){0};
    memcpy(battery.bytes + BATTERY_SIZE / 2, words, count * sizeof *words);
    Console *console = switch_on(cartridge, &battery);
    tap(console, "x");
    return console;
}

static void seal(uint32_t *words, uint32_t count) {
    words[LENGTH_WORD] = (count - LENGTH_WORD - 1) * 4;
    words[CHECKSUM_WORD] = (uint32_t)crc32(0, (const uint8_t *)(words + 2), (count - 2) * 4);
}

static void assert_at_second_heart(const Console *console) {
    assert_int_equal(level_shown(console), 2);
    assert_true(board_has(console, "player", 3, 0) && board_has(console, "crate", 4, 0));
    assert_false(board_has(console, "heart", 1, 0) || board_has(console, "crate", 2, 0));
}

static void a_version_1_save_is_read(void **state) {
    (void)state;
    assert_at_second_heart(continue_from(cartridge_make(hearts), version_1, FIXTURE_WORDS));
}

static void unknown_chunks_are_passed_over(void **state) {
    (void)state;
    uint32_t words[FIXTURE_WORDS + 3] = {[6] = 0x5754454E, 4, 99};
    memcpy(words, version_1, 6 * sizeof *words);
    memcpy(words + 9, version_1 + 6, (FIXTURE_WORDS - 6) * sizeof *words);
    seal(words, FIXTURE_WORDS + 3);
    assert_at_second_heart(continue_from(cartridge_make(hearts), words, FIXTURE_WORDS + 3));
}

static void the_switches_for_sound_are_read(void **state) {
    (void)state;
    uint32_t words[FIXTURE_WORDS + 3] = {[FIXTURE_WORDS] = 0x4554554D, 4, 2};
    memcpy(words, version_1, sizeof version_1);
    seal(words, FIXTURE_WORDS + 3);
    const Console *console = continue_from(cartridge_make(hearts), words, FIXTURE_WORDS + 3);
    assert_at_second_heart(console);
    assert_int_equal(console->play.sounds.muted, MUTE_EFFECTS);
}

static void nonsense_with_a_right_checksum_still_gives_a_playable_game(void **state) {
    (void)state;
    const Cartridge *cartridge = cartridge_make(hearts);
    uint32_t seed = 5;
    for (uint32_t trial = 0; trial < 600; trial++) {
        uint32_t words[FIXTURE_WORDS];
        memcpy(words, version_1, sizeof words);
        const uint32_t small = random_below(&seed, 70);
        words[6 + random_below(&seed, FIXTURE_WORDS - 6)] = trial % 2 ? small : seed - small;
        seal(words, FIXTURE_WORDS);
        Console *console = continue_from(cartridge, words, FIXTURE_WORDS);
        tap(console, "dls");
        assert_true(console->play.scene != SCENE_TITLE);
        screen_draw(&console->play.screen, &console->play.game, console->canvas);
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
