// Saves in a console's emulator. The power cuts fall in the writes that the ROM really made. The
// host's copy of the runtime reads what each cut leaves, and the ROM is compared with that after
// some cuts.
#include <glob.h>
#include <string.h>
#include <sys/stat.h>

#include "tests/emulated/lockstep.h"
#include "tests/play/edited_game.h"
#include "tests/saves/chip.h"
#include "tests/saves/fixtures.h"
#include "tests/saves/power_cut_game.h"

enum {
    FRAMES_TO_NEXT_LEVEL = 45,
    FRAMES_TO_SAVE = 20,
    MANSION_HALL_MESSAGE = 3,
    KEEPSAKE = 0, // these are places in fixtures.json
    MANSION = 2,
    HAMLET = 3,
};

static Buffer file_of(const Fixture *fixture) {
    Buffer file = {0};
    file.bytes = (uint8_t *)read_file(fixture_path(fixture, CHIP.fixture), &file.size);
    return file;
}

// Fails unless the ROM then shows what the host does with its own save memory.
static void start_and_continue(Lockstep *lockstep, Buffer file) {
    chip_insert(lockstep->session, file);
    lockstep_power_cycle(lockstep);
    lockstep_hold(lockstep, 0, 1);
    lockstep_step(lockstep, 'x');
}

static void each_fixture_opens_whole(void **state) {
    (void)state;
    Fixture fixture;
    for (uint32_t i = 0; fixture_at(i, &fixture); i++) {
        Lockstep *lockstep = lockstep_open(fixture.game, FROM_TITLE, 1);
        const Buffer file = file_of(&fixture);
        save_memory_load(lockstep->save_memory, file.bytes, CHIP.size);
        start_and_continue(lockstep, file);
        fixture_assert_whole(&fixture, lockstep->host);
        lockstep_close(lockstep);
    }
}

// ---- Edits ----

static const char *copy_edited(const char *folder, const char *name, const Replacements edit) {
    const char *path = arena_format(test_arena(), TESELA_SOURCE_DIR "/%s/%s", folder, name);
    return scratch_file(name, apply_replacements(read_file(path, NULL), edit));
}

// Copies a game's folder into the scratch folder, in which its files can then be edited.
static void copy_game(const char *folder) {
    const char *from = arena_format(test_arena(), TESELA_SOURCE_DIR "/%s/", folder);
    glob_t found;
    assert_int_equal(glob(arena_format(test_arena(), "%s*.*", from), 0, NULL, &found), 0);
    glob(arena_format(test_arena(), "%ssounds/*", from), GLOB_APPEND, NULL, &found);
    mkdir(scratch_path("sounds"), S_IRWXU);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size = 0;
        const char *bytes = read_file(found.gl_pathv[i], &size);
        scratch_bytes(found.gl_pathv[i] + strlen(from), bytes, size);
    }
    globfree(&found);
}

// Switches on with the save, and fails unless the ROM shows the host's title page.
static Lockstep *open_with(const char *game, Buffer file) {
    Lockstep *lockstep = lockstep_open(game, FROM_TITLE, 1);
    save_memory_load(lockstep->save_memory, file.bytes, CHIP.size);
    chip_insert(lockstep->session, file);
    lockstep_power_cycle(lockstep);
    lockstep_hold(lockstep, 0, 1);
    return lockstep;
}

static Buffer save_after(const char *game, const char *moves) {
    Lockstep *lockstep = lockstep_open(game, FROM_TITLE, 1);
    lockstep_hold(lockstep, 0, 1);
    do {
        lockstep_step(lockstep, 'x');
    } while (lockstep->host->play.scene == SCENE_MESSAGE);
    for (; *moves; moves++) {
        lockstep_step(lockstep, *moves);
        while (lockstep->host->play.scene == SCENE_MESSAGE) {
            lockstep_step(lockstep, 'x');
        }
    }
    emulator_run(lockstep->session->emulator, 0, 2 * SECOND);
    const Buffer file = chip_file(lockstep->session);
    lockstep_close(lockstep);
    return file;
}

static void mansion_goes_on_in_the_hall_after_an_edit_in_the_tower(void **state) {
    (void)state;
    copy_game("games/mansion");
    const char *solution = strstr(read_file(scratch_path("game.solutions"), NULL), "1: ") + 3;
    const char *game = scratch_path("game.txt");
    const Buffer file = save_after(game, arena_format(test_arena(), "%.80s", solution));
    copy_edited("games/mansion", "mansion.tmx",
                (Replacements){{",435,0,0,0,0,0,435,", ",435,0,0,0,0,0,0,"}});
    Lockstep *lockstep = open_with(game, file);
    lockstep_step(lockstep, 'x');
    const GameState *resumed = &lockstep->host->play.game;
    assert_int_equal(lockstep->host->play.scene, SCENE_BOARD);
    const Scalars scalars = game_scalars(resumed);
    assert_int_equal(scalars.status, MANSION_HALL_MESSAGE);
    assert_int_equal(scalars.steps, 80);
    lockstep_close(lockstep);
}

