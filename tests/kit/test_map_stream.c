// After any move, the hardware's map shows the large map: on both consoles' screens, for maps and
// metatiles of any size, and past the map's edges.
#include <string.h>

#include "kit/map_stream.h"
#include "tests/support/command.h"

enum {
    METATILE_COUNT = 50,
    UNWRITTEN = 0xFFFF,
    WIDE_MAP_ENTRIES = 64 * 32,
};

static int32_t random_in(uint32_t *seed, int32_t low, int32_t high) {
    *seed = *seed * 1664525 + 1013904223;
    return low + (int32_t)(*seed >> 8) % (high - low + 1);
}

static const uint16_t *random_numbers(uint32_t *seed, int32_t count, int32_t limit) {
    uint16_t *numbers = ARENA_NEW(test_arena(), uint16_t, (size_t)count);
    for (int32_t i = 0; i < count; i++) {
        numbers[i] = (uint16_t)random_in(seed, 0, limit - 1);
    }
    return numbers;
}

static MapSource random_source(uint32_t *seed) {
    MapSource source = {0};
    source.columns = random_in(seed, 1, 70);
    source.rows = random_in(seed, 1, 70);
    source.metatile_columns = random_in(seed, 1, 5);
    source.metatile_rows = random_in(seed, 1, 5);
    source.numbers = random_numbers(seed, source.columns * source.rows, METATILE_COUNT);
    source.metatiles = random_numbers(
        seed, METATILE_COUNT * source.metatile_columns * source.metatile_rows, UNWRITTEN);
    return source;
}

static uint16_t entry_at_pixel(const MapSource *source, int32_t x, int32_t y) {
    const int32_t across = source->metatile_columns;
    const int32_t down = source->metatile_rows;
    if (x < 0 || y < 0 || x / 8 >= source->columns * across || y / 8 >= source->rows * down) {
        return 0;
    }
    const int32_t number = source->numbers[y / 8 / down * source->columns + x / 8 / across];
    return source->metatiles[(number * down + y / 8 % down) * across + x / 8 % across];
}

// Reads the map as the hardware does, at both ends of every run of 8 pixels on screen.
static void assert_shows(const uint16_t *map, const MapSource *source, int32_t left, int32_t top,
                         int32_t width, int32_t height) {
    const int32_t wrap = width > 240 ? 511 : 255;
    for (int32_t y = top; y < top + height; y += (y - top) % 8 ? 1 : 7) {
        for (int32_t x = left; x < left + width; x += (x - left) % 8 ? 1 : 7) {
            const int32_t place = (x & wrap) / 256 * 1024 + (y & 255) / 8 * 32 + (x & 255) / 8;
            assert_int_equal(map[place], entry_at_pixel(source, x, y));
        }
    }
}

static void roam(uint32_t seed, int32_t width, int32_t height) {
    const MapSource source = random_source(&seed);
    uint16_t map[WIDE_MAP_ENTRIES];
    memset(map, 0xFF, sizeof map);
    MapStream stream;
    map_stream_start(&stream, &source, map, width, height);
    int32_t x = 0;
    int32_t y = 0;
    for (int32_t move = 0; move < 60; move++) {
        const int32_t reach = move % 10 == 9 ? 300 : 20;
        x += random_in(&seed, -reach, reach + 5);
        y += random_in(&seed, -reach, reach + 5);
        map_stream_move(&stream, x, y);
        assert_shows(map, &source, x, y, width, height);
    }
    assert_true(width > 240 || map[WIDE_MAP_ENTRIES / 2] == UNWRITTEN);
}

static void any_move_shows_the_map(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 30; seed++) {
        roam(seed, 240, 160);
        roam(seed, 256, 192);
    }
}

static int32_t entries_written(MapStream *stream, uint16_t *map, int32_t x, int32_t y) {
    memset(map, 0xFF, WIDE_MAP_ENTRIES * sizeof *map);
    const int32_t cost = map_stream_cost(stream, x, y);
    map_stream_move(stream, x, y);
    int32_t count = 0;
    for (int32_t i = 0; i < WIDE_MAP_ENTRIES; i++) {
        count += map[i] != UNWRITTEN;
    }
    assert_int_equal(count, cost);
    return count;
}

static void a_step_writes_only_what_comes_into_view(void **state) {
    (void)state;
    uint32_t seed = 1;
    const MapSource source = random_source(&seed);
    uint16_t map[WIDE_MAP_ENTRIES];
    MapStream stream;
    map_stream_start(&stream, &source, map, 240, 160);
    assert_int_equal(entries_written(&stream, map, 0, 0), 31 * 21);
    assert_int_equal(entries_written(&stream, map, 7, 7), 0);
    assert_int_equal(entries_written(&stream, map, 8, 7), 21);
    assert_int_equal(entries_written(&stream, map, 8, -1), 31);
    assert_int_equal(entries_written(&stream, map, 5000, 0), 31 * 21);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_move_shows_the_map),
        cmocka_unit_test(a_step_writes_only_what_comes_into_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
