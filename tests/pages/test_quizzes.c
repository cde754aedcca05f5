// Quizzes as a player meets them, on the pretend console.
#include "runtime/play/play.h"
#include "runtime/play/progress.h"
#include "tests/play/console.h"

static const Recipe GAME = {
    .rules = "late [ Player Heart ] -> checkpoint\n[ action Player ] -> win",
    .levels = "PH.G\n"
              "question One?\nright Yes\nwrong No\n"
              "question Two?\nwrong Yes\nright No\n"
              "failure Oh (dear)\n"
              "message Onwards\n"
              "PG\n\nquestion Three?\nright Yes\nwrong No\nsuccess Bravo",
};

static void assert_page(const Console *console, Scene scene, const char *text) {
    assert_int_equal(console->play.scene, scene);
    assert_string_equal(console->cartridge->game->messages[console->play.message], text);
}

static Console *reach_quiz(Battery *battery) {
    Console *console = switch_on(cartridge_make(GAME), battery);
    tap(console, "xrrr.");
    assert_page(console, SCENE_QUESTION, "One?");
    return console;
}

static void right_answers_lead_on_to_the_ending(void **state) {
    (void)state;
    Console *console = reach_quiz(NULL);
    tap(console, "x.");
    assert_page(console, SCENE_QUESTION, "Two?");
    tap(console, "ddx.");
    assert_page(console, SCENE_SUCCESS, "All correct!");
    tap(console, "x");
    assert_message(console, "Onwards");
    tap(console, "xr.dux.");
    assert_page(console, SCENE_SUCCESS, "Bravo");
    tap(console, "x");
    assert_int_equal(console->play.scene, SCENE_ENDING);
}

static void a_wrong_answer_replays_the_level_and_then_every_question(void **state) {
    (void)state;
    Console *console = reach_quiz(NULL);
    tap(console, "x.x.");
    assert_page(console, SCENE_FAILURE, "Oh (dear)");
    tap(console, "xzs");
    assert_int_equal(level_shown(console), 1);
    assert_int_equal(player_x(console), 0);
    tap(console, "rrr.");
    assert_page(console, SCENE_QUESTION, "One?");
}

static void neither_a_power_cut_nor_quitting_skips_a_quiz(void **state) {
    (void)state;
    static const struct {
        const char *buttons;
        uint32_t x; // the checkpoint is at 1
    } CUTS[] = {{"", 1}, {"x.", 1}, {"dx.", 0}, {"x.x.x", 0}};
    for (size_t i = 0; i < sizeof CUTS / sizeof *CUTS; i++) {
        Battery battery = {0};
        tap(reach_quiz(&battery), CUTS[i].buttons);
        Console *console = switch_on(cartridge_make(GAME), &battery);
        tap(console, "x");
        assert_int_equal(level_shown(console), 1);
        assert_int_equal(player_x(console), CUTS[i].x);
    }
    Battery battery = {0};
    Console *console = reach_quiz(&battery);
    tap(console, "x.mdxx");
    assert_int_equal(level_shown(console), 1);
    tap(console, "rr.x.dx");
    console = switch_on(cartridge_make(GAME), &battery);
    tap(console, "x");
    assert_message(console, "Onwards");
}

static void the_menu_offers_no_way_round_a_question(void **state) {
    (void)state;
    Console *console = reach_quiz(NULL);
    tap(console, "x.zslrm");
    assert_int_equal(console->play.scene, SCENE_PAUSE);
    assert_false(page_has(console, LABEL_UNDO_MOVE) || page_has(console, LABEL_RESTART_LEVEL));
    tap(console, "xx");
    assert_page(console, SCENE_QUESTION, "Two?");
}

static void one_press_answers_one_question(void **state) {
    (void)state;
    Console *console = reach_quiz(NULL);
    hold(console, BUTTON_ACTION, 5 * SECOND);
    assert_page(console, SCENE_QUESTION, "Two?");

    console = reach_quiz(NULL);
    tap(console, "xxxx");
    assert_int_equal(play_sleep_ms(&console->play), 0);
    idle(console, SECOND);
    assert_page(console, SCENE_QUESTION, "Two?");
    assert_int_equal(play_sleep_ms(&console->play), SLEEP_UNTIL_PRESSED);

    console = reach_quiz(NULL);
    tap_while_busy(console, "xxxxxxxxxxxxxxxx");
    idle(console, SECOND);
    assert_page(console, SCENE_QUESTION, "Two?");
}

