// `tesela play` as an author meets it: the game's files change while it runs.
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "tests/desktop/desktop.h"
#include "tests/desktop/endless_rule.h"

static const char OTHER_COLOUR[] = "background_color blue";

static void save_by_renaming(PlayGameSpec spec) {
    assert_int_equal(
        rename(scratch_file("draft", play_game_source(spec)), scratch_path("game.txt")), 0);
}

static void the_position_and_its_undo_outlast_edits_elsewhere(void **state) {
    (void)state;
    PlayGameSpec spec = {.levels = "PG\n\nP*...\n....G", .start_level = 2};
    save_game(spec);
    open_window("2");
    press("rrd");
    expect_screen(host_after_presses(spec, "rrd"));

    spec.prelude = OTHER_COLOUR;
    save_game(spec);
    expect_screen(host_after_presses(spec, "rrd"));

    spec.levels = "PG\n\nP.G\n\nP*...\n....G";
    spec.objects = "Spare\nred";
    spec.layers = "Spare";
    spec.start_level = 3;
    save_by_renaming(spec);
    expect_title("Test - level 3 of 3 - Tesela");
    press("zz");
    expect_screen(host_after_presses(spec, "r"));
    close_window();
}

static void the_moves_are_played_again_under_new_rules(void **state) {
    (void)state;
    PlayGameSpec spec = {.levels = "P....G", .start_level = 1};
    save_game(spec);
    open_window("1");
    press("rr");
    expect_screen(host_after_presses(spec, "rr"));
    spec.rules = "[ > Player ] -> [ > Player Heart ]";
    save_game(spec);
    expect_screen(host_after_presses(spec, "rr"));

    spec.rules = "[ > Player ] -> win";
    save_game(spec);
    expect_words("The level starts again");
    expect_screen(host_after_presses(spec, ""));
    close_window();
}

static void the_moves_spent_and_the_question_in_hand_outlast_edits(void **state) {
    (void)state;
    PlayGameSpec spec = {.levels = "move_limit 2\nP.G\nquestion A?\nright a\nwrong b",
                         .start_level = 1};
    save_game(spec);
    open_window("1");
    press("urr");
    expect_screen(host_after_presses(spec, "ur"));
    spec.levels = "move_limit 5\nP.G\nquestion A?\nright a\nwrong b";
    save_game(spec);
    expect_screen(host_after_presses(spec, "ur"));
    press("r");
    expect_screen(host_after_presses(spec, "urr."));
    for (uint32_t edit = 0; edit < 2; edit++) {
        spec.levels = arena_format(test_arena(), "P.G\nquestion Edit %u?\nright a\nwrong b", edit);
        save_game(spec);
        expect_screen(host_after_presses(spec, "rr."));
    }
    close_window();
}

static void an_edited_level_starts_again_and_a_removed_one_gives_way(void **state) {
    (void)state;
    PlayGameSpec spec = {.levels = "PG\n\nP...G", .start_level = 2};
    save_game(spec);
    open_window("2");
    press("r");
    expect_screen(host_after_presses(spec, "r"));
    spec.levels = "PG\n\nP..*G";
    save_game(spec);
    expect_screen(host_after_presses(spec, ""));
    save_game((PlayGameSpec){.levels = "PG"});
    expect_title("Test - level 1 of 1 - Tesela");
    spec = (PlayGameSpec){.levels = "message Only words"};
    save_game(spec);
    expect_screen(host_after_presses(spec, ""));
    press("x");
    expect_screen(host_after_presses(spec, "x"));
    spec.levels = "message Other words";
    save_game(spec);
    expect_screen(host_after_presses(spec, "x"));
    close_window();
}

static void a_game_continued_from_a_checkpoint_keeps_its_position(void **state) {
    (void)state;
    PlayGameSpec spec = {.prelude = "step_counter",
                         .rules = "late [ Player Sign ] -> checkpoint",
                         .levels = "P.S...G"};
    save_game(spec);
    open_window(NULL);
    press("xrrr");
    expect_screen(host_after_presses(spec, "xrrr"));
    close_window();
    open_window(NULL);
    press("xrr");
    expect_screen(host_after_presses(spec, "xrrrr"));
    spec.prelude = "step_counter\nbackground_color blue";
    save_game(spec);
    expect_screen(host_after_presses(spec, "xrrrr"));
    press("s");
    expect_screen(host_after_presses(spec, "xrr"));
    close_window();
}

static void the_list_of_levels_is_not_taken_for_a_level(void **state) {
    (void)state;
    PlayGameSpec spec = {.prelude = "level_select", .levels = "PG\n\nP.G"};
    save_game(spec);
    open_window(NULL);
    press("dx");
    expect_screen(host_after_presses(spec, "dx"));
    xdotool("key h");
    expect_words("Hints are for levels");
    spec.levels = "PG\n\nP..G";
    save_game(spec);
    expect_screen(host_after_presses(spec, ""));
    close_window();
}

