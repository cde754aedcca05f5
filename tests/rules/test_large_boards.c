// A room plays the same alone as among many copies of itself that have no player. The sizes are
// such that a zone is a word, a block, and several blocks.
#include <string.h>

#include "runtime/rules/board_query.h"
#include "tests/rules/random_games.h"

enum {
    ROOM_WIDTH = 9,
    ROOM_HEIGHT = 8,
    MOVES = 60,
};

typedef struct {
    char cells[ROOM_HEIGHT][ROOM_WIDTH];
} Room;

// The player's room is the one at `column` and `row`.
typedef struct {
    uint32_t rooms_per_side;
    uint32_t column;
    uint32_t row;
} RoomGrid;

static const char RULES[] =
    "[ > player | thing ] -> [ > player | > thing ]\n"
    "[ > thing | thing ] -> [ > thing | > thing ]\n"
    "[ action player | ... | crate ] -> [ action player | ... | crate mark ]\n"
    "late [ crate | crate | crate ] -> [ | ball | ]\n"
    "late [ ball | crate no mark ] -> [ ball | crate mark ]\n"
    "late [ player mark ] [ player ] -> [ player ] [ player ]\n";

static Room random_room(uint32_t *seed) {
    Room room;
    memset(&room, 'w', sizeof room);
    for (uint32_t y = 1; y + 1 < ROOM_HEIGHT; y++) {
        for (uint32_t x = 1; x + 1 < ROOM_WIDTH; x++) {
            room.cells[y][x] = "..........tcccb"[draw_below(seed, 15)];
        }
    }
    room.cells[ROOM_HEIGHT / 2][ROOM_WIDTH / 2] = '.';
    return room;
}

static void open_room_grid(ReplaySession *session, const Room *room, RoomGrid grid,
                           const char *win) {
    const uint32_t line = grid.rooms_per_side * ROOM_WIDTH + 1;
    const uint32_t size = line * grid.rooms_per_side * ROOM_HEIGHT;
    char *level = arena_alloc(test_arena(), size);
    for (uint32_t i = 0; i + 1 < size; i++) {
        const uint32_t x = i % line;
        level[i] =
            (char)(x + 1 == line ? '/' : room->cells[i / line % ROOM_HEIGHT][x % ROOM_WIDTH]);
    }
    level[(grid.row * ROOM_HEIGHT + ROOM_HEIGHT / 2) * line + grid.column * ROOM_WIDTH +
          ROOM_WIDTH / 2] = 'p';
    const RulesGameSpec spec = {
        .prelude = "run_rules_on_level_start", .rules = RULES, .win = win, .level = level};
    open_session(session, rules_game_source(spec), 4 << 20);
}

static void assert_same_room(const GameState *alone, const GameState *game, RoomGrid grid) {
    const uint32_t rows = (1U << ROOM_HEIGHT) - 1;
    assert_int_equal(game->won, alone->won);
    for (uint32_t object = 0; object < alone->pack->objects.count; object++) {
        for (uint32_t x = 0; x < ROOM_WIDTH; x++) {
            const uint32_t cells = engine_object_column(
                game->engine, object, grid.column * ROOM_WIDTH + x, grid.row * ROOM_HEIGHT);
            assert_int_equal(cells & rows,
                             engine_object_column(alone->engine, object, x, 0) & rows);
        }
    }
}

// Returns whether the room was won.
static bool play_alone_and_in_grid(uint32_t *seed, uint32_t rooms_per_side) {
    static const char *const WINS[] = {"some crate on target",
                                       "some player on mark\nno wall on mark",
                                       "some target\nall player on target"};
    const Room room = random_room(seed);
    const RoomGrid grid = {rooms_per_side, draw_below(seed, rooms_per_side),
                           draw_below(seed, rooms_per_side)};
    const char *win = WINS[draw_below(seed, 3)];
    // An action can change other rooms alone, and only the grid would then have that to undo.
    const char *moves = draw_below(seed, 2) ? "udlrudlrudlrxxxs" : "udlrudlrudlrzzzs";
    ReplaySession alone;
    ReplaySession in_grid;
    open_room_grid(&alone, &room, (RoomGrid){1, 0, 0}, win);
    open_room_grid(&in_grid, &room, grid, win);
    for (uint32_t i = 0; i < MOVES && !alone.game.won; i++) {
        const char move = moves[draw_below(seed, 16)];
        play_letter(&alone, move);
        play_letter(&in_grid, move);
        assert_same_room(&alone.game, &in_grid.game, grid);
    }
    const bool won = alone.game.won;
    close_session(&alone);
    close_session(&in_grid);
    return won;
}

static void the_size_of_the_board_changes_nothing(void **state) {
    (void)state;
    uint32_t seed = 1;
    uint32_t wins = 0;
    for (uint32_t game = 0; game < 90; game++) {
        wins += play_alone_and_in_grid(&seed, game % 15 == 0 ? 64 : game % 3 == 0 ? 6 : 16);
    }
    assert_in_range(wins, 10, 80);
}

// The first rule draws for a word of matches at once. The second, which means the same, cannot.
static void random_numbers_are_drawn_in_the_order_of_the_matches(void **state) {
    (void)state;
    static const char *const EQUIVALENT_RULES[] = {
        "[ target no mark ] -> [ target mark random thing ]\n[ ball ] -> [ randomdir ball ]",
        "[ target no mark ] [ player ] -> [ target mark random thing ] [ player ]\n"
        "[ ball ] [ player ] -> [ randomdir ball ] [ player ]"};
    for (uint32_t game = 0, seed = 2; game < 10; game++) {
        const char *level = random_level(&seed, 40);
        assert_board(((RulesGameSpec){.rules = EQUIVALENT_RULES[0], .level = level}), "tt",
                     board_of(replay_rules_game(
                         (RulesGameSpec){.rules = EQUIVALENT_RULES[1], .level = level}, "tt")));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_size_of_the_board_changes_nothing),
        cmocka_unit_test(random_numbers_are_drawn_in_the_order_of_the_matches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
