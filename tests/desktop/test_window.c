// `tesela play` as a player meets it.
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/desktop/desktop.h"

static const PlayGameSpec GAME = {
    .levels = "message Hello\n\nP*..\n..G.\n\nmessage Two\n\n.P*.G#\n######\n\n#P..G\n#....",
};

static PlayGameSpec from_level(PlayGameSpec spec, uint32_t level) {
    spec.start_level = level;
    return spec;
}

static void a_level_is_won_with_an_undo_and_the_game_continues_after_quitting(void **state) {
    (void)state;
    save_game(GAME);
    open_window(NULL);
    HostGame *host = host_after_presses(GAME, "");
    expect_screen(host);
    static const char *const steps[] = {"x", "xr", "z", "rrs", "m", "m", "drr"};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        press(steps[i]);
        tap(host, steps[i]);
        idle(host, SECOND);
        expect_screen(host);
    }
    assert_message(host, "Two");
    close_window();

    open_window(NULL);
    press("xx");
    expect_title("Test - level 2 of 3 - Tesela");
    expect_screen(host_after_presses(from_level(GAME, 2), ""));
    assert_contains(close_window(), "no sound device");
}

static void the_other_keys_of_puzzlescript_work_and_chords_do_not(void **state) {
    (void)state;
    const PlayGameSpec spec = {.rules = "[ action Player ] -> [ Player Heart ]",
                               .levels = open_level(8, 5, 0, 0),
                               .start_level = 1};
    save_game(spec);
    open_window("1");
    xdotool("key d space d Return s c s a w u BackSpace ctrl+s alt+d d");
    expect_screen(host_after_presses(spec, "rxrxdxdluzzr"));
    close_window();
}

static void a_held_key_repeats(void **state) {
    (void)state;
    const PlayGameSpec spec = {.levels = "P....#G", .start_level = 1};
    save_game(spec);
    open_window("1");
    xdotool("keydown Right");
    expect_screen(host_after_presses(spec, "rrrr"));
    xdotool("keyup Right");
    close_window();
}

static void the_mouse_chooses_steps_and_undoes(void **state) {
    (void)state;
    save_game(GAME);
    open_window(NULL);
    const Page *page = &host_after_presses(GAME, "")->play.screen.page;
    xdotool("mousemove 240 %d click 1", (page->menu_top + 4) * page->zoom);
    expect_screen(host_after_presses(GAME, "x"));
    xdotool("click 1");
    expect_screen(host_after_presses(GAME, "xx"));
    xdotool("mousemove 470 100 click 1");
    expect_screen(host_after_presses(GAME, "xxr"));
    xdotool("click 3");
    expect_screen(host_after_presses(GAME, "xx"));
    xdotool("click 2");
    expect_screen(host_after_presses(GAME, "xxm"));
    xdotool("mousemove 240 %d", (page->menu_top + PAGE_OPTION_HEIGHT + 4) * page->zoom);
    expect_screen(host_after_presses(GAME, "xxmd"));
    close_window();
}

static void the_screen_is_the_windows_size_or_the_consoles(void **state) {
    (void)state;
    save_game(GAME);
    open_window("3");
    xdotool("windowsize WINDOW 651 403");
    expect_screen(host_start_with_screen(compile_play_game(from_level(GAME, 3)), NULL, 650, 403));
    xdotool("key v Escape");
    HostGame *host = host_start(compile_play_game(from_level(GAME, 3)), NULL);
    const ScreenPlacement enlarged = {(651 - 480) / 2, (403 - 320) / 2, 2, true};
    tap(host, "m");
    expect_placed(host, enlarged);
    press("mr");
    tap(host, "mr");
    expect_placed(host, enlarged);
    close_window();
}

static void keys_skip_levels_and_list_themselves(void **state) {
    (void)state;
    save_game(GAME);
    open_window(NULL);
    xdotool("key n Next");
    expect_screen(host_after_presses(from_level(GAME, 2), ""));
    xdotool("key n n");
    expect_words("There is no later level");
    xdotool("key p Prior F1");
    expect_words("Hint from the solver");
    press("dr"); // the first only closes the list
    expect_screen(host_after_presses(from_level(GAME, 1), "r"));
    close_window();
}

