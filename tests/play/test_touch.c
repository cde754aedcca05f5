// Two screens: what each shows, and what the stylus does.
#include <string.h>

#include "format/art.h"
#include "runtime/draw/page.h"
#include "tests/play/handheld.h"

enum {
    PIXELS = DUAL_SCREEN_WIDTH * DUAL_SCREEN_HEIGHT,
    STRIPE_PIXELS = DUAL_SCREEN_WIDTH * STRIPE_ROWS,
};

static Console *start_in_level(Recipe recipe) {
    recipe.start_level = 1;
    return switch_on_dual(cartridge_make(recipe), NULL);
}

static Touch touch_at_message(const Console *console, const char *text) {
    const Game *game = console->cartridge->game;
    uint32_t message = 0;
    while (strcmp(game->messages[message], text) != 0) {
        assert_true(++message < game->message_count);
    }
    return touch_at_words(console, pack_message(console->cartridge->pack, message));
}

static bool shows_message(const Console *console, const char *text) {
    return touch_at_message(console, text).is_down;
}

static void a_game_is_started_left_and_continued_by_touch(void **state) {
    (void)state;
    Battery battery = {0};
    const Cartridge *game = cartridge_make((Recipe){.levels = "message Hi\n\nPG\n\nP..G"});
    Console *console = switch_on_dual(game, &battery);
    assert_int_equal(console->play.screen.kind, SCREEN_PAGE);
    assert_false(page_has(console, LABEL_NEW_GAME));
    touch_label(console, LABEL_NEW_GAME);
    assert_true(shows_message(console, "Hi"));
    touch_label(console, LABEL_CONTINUE);
    tap(console, "r.");
    touch_label(console, LABEL_MENU);
    touch_label(console, LABEL_QUIT);

    console = switch_on_dual(game, &battery);
    touch_label(console, LABEL_NEW_GAME);
    touch_label(console, LABEL_KEEP_PROGRESS);
    touch_label(console, LABEL_CONTINUE);
    assert_int_equal(level_shown(console), 2);
    tap(console, "rrr.");
    assert_true(lower_has(console, LABEL_THE_END));
    touch_label(console, LABEL_CONTINUE);
    assert_true(lower_has(console, LABEL_NEW_GAME));
}

static void a_choice_by_touch_alone_is_saved(void **state) {
    (void)state;
    Battery battery = {0};
    const Cartridge *game = cartridge_make(
        (Recipe){.prelude = "level_select", .levels = "section One\nPG\n\nsection Two\nP.G"});
    Console *console = switch_on_dual(game, &battery);
    touch_label(console, LABEL_CHOOSE_LEVEL);
    touch_briefly(console, touch_at_icon(console, ICON_BACK));
    touch_label(console, LABEL_CHOOSE_LEVEL);
    touch_briefly(console, touch_at_words(console, pack_message(game->pack, 1)));
    assert_int_equal(level_shown(console), 2);
    console = switch_on_dual(game, &battery);
    tap(console, "x");
    assert_int_equal(level_shown(console), 2);
}

static void a_long_touch_undoes_once_though_it_loses_contact(void **state) {
    (void)state;
    Console *console = start_in_level((Recipe){.levels = "P.....G"});
    tap(console, "rrrr");
    const Touch undo = touch_at_label(console, LABEL_UNDO_MOVE);
    press_stylus(console, undo, 1);
    assert_int_equal(player_x(console), 3);
    press_stylus(console, undo, 2 * SECOND);
    console->touch.is_down = false;
    idle(console, 2);
    press_stylus(console, undo, SECOND);
    press_stylus(console, touch_at_label(console, LABEL_RESTART_LEVEL), SECOND);
    lift_stylus(console);
    assert_int_equal(player_x(console), 3);
    touch_label(console, LABEL_RESTART_LEVEL);
    assert_int_equal(player_x(console), 0);
}

