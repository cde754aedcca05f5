// games/aventura through `tesela replay` and `tesela solve`: its rules on small levels that take
// the place of its own, and what makes those five levels puzzles.
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#include "tests/games/aventura.h"

enum {
    LIMIT = 9, // of the small levels
};

static const char *replaced(const char *text, const char *old, const char *new) {
    const char *at = strstr(text, old);
    assert_non_null(at);
    return arena_format(test_arena(), "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

// Lets a changed copy of the game find its files.
static int link_files(void **state) {
    (void)state;
    static const char *const NAMES[] = {"sprites.png", "pictures", "music", "sounds"};
    int status = 0;
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        const char *file = arena_format(test_arena(), "%s/%s", AVENTURA_FOLDER, NAMES[i]);
        status |= symlink(file, scratch_path(NAMES[i]));
    }
    return status;
}

// ---- The rules ----

static const json_t *play(const char *rows, const char *moves) {
    const char *source = read_file(AVENTURA, NULL);
    const int head = (int)(strstr(source, "\nLEVELS") - source);
    const char *game =
        scratch_file("small.txt", arena_format(test_arena(), "%.*s\nLEVELS\nmove_limit %d\n%s\n",
                                               head, source, LIMIT, rows));
    const CommandResult result =
        TESELA("replay", game, "--allow-folder", AVENTURA_FOLDER, "--moves", moves, "--json");
    assert_string_equal(result.err, "");
    return result.json;
}

static bool holds(const json_t *game, size_t x, size_t y, const char *object) {
    const json_t *cell = json_array_get(json_array_get(json_object_get(game, "board"), y), x);
    const char *names = arena_format(test_arena(), " %s ", json_string_value(cell));
    return strstr(names, arena_format(test_arena(), " %s ", object)) != NULL;
}

static char letter_at(const json_t *game, size_t x, size_t y) {
    static const char *const OBJECTS[] = {"player", "wall", "box", "enemy", "void", "lana", "goal"};
    size_t i = 0;
    while (i < sizeof OBJECTS / sizeof *OBJECTS && !holds(game, x, y, OBJECTS[i])) {
        i++;
    }
    return "P#*E~1G."[i];
}

// The board as it would be typed.
static const char *typed(const json_t *game) {
    const json_t *board = json_object_get(game, "board");
    const size_t width = json_array_size(json_array_get(board, 0));
    const size_t length = ((width + 1) * json_array_size(board)) - 1;
    char *text = ARENA_NEW(test_arena(), char, length + 1);
    memset(text, '\n', length);
    for (size_t y = 0; y < json_array_size(board); y++) {
        for (size_t x = 0; x < width; x++) {
            text[(y * (width + 1)) + x] = letter_at(game, x, y);
        }
    }
    return text;
}

static bool is_won(const json_t *game) {
    return json_is_true(json_object_get(game, "won"));
}

static json_int_t moves_left(const json_t *game) {
    return json_integer_value(json_object_get(game, "moves_left"));
}

static void assert_play(const char *rows, const char *moves, const char *after, int32_t cost) {
    const json_t *game = play(rows, moves);
    assert_string_equal(typed(game), after);
    assert_int_equal(LIMIT - moves_left(game), cost);
    assert_false(is_won(game));
}

// A row that reads from left to right, laid out to read in the direction of a move.
static const char *turned(const char *row, char move) {
    const size_t length = strlen(row);
    const char *text = "";
    for (size_t i = 0; i < length; i++) {
        const char letter = row[strchr("lu", move) ? length - 1 - i : i];
        const char *gap = i > 0 && strchr("ud", move) ? "\n" : "";
        text = arena_format(test_arena(), "%s%s%c", text, gap, letter);
    }
    return text;
}

// One move along a row, in each of the four directions.
static void assert_move(const char *row, const char *after, int32_t cost) {
    for (const char *move = "rlud"; *move; move++) {
        assert_play(turned(row, *move), (char[]){*move, '\0'}, turned(after, *move), cost);
    }
}

static void walking_costs_one(void **state) {
    (void)state;
    assert_move("P..", ".P.", 1);
    assert_move("P,.", ".P.", 1);
}

static void a_wall_the_void_a_host_and_the_edge_cost_nothing(void **state) {
    (void)state;
    assert_move("P#.", "P#.", 0);
    assert_move("P~.", "P~.", 0);
    assert_move("P1.", "P1.", 0);
    assert_move("..P", "..P", 0);
}

static void action_costs_nothing(void **state) {
    (void)state;
    assert_play("*PE.", "xx", "*PE.", 0);
}

static void a_box_moves_one_cell_and_the_hero_follows(void **state) {
    (void)state;
    assert_move("P*..", ".P*.", 1);
}

static void a_blocked_box_costs_one(void **state) {
    (void)state;
    static const char *const ROWS[] = {"P*#.", "P*~.", "P**.", "P*E.", "P*1.", ".P*"};
    for (size_t i = 0; i < sizeof ROWS / sizeof *ROWS; i++) {
        assert_move(ROWS[i], ROWS[i], 1);
    }
}

static void an_enemy_moves_one_cell_and_the_hero_follows(void **state) {
    (void)state;
    assert_move("PE..", ".PE.", 1);
}

static void a_blocked_enemy_is_destroyed_and_the_hero_stays(void **state) {
    (void)state;
    static const char *const ROWS[] = {"PE#.", "PE~.", "PE*.", "PEE.", "PE1.", ".PE"};
    for (size_t i = 0; i < sizeof ROWS / sizeof *ROWS; i++) {
        assert_move(ROWS[i], replaced(ROWS[i], "E", "."), 1);
    }
    const json_t *burst = json_object_get(play("PE#", "r"), "board");
    assert_true(json_equal(burst, json_object_get(play("P.#", ""), "board")));
}

static void undo_and_restart_give_moves_back(void **state) {
    (void)state;
    assert_play("PE#", "rz", "PE#", 0);
    assert_play("P*.#", "rrz", ".P*#", 1);
    assert_play("PE.#", "rrrs", "PE.#", 0);
}

static void nothing_moves_once_the_moves_are_spent(void **state) {
    (void)state;
    assert_play("P..........G", "rrrrrrrrrrr", ".........P.G", LIMIT);
    assert_play("P........E#", "rrrrrrrrrr", "........P.#", LIMIT);
}

static void the_goal_wins_even_on_the_last_move(void **state) {
    (void)state;
    assert_true(is_won(play("P........G1", "rrrrrrrrr")));
    assert_play("P*G.", "r", ".P*.", 1);
}

static void walls_take_their_shape_from_their_neighbours(void **state) {
    (void)state;
    static const char *const SHAPES[4][4] = {
        {"walles", "wallesw", "wallsw", "walls"},
        {"wallnes", "wallnesw", "wallnsw", "wallns"},
        {"wallne", "wallnew", "wallnw", "walln"},
        {"walle", "wallew", "wallw", "cherry"},
    };
    const json_t *game = play("###.#\n###.#\n###.#\nP....\n###.#", "");
    for (size_t y = 0; y < 4; y++) {
        for (size_t x = 0; x < 4; x++) {
            assert_true(holds(game, x + (x / 3), y + (y / 3), SHAPES[y][x]));
        }
    }
}

// ---- The five levels ----

static const char *number(uint32_t level) {
    return arena_format(test_arena(), "%u", level);
}

static const json_t *solve(const char *game, uint32_t level) {
    return TESELA("solve", game, "--allow-folder", AVENTURA_FOLDER, "--level", number(level),
                  "--optimal", "--time-limit", "300", "--json")
        .json;
}

static const json_t *start_of(uint32_t level) {
    return TESELA("replay", AVENTURA, "--level", number(level), "--json").json;
}

static void the_stored_solutions_are_shortest_and_within_two_of_the_limit(void **state) {
    (void)state;
    const CommandResult result = TESELA("verify", AVENTURA);
    assert_int_equal(result.status, 0);
    assert_string_equal(result.err, "");
    for (uint32_t level = 1; level <= ISLAND_COUNT; level++) {
        const int32_t limit = aventura_island(level)->limit;
        const json_t *solved = solve(AVENTURA, level);
        const size_t length = json_string_length(json_object_get(solved, "moves"));
        assert_true(json_is_true(json_object_get(solved, "optimal")));
        assert_int_equal(moves_left(start_of(level)), limit);
        assert_in_range(length, limit - 2, limit);
        assert_int_equal(strlen(aventura_solution(level)), length);
    }
}

static void assert_none_is_won_without_pushing(const char *piece) {
    const char *rules = arena_format(test_arena(), "\nRULES\n[ > Player | %s ] -> cancel\n", piece);
    const char *game =
        scratch_file("fixed.txt", replaced(read_file(AVENTURA, NULL), "\nRULES\n=====", rules));
    for (uint32_t level = 1; level <= ISLAND_COUNT; level++) {
        const json_t *status = json_object_get(solve(game, level), "status");
        assert_string_equal(json_string_value(status), "unsolvable");
    }
}

static void every_level_needs_its_boxes_and_its_enemies(void **state) {
    (void)state;
    assert_none_is_won_without_pushing("Box");
    assert_none_is_won_without_pushing("Enemy");
}

static void fields_are_16x12_with_a_host_above_the_goal(void **state) {
    (void)state;
    for (uint32_t level = 1; level <= ISLAND_COUNT; level++) {
        const json_t *game = start_of(level);
        const char *rows = typed(game);
        assert_int_equal(strcspn(rows, "\n"), 16);
        assert_int_equal(json_array_size(json_object_get(game, "board")), 12);
        const size_t goal = strcspn(rows, "G");
        assert_true(holds(game, goal % 17, (goal / 17) - 1, aventura_island(level)->host));
    }
}

static void the_peak_has_eleven_enemies(void **state) {
    (void)state;
    uint32_t count = 0;
    for (const char *letter = typed(start_of(4)); *letter; letter++) {
        count += *letter == 'E';
    }
    assert_int_equal(count, 11);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walking_costs_one),
        cmocka_unit_test(a_wall_the_void_a_host_and_the_edge_cost_nothing),
        cmocka_unit_test(action_costs_nothing),
        cmocka_unit_test(a_box_moves_one_cell_and_the_hero_follows),
        cmocka_unit_test(a_blocked_box_costs_one),
        cmocka_unit_test(an_enemy_moves_one_cell_and_the_hero_follows),
        cmocka_unit_test(a_blocked_enemy_is_destroyed_and_the_hero_stays),
        cmocka_unit_test(undo_and_restart_give_moves_back),
        cmocka_unit_test(nothing_moves_once_the_moves_are_spent),
        cmocka_unit_test(the_goal_wins_even_on_the_last_move),
        cmocka_unit_test(walls_take_their_shape_from_their_neighbours),
        cmocka_unit_test(the_stored_solutions_are_shortest_and_within_two_of_the_limit),
        cmocka_unit_test(every_level_needs_its_boxes_and_its_enemies),
        cmocka_unit_test(fields_are_16x12_with_a_host_above_the_goal),
        cmocka_unit_test(the_peak_has_eleven_enemies),
    };
    return cmocka_run_group_tests(tests, link_files, NULL);
}
