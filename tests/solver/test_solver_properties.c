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
} Visit;

static uint32_t play_from_start(Session *session, const char *moves) {
    replay_start(&session->replay, &session->engine, (ReplayHooks){0}, 0, "0");
    replay_moves(&session->replay, moves);
    return board_hash(session);
}

static int32_t shortest_length(Session *session) {
    Visit visits[MOST_STATES] = {{"", play_from_start(session, "")}};
    uint32_t count = 1;
    for (uint32_t next = 0; next < count * 5; next++) {
        const char *moves =
            arena_format(test_arena(), "%s%c", visits[next / 5].moves, "udlrx"[next % 5]);
        const uint32_t hash = play_from_start(session, moves);
        if (session->engine.won) {
            return (int32_t)strlen(moves);
        }
        uint32_t seen = 0;
        while (seen < count && visits[seen].hash != hash) {
            seen++;
        }
        if (seen == MOST_STATES) {
            return TOO_MANY;
        }
        visits[seen] = seen == count ? (Visit){moves, hash} : visits[seen];
        count += seen == count;
    }
    return UNSOLVABLE;
}

static void check_game(const char *source, int32_t expected) {
    const char *game = scratch_file("game.txt", source);
    const Outcome shortest = TESELA("solve", game, "--optimal", "--json");
    const Outcome quick = TESELA("solve", game, "--json");
    const char *status = expected == UNSOLVABLE ? "\"unsolvable\"" : "\"solved\"";
    const size_t length = json_string_length(json_object_get(shortest.json, "moves"));
    if (strcmp(field_of(shortest, "status"), status) != 0 ||
        strcmp(field_of(quick, "status"), status) != 0 ||
        (expected != UNSOLVABLE && length != (size_t)expected)) {
        fail_msg("expected %d, got\n%s%sfor\n%s", expected, shortest.out, quick.out, source);
    }
}

static void verdicts_and_lengths_are_those_of_plain_search(void **state) {
    (void)state;
    static const char *const WINS[] = {"some player on target", "all target on thing", "no crate",
                                       "some mark on player\nsome ball"};
    uint32_t verdicts[2] = {0};
    for (uint32_t game = 0, seed = 3; game < GAMES; game++) {
        Sketch sketch = {.rules = random_rules(&seed, 3), .win = WINS[game % 4]};
        sketch.level = random_level(&seed, 4);
        if (strstr(sketch.rules, "random")) {
            continue;
        }
        Session session;
        open_session(&session, sketch_source(sketch), 0);
        const int32_t expected = shortest_length(&session);
        close_session(&session);
        if (expected != TOO_MANY) {
            check_game(sketch_source(sketch), expected);
            verdicts[expected == UNSOLVABLE]++;
        }
    }
    assert_true(verdicts[0] > 15 && verdicts[1] > 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_and_lengths_are_those_of_plain_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