static void a_stroke_cannot_reach_the_next_page(void **state) {
    (void)state;
    const Recipe recipe = {.levels = "message A\nmessage B\nmessage C\n\nPG"};
    Console *console = switch_on_dual(cartridge_make(recipe), NULL);
    tap(console, "x");
    press_stylus(console, (Touch){true, 20, 20}, 3 * SECOND);
    lift_stylus(console);
    assert_true(shows_message(console, "B"));
    press_stylus(console, touch_at_label(console, LABEL_CONTINUE), 1);
    tap(console, "x");
    lift_stylus(console);
    assert_true(shows_message(console, "C"));
}

static void a_key_looks_pressed_until_the_stylus_leaves_it(void **state) {
    (void)state;
    Console *console = start_in_level((Recipe){.levels = "P.G"});
    const uint8_t *at_rest = lower_picture(console);
    press_stylus(console, touch_at_label(console, LABEL_MENU), SECOND);
    assert_memory_not_equal(lower_picture(console), at_rest, PIXELS);
    press_stylus(console, (Touch){true, 10, 10}, 1);
    assert_memory_equal(lower_picture(console), at_rest, PIXELS);
    lift_stylus(console);
    assert_int_equal(console->play.scene, SCENE_BOARD);
}

static void forbidden_keys_are_gone(void **state) {
    (void)state;
    Console *console = start_in_level((Recipe){.prelude = "noundo\nnorestart", .levels = "P..G"});
    assert_false(lower_has(console, LABEL_UNDO_MOVE));
    assert_false(lower_has(console, LABEL_RESTART_LEVEL));
    tap(console, "r");
    for (uint32_t x = 0; x < DUAL_SCREEN_WIDTH; x += 15) {
        touch_briefly(console, (Touch){true, (uint8_t)x, touch_at_label(console, LABEL_MENU).y});
        tap(console, "z");
        assert_int_equal(player_x(console), 1);
    }
}

static void the_board_stays_above_a_rules_message_and_the_menu(void **state) {
    (void)state;
    Console *console =
        start_in_level((Recipe){.rules = "late [ Player Sign ] -> message Hi", .levels = "PS.G"});
    tap(console, "r");
    assert_true(shows_message(console, "Hi"));
    assert_int_equal(player_x(console), 1);
    touch_briefly(console, touch_at_icon(console, ICON_MENU));
    const uint32_t revision = console->play.screen.revision;
    tap(console, "dd");
    assert_int_equal(console->play.screen.revision, revision);
    touch_label(console, LABEL_UNDO_MOVE);
    assert_int_equal(player_x(console), 0);
}

static void the_hud_has_the_name_and_the_status_line(void **state) {
    (void)state;
    Console *console = start_in_level((Recipe){.prelude = "status_line",
                                               .rules = "late [ Player Sign ] -> status Mud",
                                               .levels = "section Yard\nPSG\n\nsection Hall\nPG"});
    assert_int_equal(console->play.screen.status_height, 0);
    assert_true(shows_message(console, "Yard"));
    assert_false(shows_message(console, "Mud"));
    tap(console, "r");
    assert_true(shows_message(console, "Mud"));
    tap(console, "r.");
    assert_true(shows_message(console, "Hall"));
    tap(console, "m");
    assert_false(lower_has(console, LABEL_CHOOSE_LEVEL));
}

static void a_name_that_is_cut_ends_in_an_ellipsis(void **state) {
    (void)state;
    const char *name = "The Hall";
    for (uint32_t i = 0; i < 20; i++) {
        name = arena_format(test_arena(), "%s and hall %u", name, i);
    }
    Console *console = start_in_level(
        (Recipe){.levels = arena_format(test_arena(), "section %s\nPG\n\nsection B\nPG", name)});
    assert_true(lower_has(console, LABEL_ELLIPSIS));
    tap(console, "r.");
    assert_false(lower_has(console, LABEL_ELLIPSIS));
}

