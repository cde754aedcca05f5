// games/mansion, played through `tesela replay`. A test reaches a room by the stored solution, and
// then makes moves of its own. Cells are counted from the corner of that room's screen.
#include <stdbool.h>
#include <string.h>

#include "tests/support/command.h"

static const char GAME[] = TESELA_SOURCE_DIR "/games/mansion/game.txt";
static const char SOLUTIONS[] = TESELA_SOURCE_DIR "/games/mansion/game.solutions";

enum {
    ROOM_WIDTH = 17,
    ROOM_HEIGHT = 12,
    WANDER_LENGTH = 400
};

typedef enum {
    GARDEN,
    CONSERVATORY,
    PARLOUR,
    HALL,
    DINING_ROOM,
    KITCHEN,
    BALLROOM,
    NURSERY,
    ATTIC,
    LIBRARY,
    OBSERVATORY,
    CLOCKWORKS,
    TOWER,
    ROOM_COUNT,
} Room;

static const struct {
    const char *name;
    size_t column;
    size_t row;
    int32_t arrival; // how many moves of the solution reach its candle
} ROOMS[ROOM_COUNT] = {
    {"The Garden", 1, 4, 0},     {"The Conservatory", 2, 4, 16}, {"The Parlour", 2, 3, 51},
    {"The Hall", 1, 3, 80},      {"The Dining Room", 0, 3, 112}, {"The Kitchen", 0, 4, 169},
    {"The Ballroom", 1, 2, 208}, {"The Nursery", 0, 2, 231},     {"The Attic", 0, 1, 288},
    {"The Library", 2, 2, 335},  {"The Observatory", 2, 1, 395}, {"The Clockworks", 1, 1, 447},
    {"The Tower", 1, 0, 506},
};

static const char *solution(void) {
    const char *moves = strstr(read_file(SOLUTIONS, NULL), "\n1: ") + strlen("\n1: ");
    return arena_string(test_arena(), moves, strcspn(moves, "\r\n"));
}

static const json_t *play(Room room, const char *moves) {
    const char *all = arena_format(test_arena(), "%.*s%s", ROOMS[room].arrival, solution(), moves);
    const CommandResult result = TESELA("replay", GAME, "--moves", all, "--json");
    assert_int_equal(result.status, 0);
    return result.json;
}

static bool holds(const json_t *game, Room room, size_t x, size_t y, const char *object) {
    const json_t *board = json_object_get(game, "board");
    const json_t *row = json_array_get(board, (ROOMS[room].row * ROOM_HEIGHT) + y);
    const json_t *cell = json_array_get(row, (ROOMS[room].column * ROOM_WIDTH) + x);
    const char *names = arena_format(test_arena(), " %s ", json_string_value(cell));
    return strstr(names, arena_format(test_arena(), " %s ", object)) != NULL;
}

static bool agree(const json_t *a, const json_t *b, const char *field) {
    return json_equal(json_object_get(a, field), json_object_get(b, field));
}

static void assert_blocked(Room room, const char *moves, char last) {
    const json_t *after = play(room, arena_format(test_arena(), "%s%c", moves, last));
    assert_true(agree(play(room, moves), after, "board"));
}

static void the_stored_solution_wins(void **state) {
    (void)state;
    const CommandResult result = TESELA("verify", GAME);
    assert_int_equal(result.status, 0);
    assert_string_equal(result.err, "");
}

static void it_fits_the_gba(void **state) {
    (void)state;
    assert_int_equal(TESELA("build", GAME, "-o", scratch_path("mansion.gba")).status, 0);
}

static void rooms_are_named_and_steps_counted(void **state) {
    (void)state;
    for (Room room = GARDEN; room < ROOM_COUNT; room++) {
        const json_t *game = play(room, "");
        assert_string_equal(json_string_value(json_object_get(game, "status")), ROOMS[room].name);
        assert_int_equal(json_integer_value(json_object_get(game, "steps")), ROOMS[room].arrival);
    }
}

static void a_row_of_crates_moves_as_far_as_a_doormat(void **state) {
    (void)state;
    const json_t *game = play(GARDEN, "uuuurrrr");
    assert_true(holds(game, GARDEN, 12, 6, "player"));
    assert_true(holds(game, GARDEN, 13, 6, "crate"));
    assert_true(holds(game, GARDEN, 14, 6, "crate"));
    assert_blocked(GARDEN, "uuuurrrr", 'r');
}

static void trolleys_and_trunks_keep_to_their_axes(void **state) {
    (void)state;
    const json_t *game = play(PARLOUR, "uuululllllu");
    assert_true(holds(game, PARLOUR, 3, 6, "trolley"));
    assert_true(holds(game, PARLOUR, 5, 6, "trolley"));
    assert_blocked(PARLOUR, "uuululllllul", 'd');
    assert_blocked(PARLOUR, "uuululllllul", 'l');
    assert_true(holds(play(PARLOUR, "uuulullllluulld"), PARLOUR, 4, 6, "trunk"));
}