static uint32_t line_of(PlayGameSpec spec, const char *text) {
    const char *source = play_game_source(spec);
    uint32_t line = 1;
    for (const char *at = strstr(source, text); at > source; at--) {
        line += at[-1] == '\n';
    }
    return line;
}

static void an_error_is_shown_while_the_last_good_build_runs(void **state) {
    (void)state;
    PlayGameSpec spec = {.levels = "P....G", .start_level = 1};
    const PlayGameSpec broken = {.rules = "[ Crat ] -> [ ]", .levels = spec.levels};
    save_game(spec);
    open_window("1");
    save_game(broken);
    expect_words(
        arena_format(test_arena(), "Error in game.txt, line %u", line_of(broken, "Crat ")));
    expect_words("did you mean 'Crate'?");
    expect_title("Test - level 1 of 1 - error - Tesela");
    press("rr");
    HostGame *host = host_after_presses(spec, "rr");
    play_resize(&host->play, WINDOW_WIDTH, room_above_error());
    expect_screen(host);

    assert_int_equal(remove(scratch_path("game.txt")), 0);
    expect_words("cannot read it");
    spec.prelude = OTHER_COLOUR;
    save_game(spec);
    expect_screen(host_after_presses(spec, "rr"));
    assert_contains(close_window(), "error: nothing is named 'Crat'");
}

static void a_first_build_that_fails_waits_for_a_good_one(void **state) {
    (void)state;
    const PlayGameSpec spec = {.levels = "PG\n\nP..G", .start_level = 2};
    save_game((PlayGameSpec){.levels = "P?G"});
    open_window("2");
    expect_words("The game will start when");
    xdotool("key Right h n v v F1 F1 mousemove 99 99 click 1");
    expect_words("Whole window");
    save_game(spec);
    expect_screen(host_after_presses(spec, ""));
    close_window();
}

static void a_named_file_is_watched_even_while_it_is_missing(void **state) {
    (void)state;
    static const char sound[] = "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0"
                                "\1\0\x08\0data\4\0\0\0\x80\x90\x70\x80";
    const char *source = play_game_source((PlayGameSpec){.levels = "P..G"});
    const char *layers = strstr(source, "COLLISIONLAYERS");
    scratch_file("game.txt", arena_format(test_arena(), "%.*sPlayer move sounds/step.wav\n\n%s",
                                          (int)(layers - source), source, layers));
    open_window("1");
    expect_words("step.wav");
    assert_int_equal(mkdir(scratch_path("sounds"), S_IRWXU), 0);
    scratch_bytes("sounds/Step.wav", sound, sizeof sound - 1);
    expect_title("Test - level 1 of 1 - Tesela");
    scratch_file("sounds/Step.wav", "spoilt");
    expect_title("Test - level 1 of 1 - error - Tesela");
    scratch_bytes("sounds/Step.wav", sound, sizeof sound - 1);
    expect_title("Test - level 1 of 1 - Tesela");
    close_window();
}

static void an_endless_rule_can_be_escaped_mended_or_closed(void **state) {
    (void)state;
    PlayGameSpec spec = {.rules = ENDLESS_RULE, .levels = "P.S.G.\n......", .start_level = 1};
    const PlayGameSpec endless = spec;
    save_game(endless);
    open_window("1");
    press("rrm");
    expect_screen(host_after_presses(spec, "m"));
    press("m");
    spec.rules = "";
    spec.prelude = OTHER_COLOUR;
    save_game(spec);
    expect_screen(host_after_presses(spec, "r"));
    press("rr");
    expect_screen(host_after_presses(spec, "rrr"));
    save_game(endless);
    expect_screen(host_after_presses(endless, ""));
    press("rr");
    close_window();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(the_position_and_its_undo_outlast_edits_elsewhere),
        WINDOW_TEST(the_moves_are_played_again_under_new_rules),
        WINDOW_TEST(the_moves_spent_and_the_question_in_hand_outlast_edits),
        WINDOW_TEST(an_edited_level_starts_again_and_a_removed_one_gives_way),
        WINDOW_TEST(a_game_continued_from_a_checkpoint_keeps_its_position),
        WINDOW_TEST(the_list_of_levels_is_not_taken_for_a_level),
        WINDOW_TEST(an_error_is_shown_while_the_last_good_build_runs),
        WINDOW_TEST(a_first_build_that_fails_waits_for_a_good_one),
        WINDOW_TEST(a_named_file_is_watched_even_while_it_is_missing),
        WINDOW_TEST(an_endless_rule_can_be_escaped_mended_or_closed),
    };
    return cmocka_run_group_tests(tests, start_display, stop_display);
}