static void the_title_and_the_menu_say_when_nothing_can_be_saved(void **state) {
    (void)state;
    Console *console = switch_on_dual(cartridge_make((Recipe){.levels = "P.G"}), NULL);
    assert_false(lower_has(console, LABEL_CANNOT_SAVE));
    console->dual.cannot_save = true;
    idle(console, 1);
    assert_true(lower_has(console, LABEL_CANNOT_SAVE));
    touch_label(console, LABEL_NEW_GAME);
    touch_label(console, LABEL_MENU);
    assert_true(lower_has(console, LABEL_CANNOT_SAVE));
    touch_label(console, LABEL_RESUME);
    assert_int_equal(level_shown(console), 1);
}

static void a_long_message_is_turned_both_ways(void **state) {
    (void)state;
    const char *levels = "message";
    for (uint32_t i = 0; i < 120; i++) {
        levels = arena_format(test_arena(), "%s word%u", levels, i);
    }
    levels = arena_format(test_arena(), "%s\n\nPG", levels);
    Console *console = switch_on_dual(cartridge_make((Recipe){.levels = levels}), NULL);
    tap(console, "x");
    const uint8_t *first = lower_picture(console);
    touch_label(console, LABEL_MORE_LEVELS);
    assert_memory_not_equal(lower_picture(console), first, PIXELS);
    touch_briefly(console, touch_at_icon(console, ICON_BACK));
    assert_memory_equal(lower_picture(console), first, PIXELS);
}

static void touch_words(Console *console, const char *text) {
    touch_briefly(console, touch_at_message(console, text));
}

static void a_quiz_is_answered_by_touch_a_question_at_a_time(void **state) {
    (void)state;
    Console *console = start_in_level(
        (Recipe){.levels = "PG\n\nquestion One?\nwrong No\nright Yes\nquestion Two?\nright Aye\n"
                           "wrong Nay\nsuccess Good\nfailure Bad\n\nP.G"});
    tap(console, "r.");
    assert_int_equal(player_x(console), 1);
    press_stylus(console, touch_at_message(console, "Yes"), 3 * SECOND);
    lift_stylus(console);
    idle(console, SECOND);
    assert_true(shows_message(console, "Two?"));
    touch_words(console, "Nay");
    idle(console, SECOND);
    touch_words(console, "Bad");
    assert_int_equal(player_x(console), 0);

    tap(console, "r.dx.");
    touch_words(console, "Aye");
    idle(console, SECOND);
    touch_words(console, "Good");
    assert_int_equal(level_shown(console), 2);
}

static void the_credits_open_and_close_by_touch(void **state) {
    (void)state;
    Console *console =
        switch_on_dual(cartridge_make((Recipe){.prelude = "credits Us", .levels = "PG"}), NULL);
    touch_label(console, LABEL_SHOW_CREDITS);
    assert_true(shows_message(console, "Us"));
    touch_briefly(console, touch_at_icon(console, ICON_BACK));
    assert_true(lower_has(console, LABEL_NEW_GAME));
}

static uint32_t count_bar_pixels(const Console *console) {
    const uint8_t *pixels = lower_picture(console);
    uint32_t count = 0;
    for (int32_t i = 0; i < DUAL_SCREEN_WIDTH * (touch_at_label(console, LABEL_MOVES).y + 26);
         i++) {
        count += pixels[i] == PACK_COLOUR_GOOD || pixels[i] == PACK_COLOUR_BAD;
    }
    return count;
}

static void the_bar_empties_in_proportion_and_undo_refills_it(void **state) {
    (void)state;
    Console *console = start_in_level((Recipe){.levels = "move_limit 4\nP......G"});
    assert_int_equal(console->play.screen.status_height, 0);
    const uint32_t full = count_bar_pixels(console);
    for (uint32_t left = 3; left > 0; left--) {
        tap(console, "r");
        assert_in_range(count_bar_pixels(console), full * left / 4 - 16, full * left / 4);
    }
    assert_false(lower_has(console, LABEL_NO_MOVES));
    tap(console, "r");
    assert_int_equal(count_bar_pixels(console), 0);
    assert_true(lower_has(console, LABEL_NO_MOVES));
    touch_label(console, LABEL_UNDO_MOVE);
    assert_false(lower_has(console, LABEL_NO_MOVES));
    touch_label(console, LABEL_RESTART_LEVEL);
    assert_int_equal(count_bar_pixels(console), full);
}

