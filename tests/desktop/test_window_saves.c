// Whose save `tesela play` takes, what two windows do to one save, and what leaving saves.
#include <unistd.h>

#include "src/cli/project.h"
#include "tests/desktop/desktop.h"

// Each step right is a checkpoint.
static const PlayGameSpec GAME = {
    .rules = "[ right Player ] -> checkpoint",
    .levels = "P...G\n\nP.G\n\nP..G\n\nPG",
};

static PlayGameSpec titled(const char *title) {
    PlayGameSpec spec = GAME;
    spec.title = title;
    return spec;
}

// Makes game.txt a link to a file of that name, which is then the game's real path.
static void put_game_at(const char *name, PlayGameSpec spec) {
    const char *path = scratch_file(name, play_game_source(spec));
    unlink(scratch_path("game.txt"));
    assert_int_equal(symlink(path, scratch_path("game.txt")), 0);
}

static void reach(PlayGameSpec spec, const char *letters, uint32_t level) {
    press(letters);
    expect_title(arena_format(test_arena(), "%s - level %u of 4 - Tesela",
                              spec.title ? spec.title : "Test", level));
}

// Opens the game, presses buttons that lead to a level, and quits.
static void visit(PlayGameSpec spec, const char *letters, uint32_t level) {
    open_window(NULL);
    reach(spec, letters, level);
    close_window();
}

static void expect_first_level_after(const char *moves) {
    PlayGameSpec spec = GAME;
    spec.start_level = 1;
    expect_screen(host_after_presses(spec, moves));
}

static void a_new_title_keeps_the_save_and_the_old_title_brings_nothing_back(void **state) {
    (void)state;
    put_game_at("one.txt", titled("Old"));
    visit(titled("Old"), "xrrrr", 2);
    put_game_at("one.txt", titled("New"));
    visit(titled("New"), "xrr", 3);
    put_game_at("one.txt", titled("Old"));
    visit(titled("Old"), "x", 3);
    put_game_at("one.txt", titled("New"));
    visit(titled("New"), "uxdx", 1); // New game erases the save with a single write.
    put_game_at("one.txt", titled("Old"));
    visit(titled("Old"), "x", 1);
}

static void an_untitled_game_keeps_its_save_when_its_first_level_is_edited(void **state) {
    (void)state;
    PlayGameSpec spec = titled("");
    const char *title =
        arena_format(test_arena(), "%s - level 2 of 4 - Tesela", scratch_path("game.txt"));
    static const char *const presses[] = {"xrrrr", "x"};
    for (size_t i = 0; i < sizeof presses / sizeof *presses; i++) {
        put_game_at("one.txt", spec);
        open_window(NULL);
        press(presses[i]);
        expect_title(title);
        close_window();
        spec.levels = arena_format(test_arena(), ".%s", spec.levels);
    }
}

static void another_game_at_the_same_path_leaves_the_first_ones_save(void **state) {
    (void)state;
    put_game_at("one.txt", titled("Old"));
    visit(titled("Old"), "xrrrr", 2);
    put_game_at("one.txt", titled("New"));
    visit(titled("New"), "xrr", 3);
    // This one has the title that the first game's file is still named after.
    const PlayGameSpec stranger = {.title = "Old", .levels = "GP\n\nG.P\n\nG..P\n\nG...P"};
    put_game_at("one.txt", stranger);
    visit(stranger, "xl", 2);
    put_game_at("one.txt", titled("New"));
    visit(titled("New"), "x", 3);
    put_game_at("one.txt", stranger);
    visit(stranger, "x", 2);
}

static void a_game_that_shares_only_its_first_level_starts_anew(void **state) {
    (void)state;
    put_game_at("one.txt", GAME);
    visit(GAME, "xrrrr", 2);
    const PlayGameSpec sibling = {.levels = "P...G\n\nG.P\n\nG..P\n\nGP"};
    put_game_at("two.txt", sibling);
    visit(sibling, "x", 1);
    open_window(NULL);
    reach(sibling, "xrrrr", 2);
    reach(sibling, "ll", 3);
    close_window();
    put_game_at("one.txt", GAME);
    visit(GAME, "x", 2);
}

