// Two screens: what each shows, and what the stylus does.
#include <string.h>

#include "format/art.h"
#include "runtime/draw/page.h"
#include "tests/play/touch_screen.h"

enum {
    PIXELS = DUAL_SCREEN_WIDTH * DUAL_SCREEN_HEIGHT,
    STRIPE_PIXELS = DUAL_SCREEN_WIDTH * STRIPE_ROWS,
};

static HostGame *start_in_level(PlayGameSpec spec) {
    spec.start_level = 1;
    return host_start_dual(compile_play_game(spec), NULL);
}

static Touch touch_at_message(const HostGame *host, const char *text) {
    const Game *game = host->compiled->game;
    uint32_t message = 0;
    while (strcmp(game->messages[message], text) != 0) {
        assert_true(++message < game->message_count);
    }
    return touch_at_words(host, pack_message(host->compiled->pack, message));
}

static bool shows_message(const HostGame *host, const char *text) {
    return touch_at_message(host, text).is_down;
}

static void a_game_is_started_left_and_continued_by_touch(void **state) {
    (void)state;
    SaveMemory save_memory = {0};
    const CompiledGame *game =
        compile_play_game((PlayGameSpec){.levels = "message Hi\n\nPG\n\nP..G"});
    HostGame *host = host_start_dual(game, &save_memory);
    assert_int_equal(host->play.screen.kind, SCREEN_PAGE);
    assert_false(page_has(host, LABEL_NEW_GAME));
    touch_label(host, LABEL_NEW_GAME);
    assert_true(shows_message(host, "Hi"));
    touch_label(host, LABEL_CONTINUE);
    tap(host, "r.");
    touch_label(host, LABEL_MENU);
    touch_label(host, LABEL_QUIT);

    host = host_start_dual(game, &save_memory);
    touch_label(host, LABEL_NEW_GAME);
    touch_label(host, LABEL_KEEP_PROGRESS);
    touch_label(host, LABEL_CONTINUE);
    assert_int_equal(level_shown(host), 2);
    tap(host, "rrr.");
    assert_true(lower_has(host, LABEL_THE_END));
    touch_label(host, LABEL_CONTINUE);
    assert_true(lower_has(host, LABEL_NEW_GAME));
}

static void a_choice_by_touch_alone_is_saved(void **state) {
    (void)state;
    SaveMemory save_memory = {0};
    const CompiledGame *game = compile_play_game(
        (PlayGameSpec){.prelude = "level_select", .levels = "section One\nPG\n\nsection Two\nP.G"});
    HostGame *host = host_start_dual(game, &save_memory);
    touch_label(host, LABEL_CHOOSE_LEVEL);
    touch_briefly(host, touch_at_icon(host, ICON_BACK));
    touch_label(host, LABEL_CHOOSE_LEVEL);
    touch_briefly(host, touch_at_words(host, pack_message(game->pack, 1)));
    assert_int_equal(level_shown(host), 2);
    host = host_start_dual(game, &save_memory);
    tap(host, "x");
    assert_int_equal(level_shown(host), 2);
}

static void a_long_touch_undoes_once_though_it_loses_contact(void **state) {
    (void)state;
    HostGame *host = start_in_level((PlayGameSpec){.levels = "P.....G"});
    tap(host, "rrrr");
    const Touch undo = touch_at_label(host, LABEL_UNDO_MOVE);
    press_stylus(host, undo, 1);
    assert_int_equal(player_x(host), 3);
    press_stylus(host, undo, 2 * SECOND);
    host->touch.is_down = false;
    idle(host, 2);
    press_stylus(host, undo, SECOND);
    press_stylus(host, touch_at_label(host, LABEL_RESTART_LEVEL), SECOND);
    lift_stylus(host);
    assert_int_equal(player_x(host), 3);
    touch_label(host, LABEL_RESTART_LEVEL);
    assert_int_equal(player_x(host), 0);
}

static void a_stroke_cannot_reach_the_next_page(void **state) {
    (void)state;
    const PlayGameSpec spec = {.levels = "message A\nmessage B\nmessage C\n\nPG"};
    HostGame *host = host_start_dual(compile_play_game(spec), NULL);
    tap(host, "x");
    press_stylus(host, (Touch){true, 20, 20}, 3 * SECOND);
    lift_stylus(host);
    assert_true(shows_message(host, "B"));
    press_stylus(host, touch_at_label(host, LABEL_CONTINUE), 1);
    tap(host, "x");
    lift_stylus(host);
    assert_true(shows_message(host, "C"));
}