static void one_trunk_stops_a_whole_row(void **state) {
    (void)state;
    const json_t *game = play(LIBRARY, "ruurrrrr");
    assert_true(holds(game, LIBRARY, 9, 7, "crate"));
    assert_true(holds(game, LIBRARY, 10, 7, "trunk"));
    assert_blocked(LIBRARY, "ruurrrrr", 'r');
}

static void a_beetle_marches_once_wren_is_out_of_its_way(void **state) {
    (void)state;
    assert_true(holds(play(HALL, "ullllllllld"), HALL, 4, 7, "beetleright"));
    const json_t *game = play(HALL, "ullllllllldu");
    assert_true(holds(game, HALL, 5, 7, "beetleright"));
    assert_true(holds(game, HALL, 6, 7, "crate"));
}

static void a_beetle_never_goes_backwards(void **state) {
    (void)state;
    assert_true(holds(play(HALL, "ullllllllldud"), HALL, 6, 7, "player"));
    assert_blocked(HALL, "ullllllllldud", 'l');
}

static void one_beetle_sets_off_another(void **state) {
    (void)state;
    assert_true(holds(play(KITCHEN, "ddrddddrrdrruuuuurur"), KITCHEN, 11, 6, "beetleup"));
    const json_t *game = play(KITCHEN, "ddrddddrrdrruuuuururd");
    assert_true(holds(game, KITCHEN, 13, 6, "beetleright"));
    assert_true(holds(game, KITCHEN, 13, 5, "beetleup"));
}

static void a_pool_leads_one_way(void **state) {
    (void)state;
    assert_true(holds(play(KITCHEN, "ddrddddrrdrruuuuururddrrurddddrr"), HALL, 6, 3, "player"));
    assert_true(holds(play(BALLROOM, "dddddll"), HALL, 6, 3, "player"));
}

static void a_crate_on_a_star_shuts_its_pool(void **state) {
    (void)state;
    const json_t *game = play(LIBRARY, "ruuurrrrrrddruuudllldrrdruddrruullluurdldrrlddrruuuu");
    assert_true(holds(game, LIBRARY, 14, 7, "crate"));
    assert_true(holds(game, LIBRARY, 12, 5, "player"));
}

static void a_candle_saves_only_once(void **state) {
    (void)state;
    const json_t *arrived = play(CONSERVATORY, "");
    assert_true(holds(arrived, CONSERVATORY, 1, 6, "litcandle"));
    const json_t *returned = play(CONSERVATORY, "urrrrrrlllllld");
    assert_true(holds(returned, CONSERVATORY, 1, 6, "player"));
    assert_false(agree(arrived, returned, "board"));
    assert_true(agree(arrived, play(CONSERVATORY, "urrrrrrllllllds"), "board"));
}

// Half of a room's solution and then moves at random: enough to wreck it.
static const char *random_moves_in(Room room) {
    const int32_t half = (ROOMS[room + 1].arrival - ROOMS[room].arrival) / 2;
    char moves[WANDER_LENGTH + 1] = "";
    uint32_t random = room;
    for (size_t i = 0; i < WANDER_LENGTH; i++) {
        random = (random * 1664525U) + 1013904223U;
        moves[i] = "udlr"[random >> 30];
    }
    return arena_format(test_arena(), "%.*s%s", half, solution() + ROOMS[room].arrival, moves);
}

static void restart_always_leaves_a_game_that_can_be_won(void **state) {
    (void)state;
    for (Room room = GARDEN; room < TOWER; room++) {
        const char *rest = solution() + ROOMS[room].arrival;
        const json_t *game =
            play(room, arena_format(test_arena(), "%ss%s", random_moves_in(room), rest));
        assert_true(json_is_true(json_object_get(game, "won")));
    }
}

static void undo_goes_back_from_the_tower_to_the_gate(void **state) {
    (void)state;
    const size_t count = (size_t)ROOMS[TOWER].arrival;
    char *undos = ARENA_NEW(test_arena(), char, count + 1);
    memset(undos, 'z', count);
    const json_t *start = play(GARDEN, "");
    const json_t *undone = play(TOWER, undos);
    assert_true(agree(start, undone, "board"));
    assert_true(agree(start, undone, "status"));
    assert_true(agree(start, undone, "steps"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stored_solution_wins),
        cmocka_unit_test(it_fits_the_gba),
        cmocka_unit_test(rooms_are_named_and_steps_counted),
        cmocka_unit_test(a_row_of_crates_moves_as_far_as_a_doormat),
        cmocka_unit_test(trolleys_and_trunks_keep_to_their_axes),
        cmocka_unit_test(one_trunk_stops_a_whole_row),
        cmocka_unit_test(a_beetle_marches_once_wren_is_out_of_its_way),
        cmocka_unit_test(a_beetle_never_goes_backwards),
        cmocka_unit_test(one_beetle_sets_off_another),
        cmocka_unit_test(a_pool_leads_one_way),
        cmocka_unit_test(a_crate_on_a_star_shuts_its_pool),
        cmocka_unit_test(a_candle_saves_only_once),
        cmocka_unit_test(restart_always_leaves_a_game_that_can_be_won),
        cmocka_unit_test(undo_goes_back_from_the_tower_to_the_gate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