static void hints_lead_from_the_present_position_or_say_that_it_is_lost(void **state) {
    (void)state;
    save_game((PlayGameSpec){.prelude = "run_rules_on_level_start",
                             .rules = "late [ Player Sign ] [ Goal ] -> [ Player ] [ Heart ]",
                             .levels = "SP.#\n##.G\n\nP#G"});
    open_window("1");
    xdotool("key Right h");
    expect_words("Hint: go down. 2 moves to win.");
    press("d");
    expect_words("Hint: go right. 1 move to win.");
    press("ull");
    expect_no_words("Hint:");
    xdotool("key h");
    expect_words("This position is lost.");
    xdotool("key n h");
    expect_words("This level cannot be won.");
    close_window();
}

static void hints_keep_within_the_moves_left(void **state) {
    (void)state;
    save_game((PlayGameSpec){.levels = "move_limit 3\nP.G"});
    open_window("1");
    xdotool("key Up h");
    expect_words("Hint: go right. 2 moves to win.");
    xdotool("key Up");
    expect_no_words("Hint:");
    xdotool("key h");
    expect_words("This position is lost.");
    xdotool("key Up");
    expect_no_words("lost");
    xdotool("key h");
    expect_words("This position is lost.");
    close_window();
}

static void the_game_goes_on_while_the_solver_thinks(void **state) {
    (void)state;
    const PlayGameSpec spec = {
        .rules = "late [ Crate | Crate | Crate | Crate | Crate | Crate | Crate | Crate ] "
                 "[ Player Sign ] -> win",
        .levels = "P........\n.*.*.*.*.\n.........\n.*.*.*...\n........S",
        .start_level = 1};
    save_game(spec);
    open_window("1");
    xdotool("key h");
    expect_words("Looking for a hint");
    press("r");
    expect_screen(host_after_presses(spec, "r"));
    xdotool("key h");
    close_window();
}

static bool has_sound(const void *path) {
    struct stat facts;
    size_t size = 0;
    const char *bytes = stat(path, &facts) == 0 ? read_file(path, &size) : "";
    while (size > 0 && bytes[size - 1] == 0) {
        size--;
    }
    return size > 0;
}

static void sound_reaches_the_device(void **state) {
    (void)state;
    const char *source = play_game_source((PlayGameSpec){.levels = "P...G"});
    const char *layers = strstr(source, "COLLISIONLAYERS");
    scratch_file("game.txt", arena_format(test_arena(), "%.*sPlayer move 36772507\n\n%s",
                                          (int)(layers - source), source, layers));
    setenv("SDL_AUDIODRIVER", "disk", true);
    setenv("SDL_DISKAUDIOFILE", scratch_path("sound.raw"), true);
    open_window("1");
    assert_false(has_sound(scratch_path("sound.raw")));
    press("r");
    expect(has_sound, scratch_path("sound.raw"), "a sound");
    close_window();
}

