// Quizzes as a player meets them, on the pretend console.
#include "runtime/play/play.h"
#include "runtime/play/progress.h"
#include "tests/play/host_game.h"

static const PlayGameSpec GAME = {
    .rules = "late [ Player Heart ] -> checkpoint\n[ action Player ] -> win",
    .levels = "PH.G\n"
              "question One?\nright Yes\nwrong No\n"
              "question Two?\nwrong Yes\nright No\n"
              "failure Oh (dear)\n"
              "message Onwards\n"
              "PG\n\nquestion Three?\nright Yes\nwrong No\nsuccess Bravo",
};

static void assert_page(const HostGame *host, Scene scene, const char *text) {
    assert_int_equal(host->play.scene, scene);
    assert_string_equal(host->compiled->game->messages[host->play.message], text);
}

static HostGame *reach_quiz(SaveMemory *save_memory) {
    HostGame *host = host_start(compile_play_game(GAME), save_memory);
    tap(host, "xrrr.");
    assert_page(host, SCENE_QUESTION, "One?");
    return host;
}

static void right_answers_lead_on_to_the_ending(void **state) {
    (void)state;
    HostGame *host = reach_quiz(NULL);
    tap(host, "x.");
    assert_page(host, SCENE_QUESTION, "Two?");
    tap(host, "ddx.");
    assert_page(host, SCENE_SUCCESS, "All correct!");
    tap(host, "x");
    assert_message(host, "Onwards");
    tap(host, "xr.dux.");
    assert_page(host, SCENE_SUCCESS, "Bravo");
    tap(host, "x");
    assert_int_equal(host->play.scene, SCENE_ENDING);
}

static void a_wrong_answer_replays_the_level_and_then_every_question(void **state) {
    (void)state;
    HostGame *host = reach_quiz(NULL);
    tap(host, "x.x.");
    assert_page(host, SCENE_FAILURE, "Oh (dear)");
    tap(host, "xzs");
    assert_int_equal(level_shown(host), 1);
    assert_int_equal(player_x(host), 0);
    tap(host, "rrr.");
    assert_page(host, SCENE_QUESTION, "One?");
}

static void neither_a_power_cut_nor_quitting_skips_a_quiz(void **state) {
    (void)state;
    static const struct {
        const char *buttons;
        uint32_t x; // the checkpoint is at 1
    } CUTS[] = {{"", 1}, {"x.", 1}, {"dx.", 0}, {"x.x.x", 0}};
    for (size_t i = 0; i < sizeof CUTS / sizeof *CUTS; i++) {
        SaveMemory save_memory = {0};
        tap(reach_quiz(&save_memory), CUTS[i].buttons);
        HostGame *host = host_start(compile_play_game(GAME), &save_memory);
        tap(host, "x");
        assert_int_equal(level_shown(host), 1);
        assert_int_equal(player_x(host), CUTS[i].x);
    }
    SaveMemory save_memory = {0};
    HostGame *host = reach_quiz(&save_memory);
    tap(host, "x.mdxx");
    assert_int_equal(level_shown(host), 1);
    tap(host, "rr.x.dx");
    host = host_start(compile_play_game(GAME), &save_memory);
    tap(host, "x");
    assert_message(host, "Onwards");
}

static void the_menu_offers_no_way_round_a_question(void **state) {
    (void)state;
    HostGame *host = reach_quiz(NULL);
    tap(host, "x.zslrm");
    assert_int_equal(host->play.scene, SCENE_PAUSE);
    assert_false(page_has(host, LABEL_UNDO_MOVE) || page_has(host, LABEL_RESTART_LEVEL));
    tap(host, "xx");
    assert_page(host, SCENE_QUESTION, "Two?");
}

static void one_press_answers_one_question(void **state) {
    (void)state;
    HostGame *host = reach_quiz(NULL);
    hold(host, BUTTON_ACTION, 5 * SECOND);
    assert_page(host, SCENE_QUESTION, "Two?");

    host = reach_quiz(NULL);
    tap(host, "xxxx");
    assert_int_equal(play_sleep_ms(&host->play), 0);
    idle(host, SECOND);
    assert_page(host, SCENE_QUESTION, "Two?");
    assert_int_equal(play_sleep_ms(&host->play), SLEEP_UNTIL_PRESSED);

    host = reach_quiz(NULL);
    tap_while_busy(host, "xxxxxxxxxxxxxxxx");
    idle(host, SECOND);
    assert_page(host, SCENE_QUESTION, "Two?");
}