static void so_does_a_save_of_the_first_release(void **state) {
    (void)state;
    Fixture fixture;
    assert_true(fixture_at(MANSION, &fixture));
    Lockstep *lockstep = open_with(fixture.game, file_of(&fixture));
    lockstep_step(lockstep, 'x');
    const uint32_t steps = game_scalars(&lockstep->host->play.game).steps;
    assert_true(steps > 0);
    lockstep_close(lockstep);

    copy_game("games/mansion");
    copy_edited("games/mansion", "mansion.tmx",
                (Replacements){{",435,0,0,0,0,0,435,", ",435,0,0,0,0,0,0,"}});
    lockstep = open_with(scratch_path("game.txt"), file_of(&fixture));
    lockstep_step(lockstep, 'x');
    assert_int_equal(lockstep->host->play.scene, SCENE_BOARD);
    assert_int_equal(game_scalars(&lockstep->host->play.game).steps, steps);
    lockstep_close(lockstep);
}

static void an_old_save_that_has_been_continued_outlasts_a_rename(void **state) {
    (void)state;
    Fixture fixture;
    assert_true(fixture_at(KEEPSAKE, &fixture));
    Lockstep *lockstep = open_with(fixture.game, file_of(&fixture));
    lockstep_step(lockstep, 'x');
    emulator_run(lockstep->session->emulator, 0, 2 * SECOND);
    const Buffer file = chip_file(lockstep->session);
    lockstep_close(lockstep);

    const Replacements rename = {{"Wall", "Rock"}};
    lockstep = open_with(copy_edited("tests/saves/keepsake", "game.txt", rename), file);
    lockstep_step(lockstep, 'x');
    fixture_assert_whole(&fixture, lockstep->host);
    lockstep_close(lockstep);
}

// Each edit is to the game of one of the fixtures.
static const struct {
    Replacements replacements;
    uint32_t fixture;
    bool needs_new_save; // The first release's say too little
} EDITS[] = {
    {{{"title Keepsake", "title Souvenir"}}, KEEPSAKE, false},
    {{{"Wall #", "Moss\ngreen\n\nWall #"}, {"Goal, ", "Moss, Goal, "}}, KEEPSAKE, false},
    {{{"Wall", "Rock"}, {"The Tesela project", "Ada"}}, KEEPSAKE, true},
    {{{"title Hamlet", "title Village"}}, HAMLET, false},
    {{{"yellow", "yellow\n\nFlower\npink"}, {"Coin\nPlayer", "Coin, Flower\nPlayer"}},
     HAMLET,
     false},
    {{{"yellow", "yellow\n\nBee\npink"},
      {"Coin\nPlayer", "Bee\nCoin\nPlayer"},
      {"RULES", "RULES\n[ action Player ] -> [ Player Bee ]"}},
     HAMLET,
     false},
};

static const char *folder_of(const Fixture *fixture) {
    return arena_format(test_arena(), "tests/saves/%s", fixture->name);
}

static void assert_edit_keeps(size_t edit, const Fixture *fixture, Buffer file) {
    Lockstep *lockstep =
        open_with(copy_edited(folder_of(fixture), "game.txt", EDITS[edit].replacements), file);
    lockstep_step(lockstep, 'x');
    fixture_assert_whole(fixture, lockstep->host);
    lockstep_close(lockstep);
}

static void old_and_new_saves_outlast_new_titles_objects_and_names(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof EDITS / sizeof *EDITS; i++) {
        Fixture fixture;
        assert_true(fixture_at(EDITS[i].fixture, &fixture));
        copy_game(folder_of(&fixture));
        if (!EDITS[i].needs_new_save) {
            assert_edit_keeps(i, &fixture, file_of(&fixture));
        }
        const char *moves =
            arena_format(test_arena(), "%s%s", fixture.won ? "rrr" : "", fixture.moves);
        fixture.art = 1;
        fixture.muted = 0;
        assert_edit_keeps(i, &fixture, save_after(fixture.game, moves));
    }
}

static void an_old_save_keeps_its_ticks_when_every_level_is_edited(void **state) {
    (void)state;
    Fixture fixture;
    assert_true(fixture_at(KEEPSAKE, &fixture));
    const Replacements rename = {{"Goal", "Exit"}};
    Lockstep *lockstep =
        open_with(copy_edited(folder_of(&fixture), "game.txt", rename), file_of(&fixture));
    lockstep_step(lockstep, 'x');
    // Its checkpoint does not say what the cells began with, so it cannot be trusted.
    assert_int_equal(lockstep->host->play.scene, SCENE_MESSAGE);
    lockstep_step(lockstep, 'x');
    assert_int_equal(level_shown(lockstep->host), fixture.level);
    assert_string_equal(tick_letters(lockstep->host), "vv--");
    lockstep_close(lockstep);
}