static const char *only_save(void) {
    glob_t found;
    assert_int_equal(
        glob(arena_format(test_arena(), "%s/tesela/*", data_folder()), 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    const char *path = arena_format(test_arena(), "%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

static void a_save_outlasts_an_edit_that_needs_a_larger_one(void **state) {
    (void)state;
    PlayGameSpec spec = {.title = "../A Game?", .levels = "PG\n\nP.G\n\nP..SG"};
    save_game(spec);
    open_window(NULL);
    press("xr");
    expect_title("../A Game? - level 2 of 3 - Tesela");
    press("rr");
    expect_title("../A Game? - level 3 of 3 - Tesela");
    close_window();
    assert_contains(only_save(), "/tesela/a-game-");

    spec.rules = "late [ Player Sign ] -> checkpoint";
    save_game(spec);
    open_window(NULL);
    press("x");
    expect_title("../A Game? - level 3 of 3 - Tesela");
    close_window();
}

// Plays a game from its title as game.txt, by way of a link to a file of its own.
static void open_linked(const char *name, const char *levels) {
    const char *path = scratch_file(name, play_game_source((PlayGameSpec){.levels = levels}));
    unlink(scratch_path("game.txt"));
    assert_int_equal(symlink(path, scratch_path("game.txt")), 0);
    open_window(NULL);
    press("x");
}

static void games_with_one_title_keep_their_own_saves(void **state) {
    (void)state;
    static const char first[] = "PG\n\nP.G\n\nP..G";
    open_linked("first.txt", first);
    press("r");
    expect_title("Test - level 2 of 3 - Tesela");
    close_window();

    open_linked("namesake.txt", "GP\n\n.GP\n\nG..P");
    expect_title("Test - level 1 of 3 - Tesela");
    press("l");
    expect_title("Test - level 2 of 3 - Tesela");
    press("l");
    expect_title("Test - level 3 of 3 - Tesela");
    close_window();

    open_linked("first.txt", first);
    expect_title("Test - level 2 of 3 - Tesela");
    close_window();
    unlink(scratch_path("game.txt"));
}

static void a_window_that_was_left_open_takes_up_the_progress_made_in_another(void **state) {
    (void)state;
    save_game((PlayGameSpec){.levels = "PG\n\nP.G"});
    open_window(NULL);
    press("xr");
    expect_title("Test - level 2 of 2 - Tesela");
    close_window();
    const char *save = only_save();
    assert_int_equal(rename(save, scratch_path("aside")), 0);

    open_window(NULL);
    expect_screen(host_after_presses((PlayGameSpec){.levels = "PG\n\nP.G"}, ""));
    assert_int_equal(rename(scratch_path("aside"), save), 0);
    press("x");
    expect_title("Test - level 2 of 2 - Tesela");
    close_window();
}

static void a_game_that_cannot_be_saved_says_so_and_goes_on(void **state) {
    (void)state;
    assert_int_equal(setenv("XDG_DATA_HOME", scratch_file("a file", ""), true), 0);
    save_game((PlayGameSpec){.levels = "PG\n\nP.G"});
    open_window("1");
    press("r");
    expect_title("Test - level 2 of 2 - Tesela");
    assert_contains(close_window(), "could not be saved");
}

static void what_prevents_a_window_is_explained(void **state) {
    (void)state;
    save_game(GAME);
    const char *game = scratch_path("game.txt");
    assert_int_equal(TESELA("play", game, "--level", "4").status, 2);
    CommandResult result = TESELA("play", scratch_path("absent.txt"));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "absent.txt");
    assert_contains(TESELA("play", scratch_path("")).err, "is a folder");

    const char *display = arena_format(test_arena(), "%s", getenv("DISPLAY"));
    unsetenv("DISPLAY");
    result = TESELA("play", game);
    setenv("DISPLAY", display, true);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "there is no display");

    // The loader takes this for SDL, and cannot load it.
    scratch_file("libSDL2-2.0.so.0", "");
    setenv("LD_LIBRARY_PATH", scratch_path(""), true);
    result = TESELA("play", game);
    const CommandResult other = TESELA("check", game);
    unsetenv("LD_LIBRARY_PATH");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "needs SDL2");
    assert_int_equal(other.status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_level_is_won_with_an_undo_and_the_game_continues_after_quitting),
        WINDOW_TEST(the_other_keys_of_puzzlescript_work_and_chords_do_not),
        WINDOW_TEST(a_held_key_repeats),
        WINDOW_TEST(the_mouse_chooses_steps_and_undoes),
        WINDOW_TEST(the_screen_is_the_windows_size_or_the_consoles),
        WINDOW_TEST(keys_skip_levels_and_list_themselves),
        WINDOW_TEST(hints_keep_within_the_moves_left),
        WINDOW_TEST(hints_lead_from_the_present_position_or_say_that_it_is_lost),
        WINDOW_TEST(the_game_goes_on_while_the_solver_thinks),
        WINDOW_TEST(sound_reaches_the_device),
        WINDOW_TEST(a_save_outlasts_an_edit_that_needs_a_larger_one),
        WINDOW_TEST(games_with_one_title_keep_their_own_saves),
        WINDOW_TEST(a_window_that_was_left_open_takes_up_the_progress_made_in_another),
        WINDOW_TEST(a_game_that_cannot_be_saved_says_so_and_goes_on),
        WINDOW_TEST(what_prevents_a_window_is_explained),
    };
    return cmocka_run_group_tests(tests, start_display, stop_display);
}
