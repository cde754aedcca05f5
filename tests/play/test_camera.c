// What part of the board is shown, and how large.
#include "runtime/rules/board_query.h"
#include "tests/play/host_game.h"

static HostGame *field(const char *prelude, uint32_t width, uint32_t height, uint32_t x,
                       uint32_t y) {
    return host_start_in_level((PlayGameSpec){
        .prelude = prelude,
        .rules = "[ action Player ] -> [ ]",
        .levels = open_level(width, height, x, y),
    });
}

typedef struct {
    uint16_t left, top, columns, rows, scale, x, y;
} ExpectedView;

static void assert_view(const HostGame *host, ExpectedView expected) {
    const View view = host->play.screen.view;
    const ExpectedView found = {view.left,  view.top, view.columns, view.rows,
                                view.scale, view.x,   view.y};
    assert_memory_equal(&found, &expected, sizeof expected);
    assert_int_equal(view.width, view.columns * view.scale * DEFAULT_SPRITE_SIZE);
    assert_int_equal(view.height, view.rows * view.scale * DEFAULT_SPRITE_SIZE);
}

static void a_level_is_centred_at_the_largest_scale(void **state) {
    (void)state;
    assert_view(field(NULL, 7, 5, 0, 0), (ExpectedView){0, 0, 7, 5, 6, 15, 5});
    assert_view(field(NULL, 24, 16, 0, 0), (ExpectedView){0, 0, 24, 16, 2, 0, 0});
    assert_view(field(NULL, 25, 16, 0, 0), (ExpectedView){0, 0, 25, 16, 1, 57, 40});
    assert_view(field(NULL, 48, 32, 0, 0), (ExpectedView){0, 0, 48, 32, 1, 0, 0});
}

static void flickscreen_shows_the_players_room(void **state) {
    (void)state;
    HostGame *host = field("flickscreen 10x8", 23, 16, 19, 8);
    assert_view(host, (ExpectedView){10, 8, 10, 8, 4, 20, 0});
    tap(host, "ru"); // a room that the level's edge cuts short keeps its place on screen
    assert_view(host, (ExpectedView){20, 0, 3, 8, 4, 20, 0});
    tap(host, "x");
    assert_view(host, (ExpectedView){20, 0, 3, 8, 4, 20, 0});
}

static void zoomscreen_centres_the_player_up_to_the_edges(void **state) {
    (void)state;
    HostGame *host = field("zoomscreen 8x6", 20, 20, 15, 1);
    assert_view(host, (ExpectedView){11, 0, 8, 6, 5, 20, 5});
    tap(host, "rrddd");
    assert_view(host, (ExpectedView){12, 1, 8, 6, 5, 20, 5});
    tap(host, "x");
    assert_view(host, (ExpectedView){12, 1, 8, 6, 5, 20, 5});
    assert_view(field("zoomscreen 8x6", 20, 20, 99, 99), (ExpectedView){0, 0, 8, 6, 5, 20, 5});
}

static void a_level_that_nearly_fits_keeps_the_smallest_cells(void **state) {
    (void)state;
    assert_view(field(NULL, 50, 10, 49, 0), (ExpectedView){2, 0, 48, 10, 1, 0, 55});
}

static void a_large_level_scrolls_when_the_player_nears_the_edge(void **state) {
    (void)state;
    HostGame *host = field(NULL, 100, 100, 50, 50);
    assert_view(host, (ExpectedView){38, 42, 24, 16, 2, 0, 0});
    tap(host, "rrd");
    assert_view(host, (ExpectedView){38, 42, 24, 16, 2, 0, 0});
    tap(host, "rrl");
    assert_view(host, (ExpectedView){40, 42, 24, 16, 2, 0, 0});
}

static void assert_player_in_view(const HostGame *host) {
    const View view = host->play.screen.view;
    const PackLevel *level = host->play.game.level;
    uint32_t x = 0;
    uint32_t y = 0;
    assert_true(engine_find_player(host->play.game.engine, &x, &y));
    assert_in_range(x, view.left, view.left + view.columns - 1);
    assert_in_range(y, view.top, view.top + view.rows - 1);
    assert_true(view.left + view.columns <= level->width && view.top + view.rows <= level->height);
    assert_true(view.x + view.columns * view.scale * DEFAULT_SPRITE_SIZE <= host->canvas.width);
    assert_true(view.y + view.rows * view.scale * DEFAULT_SPRITE_SIZE <= host->canvas.height);
}

static void every_view_holds_the_player_and_fits_the_screen(void **state) {
    (void)state;
    uint32_t seed = 1;
    for (uint32_t trial = 0; trial < 200; trial++) {
        const uint32_t width = 1 + random_below(&seed, 90);
        const uint32_t height = 1 + random_below(&seed, 70);
        const uint32_t x = random_below(&seed, width);
        const uint32_t columns = 1 + random_below(&seed, 70);
        const char *frame =
            arena_format(test_arena(), "%sscreen %ux%u", trial % 2 ? "zoom" : "flick", columns,
                         1 + random_below(&seed, 50));
        const CompiledGame *compiled = compile_play_game((PlayGameSpec){
            .prelude = trial % 3 ? frame : NULL,
            .levels = open_level(width, height, x, random_below(&seed, height)),
            .start_level = 1,
        });
        HostGame *host = trial % 5 ? host_start(compiled, NULL)
                                   : host_start_with_screen(compiled, NULL, 160, 128);
        for (uint32_t run = 0; run < 10; run++) {
            const char move[] = {"udlrz"[random_below(&seed, 5)], '\0'};
            for (uint32_t step = random_below(&seed, 40); step > 0; step--) {
                assert_player_in_view(host);
                tap(host, move);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_is_centred_at_the_largest_scale),
        cmocka_unit_test(flickscreen_shows_the_players_room),
        cmocka_unit_test(zoomscreen_centres_the_player_up_to_the_edges),
        cmocka_unit_test(a_level_that_nearly_fits_keeps_the_smallest_cells),
        cmocka_unit_test(a_large_level_scrolls_when_the_player_nears_the_edge),
        cmocka_unit_test(every_view_holds_the_player_and_fits_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