static void another_games_save_is_offered_or_ignored(void **state) {
    (void)state;
    Fixture fixture;
    assert_true(fixture_at(KEEPSAKE, &fixture));
    const Replacements sibling = {{"Keepsake", "Other"}, {"P.G", "P..#G"}, {"#P*.", "#P.*"}};
    Lockstep *lockstep =
        open_with(copy_edited(folder_of(&fixture), "game.txt", sibling), file_of(&fixture));
    assert_int_equal(lockstep->host->play.menu.options[1], LABEL_OTHER_SAVE);
    lockstep_step(lockstep, 'x');
    assert_int_equal(lockstep->host->play.scene, SCENE_ASK_NEW_GAME);
    lockstep_close(lockstep);

    lockstep = open_with(TESELA_SOURCE_DIR "/tests/saves/hamlet/game.txt", file_of(&fixture));
    assert_int_equal(lockstep->host->play.menu.count, 1);
    lockstep_close(lockstep);
}

// ---- Power cuts ----

// In level 2 the presses come faster than a slow chip can take their saves.
static ChipWrites record_writes(Session *session) {
    ChipWrites writes = {0};
    const char presses[] = "x" POWER_CUT_PRESSES;
    for (size_t i = 0; presses[i]; i++) {
        chip_record_frame(session, session_key(presses[i]), &writes);
        for (uint32_t frame = 0; frame < (i < 2 ? FRAMES_TO_NEXT_LEVEL : 1); frame++) {
            chip_record_frame(session, 0, &writes);
        }
    }
    for (uint32_t frame = 0; frame < FRAMES_TO_SAVE; frame++) {
        chip_record_frame(session, 0, &writes);
    }
    return writes;
}

typedef struct {
    Lockstep *lockstep;
    Buffer file;
    uint32_t cuts;
} PowerCutTest;

static uint32_t progress_after_cut(PowerCutTest *cut_test) {
    const uint32_t progress = count_saved_presses(cut_test->file.bytes, CHIP.size);
    if (++cut_test->cuts % CHIP.cuts_per_boot == 0) {
        save_memory_load(cut_test->lockstep->save_memory, cut_test->file.bytes, CHIP.size);
        start_and_continue(cut_test->lockstep, cut_test->file);
    }
    return progress;
}

// A cut at a byte leaves the rest of the write either spoiled or as it was. Returns the progress
// once the write is done.
static uint32_t cut_at_each_byte(PowerCutTest *cut_test, const ChipWrite *write, uint32_t before) {
    uint8_t *place = cut_test->file.bytes + write->offset;
    uint8_t old[LONGEST_WRITE];
    memcpy(old, place, write->size);
    memcpy(place, write->bytes, write->size);
    const uint32_t after = count_saved_presses(cut_test->file.bytes, CHIP.size);
    assert_true(after >= before);
    for (uint32_t cut = 0; cut < 2 * write->size; cut++) {
        for (uint32_t i = 0; i < write->size; i++) {
            place[i] = i < cut / 2 ? write->bytes[i] : cut % 2 ? (uint8_t)~write->bytes[i] : old[i];
        }
        const uint32_t progress = progress_after_cut(cut_test);
        assert_true(progress == before || progress == after);
    }
    memcpy(place, write->bytes, write->size);
    return after;
}

static void a_power_cut_at_any_byte_leaves_the_old_or_the_new(void **state) {
    (void)state;
    PowerCutTest cut_test = {.lockstep = lockstep_open(write_power_cut_game(NULL), FROM_TITLE, 1)};
    cut_test.file = chip_file(cut_test.lockstep->session);
    const ChipWrites writes = record_writes(cut_test.lockstep->session);
    const Buffer finished = chip_file(cut_test.lockstep->session);
    uint32_t progress = 0;
    for (uint32_t i = 0; i < writes.count; i++) {
        progress = cut_at_each_byte(&cut_test, &writes.items[i], progress);
    }
    assert_memory_equal(cut_test.file.bytes, finished.bytes, CHIP.size);
    assert_int_equal(progress, strlen(POWER_CUT_PRESSES));
    print_message("%u cuts in %u writes\n", cut_test.cuts, writes.count);
    lockstep_close(cut_test.lockstep);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fixture_opens_whole),
        cmocka_unit_test(mansion_goes_on_in_the_hall_after_an_edit_in_the_tower),
        cmocka_unit_test(so_does_a_save_of_the_first_release),
        cmocka_unit_test(an_old_save_that_has_been_continued_outlasts_a_rename),
        cmocka_unit_test(old_and_new_saves_outlast_new_titles_objects_and_names),
        cmocka_unit_test(an_old_save_keeps_its_ticks_when_every_level_is_edited),
        cmocka_unit_test(another_games_save_is_offered_or_ignored),
        cmocka_unit_test(a_power_cut_at_any_byte_leaves_the_old_or_the_new),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
