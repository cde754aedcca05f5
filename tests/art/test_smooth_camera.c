// Cameras that move by pixels.
#include "runtime/play/play.h"
#include "runtime/rules/board_query.h"
#include "tests/art/art_game.h"

static int32_t scrolled(const HostGame *host) {
    const View *view = &host->play.screen.view;
    return view->left * view->cell_size + view->scroll_x;
}

static void a_tweened_camera_keeps_step_with_the_player(void **state) {
    (void)state;
    HostGame *host = start_art_game((ArtGameSpec){
        .prelude = "sprite_size 16\ntween_length 0.133\nkey_repeat_interval 0.133\nzoomscreen 15x9",
        .level = open_level(90, 20, 20, 10)});
    const Bounds player = bounds_of(screen_of(host), 'r');
    hold(host, BUTTON_RIGHT, SECOND / 2);
    for (uint32_t frame = 0; frame < SECOND; frame++) {
        const int32_t before = scrolled(host);
        hold(host, BUTTON_RIGHT, 1);
        assert_int_equal(scrolled(host), before + 2);
        const Bounds now = bounds_of(screen_of(host), 'r');
        assert_memory_equal(&now, &player, sizeof player);
    }
}

static void a_smoothscreen_waits_for_the_edge_of_its_box_and_then_eases(void **state) {
    (void)state;
    HostGame *host =
        start_art_game((ArtGameSpec){.prelude = "sprite_size 16\nsmoothscreen 15x9 3x3 0.25",
                                     .level = open_level(90, 20, 20, 10)});
    const int32_t start = scrolled(host);
    assert_int_equal(start, 13 * 16);
    tap(host, "r");
    assert_int_equal(scrolled(host), start);
    static const int32_t WAY[] = {4, 7, 10, 12, 13, 14, 15, 16, 16};
    for (uint32_t frame = 0; frame < COUNT(WAY); frame++) {
        hold(host, frame == 0 ? BUTTON_RIGHT : 0, 1);
        assert_int_equal(scrolled(host), start + WAY[frame]);
    }
}

static void smoothscreen_flick_centres_each_room(void **state) {
    (void)state;
    HostGame *host =
        start_art_game((ArtGameSpec){.prelude = "sprite_size 12\nsmoothscreen flick 20x13 17x12",
                                     .level = open_level(68, 36, 33, 14)});
    assert_int_equal(scrolled(host), 17 * 12 - 18);
    tap(host, "r");
    assert_in_range(scrolled(host), 17 * 12, 2 * 17 * 12 - 30);
    tap(host, ".");
    assert_int_equal(scrolled(host), 2 * 17 * 12 - 18);
}

static void a_flickscreen_cuts_even_with_tweens(void **state) {
    (void)state;
    HostGame *host = start_art_game((ArtGameSpec){.prelude = "tween_length 0.1\nflickscreen 12x8",
                                                  .level = open_level(24, 8, 11, 0)});
    hold(host, BUTTON_RIGHT, 1);
    assert_int_equal(scrolled(host), 12 * 20);
    assert_in_range(bounds_of(screen_of(host), 'r').right, 1, 8);
}

static void assert_axis(uint32_t first, uint32_t count, uint32_t level, uint32_t scroll,
                        uint32_t pixels, uint32_t cell) {
    assert_true(count >= 1 && first + count <= level && scroll < cell);
    assert_in_range(scroll + pixels, (count - 1) * cell + 1, count * cell);
}

// What runtime/draw/view.h promises to tile hardware.
static void assert_sound_view(const HostGame *host) {
    const Screen *screen = &host->play.screen;
    const View view = screen->view;
    const PackLevel *level = host->play.game.level;
    assert_axis(view.left, view.columns, level->width, view.scroll_x, view.width, view.cell_size);
    assert_axis(view.top, view.rows, level->height, view.scroll_y, view.height, view.cell_size);
    assert_true(view.columns <= 48 && view.rows <= 32 && view.cell_size >= VIEW_MIN_CELL_SIZE);
    assert_true(view.x + view.width <= SCREEN_WIDTH);
    assert_true(view.y + view.height + screen->status_height <= SCREEN_HEIGHT);
    const int32_t grain = view.scale > VIEW_MAX_SMOOTH_SCALE ? view.scale : 1;
    assert_true(view.scroll_x % grain == 0 && view.scroll_y % grain == 0);
    for (uint32_t i = 0; i < screen->appearance.floating_count; i++) {
        const FloatingSprite floating = screen->appearance.floating_sprites[i];
        assert_true((floating.x - view.x) % grain == 0 && (floating.y - view.y) % grain == 0);
    }
}