static void a_moved_game_is_offered_its_save_under_a_new_title_too(void **state) {
    (void)state;
    put_game_at("one.txt", GAME);
    visit(GAME, "xrrrr", 2);
    put_game_at("two.txt", titled("Moved"));
    visit(titled("Moved"), "x", 1);
    visit(titled("Moved"), "dxrr", 3);
    visit(titled("Moved"), "x", 3);
    put_game_at("one.txt", GAME);
    visit(GAME, "x", 2);
}

static void a_save_of_the_same_path_is_offered_before_one_elsewhere(void **state) {
    (void)state;
    put_game_at("one.txt", GAME);
    visit(GAME, "xrrrr", 2);
    const PlayGameSpec edited = {.title = "New", .levels = "P...G\n\nP.G\n\nP..G.\n\nPG"};
    put_game_at("two.txt", edited);
    visit(edited, "xrrrr", 2);
    visit(edited, "xrr", 3);
    put_game_at("one.txt", edited);
    visit(edited, "dx", 2);
}

// Leaves one window at the start of level 1, after a second has got to level 2 and quit.
static void fall_behind_another_window(PlayGameSpec spec) {
    put_game_at("one.txt", spec);
    open_window(NULL);
    reach(spec, "x", 1);
    switch_window();
    visit(spec, "xrrrr", 2);
    switch_window();
}

static void the_further_save_stays_and_the_other_can_be_chosen_twice(void **state) {
    (void)state;
    fall_behind_another_window(GAME);
    press("rr");
    expect_first_level_after("rr");
    close_window();
    visit(GAME, "x", 2);
    open_window(NULL);
    press("dx");
    expect_first_level_after("rr");
    close_window();
    visit(GAME, "x", 1);
    visit(GAME, "dx", 2);
}

static void the_further_save_outlasts_a_reload_of_the_source(void **state) {
    (void)state;
    fall_behind_another_window(GAME);
    scratch_file("one.txt", play_game_source(titled("Edited")));
    expect_title("Edited - level 1 of 4 - Tesela");
    press("r");
    expect_first_level_after("r");
    close_window();
    visit(titled("Edited"), "x", 2);
    visit(titled("Edited"), "dx", 1);
}

static void a_window_that_overtakes_has_the_save(void **state) {
    (void)state;
    fall_behind_another_window(GAME);
    reach(GAME, "rrrr", 2);
    reach(GAME, "rr", 3);
    close_window();
    visit(GAME, "x", 3);
    visit(GAME, "dx", 2);
}

static void a_new_game_in_one_window_keeps_the_others_progress(void **state) {
    (void)state;
    fall_behind_another_window(GAME);
    press("mux"); // Quit
    expect_title("Test - Tesela");
    reach(GAME, "uxdx", 1);
    close_window();
    visit(GAME, "dx", 2);
}

static void the_ending_in_one_window_leaves_the_other_saving_and_all_ticks(void **state) {
    (void)state;
    PlayGameSpec spec = GAME;
    spec.prelude = "level_select";
    put_game_at("one.txt", spec);
    open_window(NULL);
    reach(spec, "x", 1);
    switch_window();
    open_window("4");
    press("r");
    expect_title("Test - Tesela");
    close_window();
    switch_window();
    reach(spec, "rrrr", 2);
    close_window();

    // The same ticks, won in one sitting.
    HostGame *host = host_after_presses(spec, "xrrrr.");
    saves_write_won(&host->play.slots, host->play.game.pack, 3);
    tap(host, "muux");
    assert_int_equal(host->play.scene, SCENE_LEVEL_LIST);
    open_window(NULL);
    reach(spec, "x", 2);
    press("muux");
    expect_screen(host);
    close_window();
}

