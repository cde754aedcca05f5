// published_pictures FOLDER [EVERY]: builds every EVERYth published game into a ROM, presses
// buttons in one of its levels, and compares the picture with `tesela shot` after each press. It
// also reports how many frames the presses took to show.
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "src/base/list.h"
#include "tests/emulated/session.h"

enum {
    DOES_NOT_FIT = 3,
    STILL_FRAMES = 6,
    MESSAGE_FRAMES = 150, // a wrong picture that is still for this long may be a message
    PATIENCE = 20000,
    SLOW = 9, // latencies are counted up to here
};

typedef struct {
    uint32_t compared;
    uint32_t refused;
    uint32_t games_by_latency[SLOW + 1];
} Totals;

typedef struct {
    const char *game;
    Totals *totals;
} GameComparison;

// Runs through `again` chains and closes messages, until the screen is `expected` and still.
static void reach(Session *session, const Picture *expected, uint32_t still_frames) {
    uint32_t still = 0;
    for (uint32_t frame = 0; frame < PATIENCE; frame++) {
        if (still >= still_frames && pictures_equal(&session->picture, expected)) {
            return;
        }
        bool close_message = still == MESSAGE_FRAMES;
        still = session_frame(session, close_message ? PAD_A : 0) ? 0 : still + 1;
    }
    session_assert_equals_shot(session);
}

static json_t *replay(const Session *session, const char *moves) {
    const char *level = arena_format(test_arena(), "%u", session->level);
    return TESELA("replay", session->game, "--level", level, "--moves", moves, "--json").json;
}

// Returns the frames that the move took to show, or 0 if it shows nothing.
static uint32_t press(Session *session, char move) {
    uint32_t keys = session_record(session, move);
    const Picture *expected = session_shot(session);
    uint32_t frames = 0;
    if (pictures_equal(&session->picture, expected)) {
        session_frame(session, keys);
        session_settle(session, 4 * STILL_FRAMES);
    } else {
        while (!session_frame(session, frames++ == 0 ? keys : 0) && frames < PATIENCE) {
        }
    }
    reach(session, expected, STILL_FRAMES);
    return frames;
}

// Returns the most frames that a press of the d-pad took to show.
static uint32_t press_buttons(Session *session) {
    uint32_t slowest = 0;
    for (const char *move = "rdlxuurzls"; *move; move++) {
        const char *moves = arena_format(test_arena(), "%s%c", session->moves, *move);
        if (json_is_true(json_object_get(replay(session, moves), "won"))) {
            break;
        }
        uint32_t frames = press(session, *move);
        slowest = strchr("udlr", *move) && frames > slowest ? frames : slowest;
    }
    return slowest;
}

static bool is_real_time(const char *game) {
    static const char option[] = "realtime_interval";
    for (const char *line = read_file(game, NULL); line; line = strchr(line, '\n')) {
        line += strspn(line, " \t\r\n");
        if (strncasecmp(line, option, strlen(option)) == 0) {
            return true;
        }
    }
    return false;
}

static void compare(void **state) {
    const GameComparison *comparison = *state;
    json_t *check = TESELA("check", comparison->game, "--json").json;
    uint32_t level = (uint32_t)json_integer_value(json_object_get(check, "levels")) / 2 + 1;
    const char *rom = scratch_path("game." TARGET);
    const char *number = arena_format(test_arena(), "%u", level);
    CommandResult built = TESELA("build", comparison->game, "--start-level", number, "-o", rom);
    if (built.status == DOES_NOT_FIT) {
        comparison->totals->refused++;
        skip();
    }
    assert_int_equal(built.status, 0);

    Session *session = session_open_rom(comparison->game, rom, level);
    if (is_real_time(comparison->game)) {
        // Time will not stand still for shot, so only the level's start can be compared.
        reach(session, session_shot(session), 0);
    } else {
        reach(session, session_shot(session), STILL_FRAMES);
        uint32_t latency = press_buttons(session);
        print_message("level %u: the slowest d-pad press shows in %u frames\n", level, latency);
        comparison->totals->games_by_latency[latency < SLOW ? latency : SLOW]++;
    }
    comparison->totals->compared++;
    session_close(session);
}

static void print_totals(const Totals *totals) {
    printf("%u games equal shot; %u do not fit\ngames by the frames of their slowest d-pad press:",
           totals->compared, totals->refused);
    for (uint32_t frames = 1; frames <= SLOW; frames++) {
        printf("  %u%s: %u", frames, frames == SLOW ? "+" : "", totals->games_by_latency[frames]);
    }
    printf("\n");
}

int main(int count, char **arguments) {
    size_t every = count > 2 ? strtoul(arguments[2], NULL, 10) : 1;
    glob_t games = {0};
    if (count < 2 || every == 0 ||
        glob(arena_format(test_arena(), "%s/conformance/games/*.txt", arguments[1]), 0, NULL,
             &games) ||
        glob(arena_format(test_arena(), "%s/solver/*.txt", arguments[1]), GLOB_APPEND, NULL,
             &games)) {
        fputs("usage: published_pictures FOLDER [EVERY]\n", stderr);
        return EXIT_FAILURE;
    }
    Totals totals = {0};
    LIST(struct CMUnitTest) tests = {0};
    for (size_t i = 0; i < games.gl_pathc; i += every) {
        GameComparison comparison = {games.gl_pathv[i], &totals};
        struct CMUnitTest test = {.name = comparison.game, .test_func = compare};
        test.initial_state = arena_copy(test_arena(), &comparison, sizeof comparison);
        LIST_PUSH(test_arena(), &tests, test);
    }
    int failures = _cmocka_run_group_tests("pictures", tests.items, tests.count, NULL, NULL);
    print_totals(&totals);
    globfree(&games);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