static ArtGameSpec random_scenario(uint32_t *seed) {
    static const char *const CAMERAS[] = {"(%ux%u)", "zoomscreen %ux%u", "flickscreen %ux%u",
                                          "smoothscreen %ux%u", "smoothscreen flick %ux%u 3x3"};
    static const uint32_t SIZES[] = {1, 3, 5, 5, 8, 10, 12, 16, 32};
    const uint32_t kind = random_below(seed, COUNT(CAMERAS));
    const uint32_t across = 3 + random_below(seed, 50);
    const char *camera =
        arena_format(test_arena(), CAMERAS[kind], across, 3 + random_below(seed, 35));
    const uint32_t width = 1 + random_below(seed, 70);
    const uint32_t height = 1 + random_below(seed, 45);
    const uint32_t size = SIZES[random_below(seed, COUNT(SIZES))];
    const uint32_t options = random_below(seed, 8);
    const uint32_t x = random_below(seed, width);
    char *level = (char *)open_level(width, height, x, random_below(seed, height));
    for (char *cell = level; *cell; cell++) {
        if (*cell == '.' && random_below(seed, 5) == 0) {
            *cell = random_below(seed, 3) ? 'R' : 'C';
        }
    }
    return (ArtGameSpec){
        .prelude =
            arena_format(test_arena(), "sprite_size %u\n%s\n%s\n%s", size, camera,
                         options % 4 ? "tween_length 0.1" : "", options / 4 ? "status_line" : ""),
        .player = RED "\nframe:\n" YELLOW "\nfacing:left\n#f80\nfacing:up\n#f08",
        .crate = GREEN "\nfacing:up\n#0f8",
        .level = level,
    };
}

static void any_camera_stays_sound_and_comes_to_the_shot(void **state) {
    (void)state;
    uint32_t seed = 3;
    for (uint32_t round = 0; round < 150; round++) {
        const ArtGameSpec spec = random_scenario(&seed);
        HostGame *host = start_art_game(spec);
        char moves[41] = {0};
        for (uint32_t i = 0; i + 1 < sizeof moves; i++) {
            moves[i] = "uuddllrrrzs"[random_below(&seed, 11)];
            if (i > 0 && random_below(&seed, 3)) {
                moves[i] = moves[i - 1];
            }
            for (uint32_t frame = 0, pause = 2 + random_below(&seed, 6); frame < pause; frame++) {
                hold(host, frame ? 0 : button_of(moves[i]), 1);
                assert_sound_view(host);
            }
        }
        while (play_sleep_ms(&host->play) == 0) {
            idle(host, 1);
            assert_sound_view(host);
        }
        const View view = host->play.screen.view;
        uint32_t x = 0;
        uint32_t y = 0;
        assert_true(engine_find_player(host->play.game.engine, &x, &y));
        assert_in_range(view_x_of(&view, (int32_t)x), view.x, view.x + view.width - view.cell_size);
        assert_in_range(view_y_of(&view, (int32_t)y), view.y,
                        view.y + view.height - view.cell_size);
        assert_same_screen(screen_of(host), shot_of(write_art_game(spec), moves, "1"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tweened_camera_keeps_step_with_the_player),
        cmocka_unit_test(a_smoothscreen_waits_for_the_edge_of_its_box_and_then_eases),
        cmocka_unit_test(smoothscreen_flick_centres_each_room),
        cmocka_unit_test(a_flickscreen_cuts_even_with_tweens),
        cmocka_unit_test(any_camera_stays_sound_and_comes_to_the_shot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