static void a_key_looks_pressed_until_the_stylus_leaves_it(void **state) {
    (void)state;
    HostGame *host = start_in_level((PlayGameSpec){.levels = "P.G"});
    const uint8_t *at_rest = lower_picture(host);
    press_stylus(host, touch_at_label(host, LABEL_MENU), SECOND);
    assert_memory_not_equal(lower_picture(host), at_rest, PIXELS);
    press_stylus(host, (Touch){true, 10, 10}, 1);
    assert_memory_equal(lower_picture(host), at_rest, PIXELS);
    lift_stylus(host);
    assert_int_equal(host->play.scene, SCENE_BOARD);
}

static void forbidden_keys_are_gone(void **state) {
    (void)state;
    HostGame *host =
        start_in_level((PlayGameSpec){.prelude = "noundo\nnorestart", .levels = "P..G"});
    assert_false(lower_has(host, LABEL_UNDO_MOVE));
    assert_false(lower_has(host, LABEL_RESTART_LEVEL));
    tap(host, "r");
    for (uint32_t x = 0; x < DUAL_SCREEN_WIDTH; x += 15) {
        touch_briefly(host, (Touch){true, (uint8_t)x, touch_at_label(host, LABEL_MENU).y});
        tap(host, "z");
        assert_int_equal(player_x(host), 1);
    }
}

static void the_board_stays_above_a_rules_message_and_the_menu(void **state) {
    (void)state;
    HostGame *host = start_in_level(
        (PlayGameSpec){.rules = "late [ Player Sign ] -> message Hi", .levels = "PS.G"});
    tap(host, "r");
    assert_true(shows_message(host, "Hi"));
    assert_int_equal(player_x(host), 1);
    touch_briefly(host, touch_at_icon(host, ICON_MENU));
    const uint32_t revision = host->play.screen.revision;
    tap(host, "dd");
    assert_int_equal(host->play.screen.revision, revision);
    touch_label(host, LABEL_UNDO_MOVE);
    assert_int_equal(player_x(host), 0);
}

static void the_hud_has_the_name_and_the_status_line(void **state) {
    (void)state;
    HostGame *host =
        start_in_level((PlayGameSpec){.prelude = "status_line",
                                      .rules = "late [ Player Sign ] -> status Mud",
                                      .levels = "section Yard\nPSG\n\nsection Hall\nPG"});
    assert_int_equal(host->play.screen.status_height, 0);
    assert_true(shows_message(host, "Yard"));
    assert_false(shows_message(host, "Mud"));
    tap(host, "r");
    assert_true(shows_message(host, "Mud"));
    tap(host, "r.");
    assert_true(shows_message(host, "Hall"));
    tap(host, "m");
    assert_false(lower_has(host, LABEL_CHOOSE_LEVEL));
}

static void a_name_that_is_cut_ends_in_an_ellipsis(void **state) {
    (void)state;
    const char *name = "The Hall";
    for (uint32_t i = 0; i < 20; i++) {
        name = arena_format(test_arena(), "%s and hall %u", name, i);
    }
    HostGame *host = start_in_level((PlayGameSpec){
        .levels = arena_format(test_arena(), "section %s\nPG\n\nsection B\nPG", name)});
    assert_true(lower_has(host, LABEL_ELLIPSIS));
    tap(host, "r.");
    assert_false(lower_has(host, LABEL_ELLIPSIS));
}

static void the_title_and_the_menu_say_when_nothing_can_be_saved(void **state) {
    (void)state;
    HostGame *host = host_start_dual(compile_play_game((PlayGameSpec){.levels = "P.G"}), NULL);
    assert_false(lower_has(host, LABEL_CANNOT_SAVE));
    host->dual.cannot_save = true;
    idle(host, 1);
    assert_true(lower_has(host, LABEL_CANNOT_SAVE));
    touch_label(host, LABEL_NEW_GAME);
    touch_label(host, LABEL_MENU);
    assert_true(lower_has(host, LABEL_CANNOT_SAVE));
    touch_label(host, LABEL_RESUME);
    assert_int_equal(level_shown(host), 1);
    assert_false(lower_has(host, LABEL_CANNOT_SAVE));
}

static void a_failure_to_save_is_shown_during_play(void **state) {
    (void)state;
    HostGame *host = start_in_level((PlayGameSpec){.levels = "P.G"});
    for (uint32_t round = 1; round <= 2; round++) {
        host->dual.cannot_save = host->dual.has_stopped_saving = round == 1;
        idle(host, 1);
        assert_int_equal(lower_has(host, LABEL_CANNOT_SAVE), round == 1);
    }
}

