// The solver against the plainest search there is: replay every sequence of moves from the start.
#include <string.h>

#include "tests/rules/random_games.h"

enum {
    GAMES = 150,
    MOST_STATES = 300,
    UNSOLVABLE = -1,
    TOO_MANY = -2,
};

typedef struct {
    const char *moves;
    uint32_t hash;
} VisitedState;

static uint32_t play_from_start(ReplaySession *session, const char *moves) {
    replay_start(&session->replay, &session->game, (ReplayHooks){0}, 0, "0");
    replay_moves(&session->replay, moves);
    return board_hash(session) + game_moves_left(&session->game);
}

static int32_t shortest_length(ReplaySession *session) {
    const uint32_t inputs = session->game.pack->realtime_ms ? 6 : 5;
    VisitedState visits[MOST_STATES] = {{"", play_from_start(session, "")}};
    uint32_t count = 1;
    for (uint32_t next = 0; next < count * inputs; next++) {
        const char *moves = arena_format(test_arena(), "%s%c", visits[next / inputs].moves,
                                         "udlrxt"[next % inputs]);
        const uint32_t hash = play_from_start(session, moves);
        if (session->game.won) {
            return (int32_t)strlen(moves);
        }
        uint32_t seen = 0;
        while (seen < count && visits[seen].hash != hash) {
            seen++;
        }
        if (seen == MOST_STATES) {
            return TOO_MANY;
        }
        visits[seen] = seen == count ? (VisitedState){moves, hash} : visits[seen];
        count += seen == count;
    }
    return UNSOLVABLE;
}

static void check_game(const char *source, int32_t expected) {
    const char *game = scratch_file("game.txt", source);
    const CommandResult shortest = TESELA("solve", game, "--optimal", "--json");
    const CommandResult quick = TESELA("solve", game, "--json");
    const char *status = expected == UNSOLVABLE ? "\"unsolvable\"" : "\"solved\"";
    const size_t length = json_string_length(json_object_get(shortest.json, "moves"));
    if (strcmp(field_of(shortest, "status"), status) != 0 ||
        strcmp(field_of(quick, "status"), status) != 0 ||
        (expected != UNSOLVABLE && length != (size_t)expected)) {
        fail_msg("expected %d, got\n%s%sfor\n%s", expected, shortest.out, quick.out, source);
    }
}

static const char *const WINS[] = {"some player on target", "all target on thing", "no crate",
                                   "some mark on player\nsome ball"};

static int32_t plain_answer(RulesGameSpec spec) {
    ReplaySession session;
    open_session(&session, rules_game_source(spec), 0);
    const int32_t length = shortest_length(&session);
    close_session(&session);
    return length;
}

static void verdicts_and_lengths_are_those_of_plain_search(void **state) {
    (void)state;
    uint32_t verdicts[2] = {0};
    for (uint32_t game = 0, seed = 3; game < GAMES; game++) {
        RulesGameSpec spec = {.rules = random_rules(&seed, 3), .win = WINS[game % 4]};
        spec.level = random_level(&seed, 4);
        if (strstr(spec.rules, "random")) {
            continue;
        }
        const int32_t expected = plain_answer(spec);
        if (expected != TOO_MANY) {
            check_game(rules_game_source(spec), expected);
            verdicts[expected == UNSOLVABLE]++;
        }
    }
    assert_true(verdicts[0] > 15 && verdicts[1] > 15);
}

// Each level is tried with ever more moves, up to the first limit that is enough. Ticks are free,
// so in real time the shortest way to a state need not be the cheapest.
static void so_are_they_under_move_limits(void **state) {
    (void)state;
    static const char *const EXTRAS[] = {
        "", "[ > player | wall ] -> cancel\n[ > player | ball ] -> restart",
        "right [ stationary player ] -> [ > player ]"};
    uint32_t tight = 0;
    for (uint32_t game = 0, seed = 5; game < GAMES; game++) {
        RulesGameSpec spec = {.prelude = game % 3 == 2 ? "realtime_interval 1" : "",
                              .win = WINS[game % 2 ? 0 : game / 2 % 4]};
        spec.rules = arena_format(test_arena(), "%s%s", random_rules(&seed, 2), EXTRAS[game % 3]);
        const char *level = spec.level = random_level(&seed, 5);
        if (strstr(spec.rules, "random") || plain_answer(spec) < 2) {
            continue;
        }
        int32_t expected = UNSOLVABLE;
        for (uint32_t limit = 1; expected == UNSOLVABLE; limit++) {
            spec.level = arena_format(test_arena(), "move_limit %u/%s", limit, level);
            expected = plain_answer(spec);
            if (expected != TOO_MANY) {
                check_game(rules_game_source(spec), expected);
                tight += expected != UNSOLVABLE && limit > 1;
            }
        }
    }
    assert_true(tight > 15);
}

// Pushing makes a guided search meet states by long ways first, and those must not use them up.
static void a_limit_of_the_shortest_length_is_just_enough(void **state) {
    (void)state;
    uint32_t checked = 0;
    for (uint32_t game = 0, seed = 7; game < GAMES / 5; game++) {
        char level[] = "....../....../....../....../......";
        for (const char *each = "wwwccttp"; *each;) {
            char *cell = &level[draw_below(&seed, sizeof level - 1)];
            *cell = (char)(*cell == '.' ? *each++ : *cell);
        }
        RulesGameSpec spec = {.rules = "[ > player | crate ] -> [ > player | > crate ]",
                              .win = "all target on crate",
                              .level = level};
        const CommandResult unlimited = TESELA(
            "solve", scratch_file("game.txt", rules_game_source(spec)), "--optimal", "--json");
        const int32_t length =
            (int32_t)json_string_length(json_object_get(unlimited.json, "moves"));
        for (int32_t limit = length - 1; length > 1 && limit <= length; limit++, checked++) {
            spec.level = arena_format(test_arena(), "move_limit %d/%s", limit, level);
            check_game(rules_game_source(spec), limit < length ? UNSOLVABLE : length);
        }
    }
    assert_true(checked >= 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_and_lengths_are_those_of_plain_search),
        cmocka_unit_test(so_are_they_under_move_limits),
        cmocka_unit_test(a_limit_of_the_shortest_length_is_just_enough),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
