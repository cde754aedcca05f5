// What `move_limit` charges for, and what gives moves back.
#include "tests/rules/random_games.h"

static RulesGameSpec limited(RulesGameSpec spec, uint32_t limit) {
    spec.level = arena_format(test_arena(), "move_limit %u/%s", limit, spec.level);
    return spec;
}

static void assert_left(RulesGameSpec spec, const char *moves, const char *board,
                        const char *left) {
    const CommandResult result = replay_rules_game(spec, moves);
    assert_string_equal(board_of(result), board);
    assert_string_equal(field_of(result, "moves_left"), left);
}

static void every_move_costs_one_and_undo_gives_it_back(void **state) {
    (void)state;
    const RulesGameSpec spec = limited((RulesGameSpec){.level = "p...."}, 3);
    static const char *const CASES[][3] = {
        {"", "p....", "3"},       {"r", ".p...", "2"},    {"l", "p....", "2"},
        {"x", "p....", "2"},      {"t", "p....", "3"},    {"rrrr", "...p.", "0"},
        {"rrrlxz", "..p..", "1"}, {"ruz", ".p...", "2"},  {"uuzz", "p....", "3"},
        {"uzzz", "p....", "3"},   {"rrrs", "p....", "3"}, {"rrrsz", "...p.", "0"},
        {"uusz", "p....", "1"},   {"rssz", ".p...", "2"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_left(spec, CASES[i][0], CASES[i][1], CASES[i][2]);
    }
    assert_string_equal(
        field_of(replay_rules_game((RulesGameSpec){.level = "p."}, "r"), "moves_left"), "");
    assert_string_equal(field_of(replay_rules_game(spec, "r"), "steps"), "");
}

static void cancelled_and_forbidden_moves_are_free(void **state) {
    (void)state;
    const RulesGameSpec cancels = {.rules = "[ > player | wall ] -> cancel", .level = "p.w"};
    assert_left(limited(cancels, 3), "rrr", ".pw", "2");
    assert_left(limited(cancels, 3), "rrrz", "p.w", "3");
    const RulesGameSpec strict = {.prelude = "require_player_movement\nnoaction", .level = "p.w"};
    assert_left(limited(strict, 3), "rrux", ".pw", "2");
    assert_left(limited((RulesGameSpec){.prelude = "noundo", .level = "p.."}, 3), "ruz", ".p.",
                "1");
}

static void the_last_move_runs_its_course_and_may_win(void **state) {
    (void)state;
    const RulesGameSpec spec = {.rules =
                                    "[ action player ] [ ball ] -> [ player ] [ crate ] again\n"
                                    "right [ stationary player ] [ crate ] -> "
                                    "[ player ] [ > crate ] again",
                                .win = "some crate on target",
                                .level = "pb..t"};
    assert_left(limited(spec, 1), "x", "p...C", "0");
    assert_string_equal(field_of(replay_rules_game(limited(spec, 1), "x"), "won"), "true");
    assert_string_equal(field_of(replay_rules_game(limited(spec, 1), "lx"), "won"), "false");
    const RulesGameSpec falls = {.rules = "right [ ball ] -> [ > ball ]", .level = "pb..."};
    assert_left(limited(falls, 1), "llt", "p..b.", "0");
}

static void restarts_return_to_the_moves_of_the_checkpoint(void **state) {
    (void)state;
    const RulesGameSpec spec =
        limited((RulesGameSpec){.rules = "late [ player target ] -> checkpoint\n"
                                         "[ action player ] -> restart",
                                .level = "p.t.."},
                9);
    assert_left(spec, "rx", "p.t..", "9");
    assert_left(spec, "rxz", ".pt..", "8");
    assert_left(spec, "rxzz", "p.t..", "9");
    assert_left(spec, "uuxz", "p.t..", "7");
    assert_left(spec, "urrrrs", "..P..", "6");
    assert_left(spec, "urrrrx", "..P..", "6");
}

static void a_limit_is_for_the_next_level_alone(void **state) {
    (void)state;
    const char *game = scratch_file(
        "game.txt",
        rules_game_source((RulesGameSpec){.level = "p./MOVE_LIMIT 7 (tight)/message/p..//p..."}));
    static const char *const LEFT[] = {"", "7", ""};
    for (uint32_t i = 0; i < 3; i++) {
        const char *level = arena_format(test_arena(), "%u", i + 1);
        assert_string_equal(
            field_of(TESELA("replay", game, "--level", level, "--json"), "moves_left"), LEFT[i]);
    }
    assert_contains(TESELA("replay", game, "--level", "2", "--moves", "r").out, "with 6 left.");
}

// Undo retraces a random walk one charged move at a time, whatever the rules made of each.
static void undo_retraces_every_move(void **state) {
    (void)state;
    enum {
        LIMIT = 12
    };
    for (uint32_t game = 0, seed = 11; game < 100; game++) {
        const RulesGameSpec spec = {.rules = random_rules(&seed, 3),
                                    .level = random_level(&seed, 4)};
        ReplaySession session;
        open_session(&session, rules_game_source(limited(spec, LIMIT)), 0);
        uint32_t boards[LIMIT + 1] = {board_hash(&session)};
        for (uint32_t i = 0, spent = 0; i < 80; i++) {
            const char letter = "udlrxzz"[draw_below(&seed, 7)];
            play_letter(&session, letter);
            if (letter == 'z') {
                spent -= spent > 0;
            } else if (spent < LIMIT) {
                boards[++spent] = board_hash(&session);
            }
            assert_int_equal(board_hash(&session), boards[spent]);
            assert_int_equal(game_moves_left(&session.game), LIMIT - spent);
        }
        close_session(&session);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_move_costs_one_and_undo_gives_it_back),
        cmocka_unit_test(cancelled_and_forbidden_moves_are_free),
        cmocka_unit_test(the_last_move_runs_its_course_and_may_win),
        cmocka_unit_test(restarts_return_to_the_moves_of_the_checkpoint),
        cmocka_unit_test(a_limit_is_for_the_next_level_alone),
        cmocka_unit_test(undo_retraces_every_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