static void a_long_message_is_turned_both_ways(void **state) {
    (void)state;
    const char *levels = "message";
    for (uint32_t i = 0; i < 120; i++) {
        levels = arena_format(test_arena(), "%s word%u", levels, i);
    }
    levels = arena_format(test_arena(), "%s\n\nPG", levels);
    HostGame *host = host_start_dual(compile_play_game((PlayGameSpec){.levels = levels}), NULL);
    tap(host, "x");
    const uint8_t *first = lower_picture(host);
    touch_label(host, LABEL_MORE_LEVELS);
    assert_memory_not_equal(lower_picture(host), first, PIXELS);
    touch_briefly(host, touch_at_icon(host, ICON_BACK));
    assert_memory_equal(lower_picture(host), first, PIXELS);
}

static void touch_words(HostGame *host, const char *text) {
    touch_briefly(host, touch_at_message(host, text));
}

static void a_quiz_is_answered_by_touch_a_question_at_a_time(void **state) {
    (void)state;
    HostGame *host = start_in_level((PlayGameSpec){
        .levels = "PG\n\nquestion One?\nwrong No\nright Yes\nquestion Two?\nright Aye\n"
                  "wrong Nay\nsuccess Good\nfailure Bad\n\nP.G"});
    tap(host, "r.");
    assert_int_equal(player_x(host), 1);
    press_stylus(host, touch_at_message(host, "Yes"), 3 * SECOND);
    lift_stylus(host);
    idle(host, SECOND);
    assert_true(shows_message(host, "Two?"));
    touch_words(host, "Nay");
    idle(host, SECOND);
    touch_words(host, "Bad");
    assert_int_equal(player_x(host), 0);

    tap(host, "r.dx.");
    touch_words(host, "Aye");
    idle(host, SECOND);
    touch_words(host, "Good");
    assert_int_equal(level_shown(host), 2);
}

static void the_credits_open_and_close_by_touch(void **state) {
    (void)state;
    HostGame *host = host_start_dual(
        compile_play_game((PlayGameSpec){.prelude = "credits Us", .levels = "PG"}), NULL);
    touch_label(host, LABEL_SHOW_CREDITS);
    assert_true(shows_message(host, "Us"));
    touch_briefly(host, touch_at_icon(host, ICON_BACK));
    assert_true(lower_has(host, LABEL_NEW_GAME));
}

static uint32_t count_bar_pixels(const HostGame *host) {
    const uint8_t *pixels = lower_picture(host);
    uint32_t count = 0;
    for (int32_t i = 0; i < DUAL_SCREEN_WIDTH * (touch_at_label(host, LABEL_MOVES).y + 26); i++) {
        count += pixels[i] == PACK_COLOUR_GOOD || pixels[i] == PACK_COLOUR_BAD;
    }
    return count;
}

static void the_bar_empties_in_proportion_and_undo_refills_it(void **state) {
    (void)state;
    HostGame *host = start_in_level((PlayGameSpec){.levels = "move_limit 4\nP......G"});
    assert_int_equal(host->play.screen.status_height, 0);
    const uint32_t full = count_bar_pixels(host);
    for (uint32_t left = 3; left > 0; left--) {
        tap(host, "r");
        assert_in_range(count_bar_pixels(host), full * left / 4 - 16, full * left / 4);
    }
    assert_false(lower_has(host, LABEL_NO_MOVES));
    tap(host, "r");
    assert_int_equal(count_bar_pixels(host), 0);
    assert_true(lower_has(host, LABEL_NO_MOVES));
    touch_label(host, LABEL_UNDO_MOVE);
    assert_false(lower_has(host, LABEL_NO_MOVES));
    touch_label(host, LABEL_RESTART_LEVEL);
    assert_int_equal(count_bar_pixels(host), full);
}

static StripeMask update(PaintedPage *painted, const HostGame *host, uint16_t *pairs) {
    return page_update(painted, host->compiled->pack, &host->dual.lower,
                       (Canvas){pairs, DUAL_SCREEN_WIDTH, DUAL_SCREEN_HEIGHT});
}

static void a_move_repaints_few_rows_or_none(void **state) {
    (void)state;
    uint16_t *pairs = ARENA_NEW(test_arena(), uint16_t, PIXELS / 2);
    PaintedPage painted = {0};
    HostGame *host = start_in_level((PlayGameSpec){.prelude = "status_line\nstep_counter",
                                                   .rules = "late [ Player Sign ] -> status Mud",
                                                   .levels = "P.S.G"});
    assert_int_equal(__builtin_popcount(update(&painted, host, pairs)),
                     DUAL_SCREEN_HEIGHT / STRIPE_ROWS);
    tap(host, "l");
    assert_int_equal(update(&painted, host, pairs), 0);
    tap(host, "r");
    assert_in_range(__builtin_popcount(update(&painted, host, pairs)), 1, 2);
    tap(host, "r");
    assert_in_range(__builtin_popcount(update(&painted, host, pairs)), 3, 5);
}