static void the_winning_move_answers_nothing(void **state) {
    (void)state;
    HostGame *host = host_start_in_level(GAME);
    hold(host, BUTTON_ACTION | BUTTON_DOWN, 5 * SECOND);
    assert_page(host, SCENE_QUESTION, "One?");
    assert_int_equal(host->play.menu.selected, 0);

    host = host_start_in_level(GAME);
    while (host->play.scene != SCENE_QUESTION) {
        tap(host, "x");
    }
    tap(host, "xx.");
    assert_page(host, SCENE_QUESTION, "One?");
}

// The last line that shows any of a message, or null.
static const PageItem *item_of(const HostGame *host, uint32_t message) {
    const Page *page = &host->play.screen.page;
    const PackList letters = pack_message(host->compiled->pack, message)->letters;
    const PageItem *found = NULL;
    for (const PageItem *item = page->items; item < page->items + page->item_count; item++) {
        if (item->kind == PAGE_TEXT &&
            item->content.at - letters.at < letters.count * sizeof(PackLetter)) {
            found = item;
        }
    }
    return found;
}

static void click_answer(HostGame *host, uint32_t answer) {
    const PageItem *item = item_of(host, quiz_current_question(&host->play)->answers[answer]);
    const int32_t zoom = host->play.screen.page.zoom;
    play_pointer_click(&host->play, item->x * zoom, item->y * zoom);
    idle(host, SECOND);
}

static void a_click_answers_only_on_an_answer(void **state) {
    (void)state;
    const PlayGameSpec spec = {.start_level = 1,
                               .levels =
                                   "PG\nquestion One?\n"
                                   "right The one that goes on for so long that it wraps round\n"
                                   "wrong No\nquestion Two?\nright Yes\nwrong No"};
    for (uint16_t zoom = 1; zoom <= 3; zoom++) {
        HostGame *host =
            host_start_with_screen(compile_play_game(spec), NULL, 240 * zoom, 200 * zoom);
        tap(host, "r.d");
        play_pointer_click(&host->play, 120 * zoom, 5);
        idle(host, SECOND);
        click_answer(host, 0);
        assert_page(host, SCENE_QUESTION, "Two?");
        click_answer(host, 1);
        assert_int_equal(host->play.scene, SCENE_FAILURE);
        play_pointer_click(&host->play, 0, 0);
        idle(host, 2);
        assert_int_equal(player_x(host), 0);
    }
}

static void a_long_question_is_paged_and_the_longest_answers_fit(void **state) {
    (void)state;
    const char *question = "Well?";
    for (uint32_t i = 0; i < 40; i++) {
        question = arena_format(test_arena(), "Once more, %s", question);
    }
    const char *answer = "WWWWWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWWWW";
    HostGame *host = host_start_in_level(
        (PlayGameSpec){.levels = arena_format(test_arena(), "PG\nquestion %s\nright 1%s\nwrong 2%s",
                                              question, answer, answer)});
    tap(host, "r.");
    const PackQuestion *asked = quiz_current_question(&host->play);
    assert_null(item_of(host, asked->answers[0]));
    while (page_has(host, LABEL_HINT_MORE)) {
        tap(host, "dx.");
    }
    const PackList letters = pack_message(host->compiled->pack, asked->text)->letters;
    const PackList last = item_of(host, asked->text)->content;
    assert_int_equal(last.at + last.count * sizeof(PackLetter),
                     letters.at + letters.count * sizeof(PackLetter));
    assert_in_range(item_of(host, asked->answers[1])->y, 100, 143);
    tap(host, "x");
    assert_int_equal(host->play.scene, SCENE_SUCCESS);
}

static void nothing_is_animated_behind_a_question(void **state) {
    (void)state;
    HostGame *host = reach_quiz(NULL);
    const Time stopped = host->play.animator.now;
    idle(host, SECOND);
    assert_int_equal(host->play.animator.now, stopped);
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
