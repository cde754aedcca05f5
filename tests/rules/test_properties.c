// Seeded random games, played through the engine's interface.
#include "tests/rules/random_games.h"

enum {
    GAMES = 150,
    MOVES = 40,
    RULES = 6,
};

// Some boards are large enough for a zone to be several words.
static const char *random_source(uint32_t *state) {
    const char *rules = random_rules(state, RULES);
    const char *level = random_level(state, draw_below(state, 12) ? 20 : 90);
    return rules_game_source((RulesGameSpec){.rules = rules, .level = level});
}

static void skipping_rules_changes_nothing(void **state) {
    (void)state;
    for (uint32_t game = 0, seed = 1; game < GAMES; game++) {
        const char *source = random_source(&seed);
        ReplaySession lazy;
        ReplaySession eager;
        open_session(&lazy, source, 0);
        open_session(&eager, source, 0);
        for (uint32_t i = 0; i < MOVES / 2; i++) {
            const char move = "udlrudlrxtzs"[draw_below(&seed, 12)];
            engine_wake_all_rules(eager.game.engine);
            play_letter(&lazy, move);
            play_letter(&eager, move);
            if (board_hash(&lazy) != board_hash(&eager)) {
                fail_msg("move %u of game %u:\n%s", i, game, source);
            }
        }
        close_session(&lazy);
        close_session(&eager);
    }
}

static void undo_retraces_every_board(void **state) {
    (void)state;
    for (uint32_t game = 0, seed = 2; game < GAMES / 3; game++) {
        ReplaySession session;
        open_session(&session, random_source(&seed), 1 << 20);
        uint32_t boards[MOVES + 1] = {board_hash(&session)};
        uint32_t count = 1;
        for (uint32_t i = 0; i < MOVES; i++) {
            play_letter(&session, "udlrudlrxs"[draw_below(&seed, 10)]);
            boards[count] = board_hash(&session);
            count += boards[count] != boards[count - 1];
        }
        while (--count) {
            play_letter(&session, 'z');
            assert_int_equal(board_hash(&session), boards[count - 1]);
        }
        close_session(&session);
    }
}

static void a_full_history_drops_only_its_oldest_moves(void **state) {
    (void)state;
    ReplaySession session;
    open_session(&session,
                 rules_game_source((RulesGameSpec){.prelude = "step_counter", .level = "p./.."}),
                 0);
    uint32_t boards[4];
    for (uint32_t i = 0; i < 20000; i++) {
        boards[i % 4] = board_hash(&session);
        play_letter(&session, "rdlu"[i % 4]);
    }
    uint32_t undone = 0;
    for (uint32_t before = 0; before != board_hash(&session); undone++) {
        assert_int_equal(board_hash(&session), boards[(20000 - undone) % 4]);
        assert_int_equal(game_scalars(&session.game).steps, 20000 - undone);
        before = board_hash(&session);
        play_letter(&session, 'z');
    }
    assert_in_range(undone, 1000, 19999);
    close_session(&session);
}

static void ticks_never_crowd_a_move_out_of_the_history(void **state) {
    (void)state;
    const RulesGameSpec game = {.rules = "[ crate ] -> [ randomdir crate ]",
                                .level = "p.w.c.c./..wc..c."};
    ReplaySession session;
    open_session(&session, rules_game_source(game), 0);
    const uint32_t start = board_hash(&session);
    play_letter(&session, 'r');
    for (uint32_t i = 0; i < 50000; i++) {
        play_letter(&session, 't');
    }
    play_letter(&session, 'z');
    assert_int_equal(board_hash(&session), start);
    close_session(&session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skipping_rules_changes_nothing),
        cmocka_unit_test(undo_retraces_every_board),
        cmocka_unit_test(a_full_history_drops_only_its_oldest_moves),
        cmocka_unit_test(ticks_never_crowd_a_move_out_of_the_history),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