// The rows that page_update() reports are all that a platform copies to its screen.
static void whatever_is_done_the_repainted_rows_make_the_page(void **state) {
    (void)state;
    const CompiledGame *game = compile_play_game((PlayGameSpec){
        .prelude = "credits Us\nlevel_select\nstatus_line\nstep_counter",
        .rules = "late [ Player Sign ] -> message Hi\nlate [ Player Heart ] -> status Ow",
        .levels = "message Go\n\nmove_limit 4\nHPS\n*G.\n\nquestion Q\nright A\nwrong "
                  "B\n\nsection Two\nP.G\nSH."});
    HostGame *host = host_start_dual(game, NULL);
    uint16_t *pairs = ARENA_NEW(test_arena(), uint16_t, PIXELS / 2);
    uint16_t *whole = ARENA_NEW(test_arena(), uint16_t, PIXELS / 2);
    uint8_t *screen = ARENA_NEW(test_arena(), uint8_t, PIXELS);
    PaintedPage painted = {0};
    uint32_t seed = 7;
    for (uint32_t i = 0; i < 4000; i++) {
        host->touch = (Touch){random_below(&seed, 2) == 0, (uint8_t)random_below(&seed, 256),
                              (uint8_t)random_below(&seed, 256)};
        hold(host, 1U << random_below(&seed, 16) & BUTTONS_ALL, 1 + random_below(&seed, 5));
        StripeMask stripes = update(&painted, host, pairs);
        for (size_t at = 0; stripes != 0; stripes >>= 1, at += STRIPE_PIXELS) {
            memcpy(screen + at, (uint8_t *)pairs + at, stripes & 1 ? STRIPE_PIXELS : 0);
        }
        page_draw(game->pack, &host->dual.lower,
                  (Canvas){whole, DUAL_SCREEN_WIDTH, DUAL_SCREEN_HEIGHT});
        assert_int_equal(memcmp(screen, whole, PIXELS), 0);
    }
}

static void the_notice_of_lost_ticks_needs_no_level_to_have_been_started(void **state) {
    (void)state;
    SaveMemory *save_memory = ARENA_NEW(test_arena(), SaveMemory, 1);
    PlayGameSpec spec = {.prelude = "level_select", .levels = "PG\n\nP.G\n\nP..G"};
    tap(host_start_dual(compile_play_game(spec), save_memory), "xr.");
    spec.levels = "P.G\n\nP..G";
    HostGame *host = host_start_dual(compile_play_game(spec), save_memory);
    touch_label(host, LABEL_CHOOSE_LEVEL);
    assert_int_equal(host->play.scene, SCENE_MESSAGE);
    assert_int_equal(host->play.screen.kind, SCREEN_PAGE);
    assert_false(touch_at_icon(host, ICON_MENU).is_down);
    touch_label(host, LABEL_CONTINUE);
    assert_int_equal(host->play.scene, SCENE_LEVEL_LIST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_is_started_left_and_continued_by_touch),
        cmocka_unit_test(a_choice_by_touch_alone_is_saved),
        cmocka_unit_test(a_long_touch_undoes_once_though_it_loses_contact),
        cmocka_unit_test(a_stroke_cannot_reach_the_next_page),
        cmocka_unit_test(a_key_looks_pressed_until_the_stylus_leaves_it),
        cmocka_unit_test(forbidden_keys_are_gone),
        cmocka_unit_test(the_board_stays_above_a_rules_message_and_the_menu),
        cmocka_unit_test(the_hud_has_the_name_and_the_status_line),
        cmocka_unit_test(a_name_that_is_cut_ends_in_an_ellipsis),
        cmocka_unit_test(the_title_and_the_menu_say_when_nothing_can_be_saved),
        cmocka_unit_test(a_failure_to_save_is_shown_during_play),
        cmocka_unit_test(a_long_message_is_turned_both_ways),
        cmocka_unit_test(a_quiz_is_answered_by_touch_a_question_at_a_time),
        cmocka_unit_test(the_notice_of_lost_ticks_needs_no_level_to_have_been_started),
        cmocka_unit_test(the_credits_open_and_close_by_touch),
        cmocka_unit_test(the_bar_empties_in_proportion_and_undo_refills_it),
        cmocka_unit_test(a_move_repaints_few_rows_or_none),
        cmocka_unit_test(whatever_is_done_the_repainted_rows_make_the_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