// ---- Jumping to a level ----

static void skipping_back_keeps_the_further_save(void **state) {
    (void)state;
    put_game_at("one.txt", GAME);
    open_window(NULL);
    reach(GAME, "xrrrr", 2);
    xdotool("key p Right");
    expect_first_level_after("r");
    close_window();
    visit(GAME, "x", 2);
    visit(GAME, "dx", 1);
}

static void skipping_ahead_keeps_the_earlier_save_as_the_other(void **state) {
    (void)state;
    put_game_at("one.txt", GAME);
    open_window(NULL);
    reach(GAME, "xrrrr", 2);
    xdotool("key n Right");
    close_window();
    visit(GAME, "x", 3);
    visit(GAME, "dx", 2);
}

// ---- Worlds ----

static void put_world(void) {
    static const char *const names[] = {"game.txt", "hamlet.world", "west.tmx", "east.tmx",
                                        "tiles.png"};
    unlink(scratch_path("game.txt"));
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        size_t size = 0;
        const char *bytes = read_file(
            arena_format(test_arena(), TESELA_SOURCE_DIR "/tests/saves/hamlet/%s", names[i]),
            &size);
        scratch_bytes(names[i], bytes, size);
    }
}

// `letters` are pressed from the title of a game with no save.
static void expect_world_after(const char *letters) {
    Project project = {0};
    const Options options = {.game = scratch_path("game.txt")};
    assert_int_equal(project_open(&project, &options, (PackOptions){0}), STATUS_DONE);
    const CompiledGame compiled = {.game = project.game, .pack = (Pack *)project.pack};
    HostGame *host = host_start_with_screen(&compiled, NULL, WINDOW_WIDTH, WINDOW_HEIGHT);
    tap(host, letters);
    expect_screen(host);
    project_close(&project);
}

// Opens the world, presses buttons, and expects the board that `from_start` leads to.
static void visit_world(const char *letters, const char *from_start) {
    open_window(NULL);
    press(letters);
    expect_world_after(from_start);
    close_window();
}

static void quitting_in_a_walk_saves_it(void **state) {
    (void)state;
    put_world();
    open_window("1");
    press("r");
    close_window();
    visit_world("xu", "xr.u.");
}

static void starting_in_a_world_keeps_its_further_save(void **state) {
    (void)state;
    put_world();
    visit_world("xru", "xr.u.");
    open_window("1");
    press("l");
    close_window();
    visit_world("x", "xr.u.");
    visit_world("dxu", "xl.u.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_new_title_keeps_the_save_and_the_old_title_brings_nothing_back),
        WINDOW_TEST(an_untitled_game_keeps_its_save_when_its_first_level_is_edited),
        WINDOW_TEST(another_game_at_the_same_path_leaves_the_first_ones_save),
        WINDOW_TEST(a_game_that_shares_only_its_first_level_starts_anew),
        WINDOW_TEST(a_moved_game_is_offered_its_save_under_a_new_title_too),
        WINDOW_TEST(a_save_of_the_same_path_is_offered_before_one_elsewhere),
        WINDOW_TEST(the_further_save_stays_and_the_other_can_be_chosen_twice),
        WINDOW_TEST(the_further_save_outlasts_a_reload_of_the_source),
        WINDOW_TEST(a_window_that_overtakes_has_the_save),
        WINDOW_TEST(a_new_game_in_one_window_keeps_the_others_progress),
        WINDOW_TEST(the_ending_in_one_window_leaves_the_other_saving_and_all_ticks),
        WINDOW_TEST(skipping_back_keeps_the_further_save),
        WINDOW_TEST(skipping_ahead_keeps_the_earlier_save_as_the_other),
        WINDOW_TEST(quitting_in_a_walk_saves_it),
        WINDOW_TEST(starting_in_a_world_keeps_its_further_save),
    };
    return cmocka_run_group_tests(tests, start_display, stop_display);
}
