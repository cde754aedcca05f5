// Saves in melonDS: on the 8 KB EEPROM that it gives an unknown game, and through its own DLDI
// driver.
#include <glob.h>
#include <string.h>

#include "runtime/play/progress.h"
#include "src/solver/solutions.h"
#include "tests/emulated/lockstep.h"
#include "tests/nds/melonds/core.h"
#include "tests/nds/warning.h"
#include "tests/saves/power_cut_game.h"
#include "tests/support/card_commands.h"

enum {
    SAVE_FRAMES = 60,
    MAX_TURN_FRAMES = 3600,
    MAX_MOVES = 120,
    GAME_CODE_OFFSET = 0x0C,
};

static void press(Session *session, const char *letters) {
    for (; *letters; letters++) {
        session_tap(session, *letters);
        session_settle(session, SAVE_FRAMES);
    }
}

// The lockstep fails unless the ROM shows what the host does, whose save memory is sound.
static void continue_after_power_off(Lockstep *lockstep) {
    lockstep_hold(lockstep, 0, SAVE_FRAMES);
    lockstep_power_cycle(lockstep);
    lockstep_hold(lockstep, 0, 1);
    assert_int_equal(selected_option(lockstep->host), LABEL_CONTINUE);
    lockstep_step(lockstep, 'x');
}

// A quiz is left unanswered, so a game that has one is played only that far.
static void play_moves(Lockstep *lockstep, const char *moves) {
    const Play *play = &lockstep->host->play;
    for (uint32_t count = 0; *moves && count < MAX_MOVES && !scene_is_quiz(play->scene); count++) {
        lockstep_step(lockstep, (char)(play->scene == SCENE_BOARD ? *moves++ : 'x'));
    }
}

static void every_bundled_game_continues_after_a_power_off(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(TESELA_SOURCE_DIR "/games/*/game.solutions", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        print_message("%s\n", path);
        size_t size = 0;
        const char *text = read_file(path, &size);
        const Solutions solutions =
            solutions_parse(text, size, &(Diagnostics){.arena = test_arena()});
        Lockstep *lockstep = lockstep_open(
            arena_format(test_arena(), "%.*s.txt", (int)(strrchr(path, '.') - path), path),
            FROM_TITLE, 1);
        lockstep_hold(lockstep, 0, 1);
        play_moves(lockstep, solutions_find(&solutions, 1)->moves);
        continue_after_power_off(lockstep);
        lockstep_close(lockstep);
    }
    globfree(&found);
}

static void saves_in_both_slots_are_kept_apart(void **state) {
    (void)state;
    Lockstep *lockstep = lockstep_open(write_power_cut_game(NULL), FROM_TITLE, 1);
    lockstep_hold(lockstep, 0, 1);
    lockstep_step(lockstep, 'x');
    for (const char *move = POWER_CUT_PRESSES; *move; move++) {
        lockstep_step(lockstep, *move);
        continue_after_power_off(lockstep);
    }
    lockstep_close(lockstep);
}

// A step down saves the board. A step right first scatters objects over it, which then cannot be
// saved in 4 KB.
static void a_large_game_saves_what_fits_and_warns_of_the_rest(void **state) {
    (void)state;
    const char *source = play_game_source((PlayGameSpec){
        .prelude = "flickscreen 16x12",
        .rules = "[ right Player ] [ no Player no Thing ] -> [ right Player ] [ random Thing ]\n"
                 "[ moving Player ] -> [ moving Player Trail ] checkpoint",
        .objects = "Trail\nblue",
        .layers = "Trail",
        .legend = "Thing = Wall or Crate or Heart or Sign or Goal",
        .levels = arena_format(test_arena(), "%s\n%s", open_level(120, 120, 0, 0),
                               open_level(250, 250, 0, 0))});
    assert_true(play_storage_needed(compile_game_source(source, (PackOptions){0})->pack) >
                NDS_EEPROM_SIZE);
    Session *session = session_open(scratch_file("large.txt", source), FROM_TITLE);
    press(session, "xdd");
    assert_false(shows_warning(session));
    const Picture saved = session->picture;
    session_tap(session, 'r');
    for (uint32_t frame = 0; !shows_warning(session); frame++) {
        assert_true(frame < MAX_TURN_FRAMES);
        session_frame(session, 0);
    }
    session_power_cycle(session);
    press(session, "x");
    assert_memory_equal(&session->picture, &saved, sizeof saved / SCREENS);
    session_close(session);
}

// melonDS gives an SD card only to a ROM whose game code is ####.
static void switch_on_as_homebrew(Session *session) {
    size_t size = 0;
    uint8_t *rom = (uint8_t *)read_file(session->rom, &size);
    memset(rom + GAME_CODE_OFFSET, '#', 4);
    melon_switch_on((MelonMedia){.rom = rom, .rom_size = size, .sd_card = scratch_path("card")});
    session_settle(session, SAVE_FRAMES);
}

static void its_own_dldi_driver_reaches_the_save_file(void **state) {
    (void)state;
    Session *session = session_open(write_power_cut_game(NULL), FROM_TITLE);
    run_card_commands("whole 40M -F 32 -s 1; clutter; on mcopy session.progress ::game.progress");
    switch_on_as_homebrew(session);
    assert_false(shows_warning(session));
    press(session, "x" POWER_CUT_PRESSES);
    const Picture saved = session->picture;
    switch_on_as_homebrew(session);
    press(session, "x");
    session_assert_shows(session, &saved);
    session_close(session);

    run_card_commands("check; on mcopy -n ::game.progress copied");
    const uint8_t *file = (const uint8_t *)read_file(scratch_path("copied"), NULL);
    assert_int_equal(count_saved_presses(file, NDS_MAX_SAVE_SIZE), strlen(POWER_CUT_PRESSES));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saves_in_both_slots_are_kept_apart),
        cmocka_unit_test(a_large_game_saves_what_fits_and_warns_of_the_rest),
        cmocka_unit_test(its_own_dldi_driver_reaches_the_save_file),
        cmocka_unit_test(every_bundled_game_continues_after_a_power_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