static StripeMask update(PaintedPage *painted, const Console *console, uint16_t *pairs) {
    return page_update(painted, console->cartridge->pack, &console->dual.lower,
                       (Canvas){pairs, DUAL_SCREEN_WIDTH, DUAL_SCREEN_HEIGHT});
}

static void a_move_repaints_few_rows_or_none(void **state) {
    (void)state;
    uint16_t *pairs = ARENA_NEW(test_arena(), uint16_t, PIXELS / 2);
    PaintedPage painted = {0};
    Console *console = start_in_level((Recipe){.prelude = "status_line\nstep_counter",
                                               .rules = "late [ Player Sign ] -> status Mud",
                                               .levels = "P.S.G"});
    assert_int_equal(__builtin_popcount(update(&painted, console, pairs)),
                     DUAL_SCREEN_HEIGHT / STRIPE_ROWS);
    tap(console, "l");
    assert_int_equal(update(&painted, console, pairs), 0);
    tap(console, "r");
    assert_in_range(__builtin_popcount(update(&painted, console, pairs)), 1, 2);
    tap(console, "r");
    assert_in_range(__builtin_popcount(update(&painted, console, pairs)), 3, 5);
}

// The rows that page_update() reports are all that a platform copies to its screen.
static void whatever_is_done_the_repainted_rows_make_the_page(void **state) {
    (void)state;
    const Cartridge *game = cartridge_make(
        (Recipe){.prelude = "credits Us\nlevel_select\nstatus_line\nstep_counter",
                 .rules = "late [ Player Sign ] -> message Hi\nlate [ Player Heart ] -> status Ow",
                 .levels = "message Go\n\nmove_limit 4\nHPS\n*G.\n\nquestion Q\nright A\nwrong "
                           "B\n\nsection Two\nP.G\nSH."});
    Console *console = switch_on_dual(game, NULL);
    uint16_t *pairs = ARENA_NEW(test_arena(), uint16_t, PIXELS / 2);
    uint16_t *whole = ARENA_NEW(test_arena(), uint16_t, PIXELS / 2);
    uint8_t *screen = ARENA_NEW(test_arena(), uint8_t, PIXELS);
    PaintedPage painted = {0};
    uint32_t seed = 7;
    for (uint32_t i = 0; i < 4000; i++) {
        console->touch = (Touch){random_below(&seed, 2) == 0, (uint8_t)random_below(&seed, 256),
                                 (uint8_t)random_below(&seed, 256)};
        hold(console, 1U << random_below(&seed, 16) & BUTTONS_ALL, 1 + random_below(&seed, 5));
        StripeMask stripes = update(&painted, console, pairs);
        for (size_t at = 0; stripes != 0; stripes >>= 1, at += STRIPE_PIXELS) {
            memcpy(screen + at, (uint8_t *)pairs + at, stripes & 1 ? STRIPE_PIXELS : 0);
        }
        page_draw(game->pack, &console->dual.lower,
                  (Canvas){whole, DUAL_SCREEN_WIDTH, DUAL_SCREEN_HEIGHT});
        assert_int_equal(memcmp(screen, whole, PIXELS), 0);
    }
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
        cmocka_unit_test(a_long_message_is_turned_both_ways),
        cmocka_unit_test(a_quiz_is_answered_by_touch_a_question_at_a_time),
        cmocka_unit_test(the_credits_open_and_close_by_touch),
        cmocka_unit_test(the_bar_empties_in_proportion_and_undo_refills_it),
        cmocka_unit_test(a_move_repaints_few_rows_or_none),
        cmocka_unit_test(whatever_is_done_the_repainted_rows_make_the_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
