// Loading and drawing skip an object that never changes, wherever the level's record says that it
// cannot be. So a room must look and play the same in any part of a large level as it does alone.
#include <string.h>

#include "tests/support/command.h"

enum {
    ROOM_WIDTH = 5,
    ROOM_HEIGHT = 3,
};

static const char ROOM[ROOM_HEIGHT][ROOM_WIDTH + 1] = {"v...w", "P.wv.", "v...v"};

// The player turns gold on a vase, and a wall stops him.
static const char HEAD[] = "flickscreen 5x3\n"
                           "OBJECTS\n\nBackground .\nblack\n\nVase v\nblue\n\nWall w\ngray\n\n"
                           "Player P\nred\n\nGold\nyellow\n\n"
                           "LEGEND\nSOUNDS\nCOLLISIONLAYERS\nBackground\nVase\nPlayer, Wall\nGold\n"
                           "RULES\nlate [ Player Vase ] -> [ Player Vase Gold ]\n"
                           "WINCONDITIONS\nLEVELS\n";

// Takes a picture of a level made of rooms, all of them empty but the one at `column` and `row`.
static const char *shot(uint32_t across, uint32_t down, uint32_t column, uint32_t row,
                        size_t *size) {
    const size_t line = across * ROOM_WIDTH + 1;
    const size_t length = line * down * ROOM_HEIGHT;
    char *level = memset(arena_alloc(test_arena(), length + 1), '.', length);
    for (size_t end = line - 1; end < length; end += line) {
        level[end] = '\n';
    }
    for (size_t y = 0; y < ROOM_HEIGHT; y++) {
        memcpy(&level[((size_t)row * ROOM_HEIGHT + y) * line + (size_t)column * ROOM_WIDTH],
               ROOM[y], ROOM_WIDTH);
    }
    const char *game = scratch_file("game.txt", arena_format(test_arena(), "%s%s", HEAD, level));
    const char *out = scratch_path("out.png");
    assert_int_equal(TESELA("shot", game, "--moves", "rrulddrrrrul", "-o", out).status, 0);
    return read_file(out, size);
}

static void a_room_is_the_same_anywhere(void **state) {
    (void)state;
    size_t alone_size = 0;
    const char *alone = shot(1, 1, 0, 0, &alone_size);
    static const uint32_t widths[] = {6, 7, 13, 32, 52};
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        for (uint32_t part = 0; part <= 4; part++) {
            size_t size = 0;
            const char *picture = shot(widths[i], 25, (widths[i] - 1) * part / 4, part * 5, &size);
            assert_int_equal(size, alone_size);
            assert_memory_equal(picture, alone, size);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_room_is_the_same_anywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