static void the_winning_move_answers_nothing(void **state) {
    (void)state;
    Console *console = switch_on_in_level(GAME);
    hold(console, BUTTON_ACTION | BUTTON_DOWN, 5 * SECOND);
    assert_page(console, SCENE_QUESTION, "One?");
    assert_int_equal(console->play.menu.selected, 0);

    console = switch_on_in_level(GAME);
    while (console->play.scene != SCENE_QUESTION) {
        tap(console, "x");
    }
    tap(console, "xx.");
    assert_page(console, SCENE_QUESTION, "One?");
}

// The last line that shows any of a message, or null.
static const PageItem *item_of(const Console *console, uint32_t message) {
    const Page *page = &console->play.screen.page;
    const PackList letters = pack_message(console->cartridge->pack, message)->letters;
    const PageItem *found = NULL;
    for (const PageItem *item = page->items; item < page->items + page->item_count; item++) {
        if (item->kind == PAGE_TEXT &&
            item->content.at - letters.at < letters.count * sizeof(PackLetter)) {
            found = item;
        }
    }
    return found;
}

static void click_answer(Console *console, uint32_t answer) {
    const PageItem *item = item_of(console, quiz_current_question(&console->play)->answers[answer]);
    const int32_t zoom = console->play.screen.page.zoom;
    play_pointer_click(&console->play, item->x * zoom, item->y * zoom);
    idle(console, SECOND);
}

static void a_click_answers_only_on_an_answer(void **state) {
    (void)state;
    const Recipe recipe = {.start_level = 1,
                           .levels = "PG\nquestion One?\n"
                                     "right The one that goes on for so long that it wraps round\n"
                                     "wrong No\nquestion Two?\nright Yes\nwrong No"};
    for (uint16_t zoom = 1; zoom <= 3; zoom++) {
        Console *console =
            switch_on_with_screen(cartridge_make(recipe), NULL, 240 * zoom, 200 * zoom);
        tap(console, "r.d");
        play_pointer_click(&console->play, 120 * zoom, 5);
        idle(console, SECOND);
        click_answer(console, 0);
        assert_page(console, SCENE_QUESTION, "Two?");
        click_answer(console, 1);
        assert_int_equal(console->play.scene, SCENE_FAILURE);
        play_pointer_click(&console->play, 0, 0);
        idle(console, 2);
        assert_int_equal(player_x(console), 0);
    }
}

static void a_long_question_is_paged_and_the_longest_answers_fit(void **state) {
    (void)state;
    const char *question = "Well?";
    for (uint32_t i = 0; i < 40; i++) {
        question = arena_format(test_arena(), "Once more, %s", question);
    }
    const char *answer = "WWWWWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWWWW";
    Console *console = switch_on_in_level(
        (Recipe){.levels = arena_format(test_arena(), "PG\nquestion %s\nright 1%s\nwrong 2%s",
                                        question, answer, answer)});
    tap(console, "r.");
    const PackQuestion *asked = quiz_current_question(&console->play);
    assert_null(item_of(console, asked->answers[0]));
    while (page_has(console, LABEL_HINT_MORE)) {
        tap(console, "dx.");
    }
    const PackList letters = pack_message(console->cartridge->pack, asked->text)->letters;
    const PackList last = item_of(console, asked->text)->content;
    assert_int_equal(last.at + last.count * sizeof(PackLetter),
                     letters.at + letters.count * sizeof(PackLetter));
    assert_in_range(item_of(console, asked->answers[1])->y, 100, 143);
    tap(console, "x");
    assert_int_equal(console->play.scene, SCENE_SUCCESS);
}

static void nothing_is_animated_behind_a_question(void **state) {
    (void)state;
    Console *console = reach_quiz(NULL);
    const Time stopped = console->play.animator.now;
    idle(console, SECOND);
    assert_int_equal(console->play.animator.now, stopped);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_answers_lead_on_to_the_ending),
        cmocka_unit_test(a_wrong_answer_replays_the_level_and_then_every_question),
        cmocka_unit_test(neither_a_power_cut_nor_quitting_skips_a_quiz),
        cmocka_unit_test(the_menu_offers_no_way_round_a_question),
        cmocka_unit_test(one_press_answers_one_question),
        cmocka_unit_test(the_winning_move_answers_nothing),
        cmocka_unit_test(a_click_answers_only_on_an_answer),
        cmocka_unit_test(a_long_question_is_paged_and_the_longest_answers_fit),
        cmocka_unit_test(nothing_is_animated_behind_a_question),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
