// The level list and the status line.
#include "format/art.h"
#include "runtime/draw/status.h"
#include "runtime/game/saves/saves.h"
#include "tests/play/host_game.h"

#define EIGHT_LEVELS "PG\n\nP.G\n\nP..G\n\nP...G\n\nP....G\n\nP.....G\n\nP......G\n\nP.......G"

static const char SECTIONS[] = "message Welcome\nsection Hall\nPG\n\nP.G\n"
                               "section Attic (dusty)\nmessage Up here\nP..G";

static void only_a_game_that_asks_has_a_list(void **state) {
    (void)state;
    assert_false(page_has(host_start(compile_play_game((PlayGameSpec){.levels = SECTIONS}), NULL),
                          LABEL_CHOOSE_LEVEL));
}

static void a_section_starts_with_its_messages(void **state) {
    (void)state;
    HostGame *host = host_start(
        compile_play_game((PlayGameSpec){.prelude = "level_select", .levels = SECTIONS}), NULL);
    tap(host, "dx");
    assert_int_equal(host->play.scene, SCENE_LEVEL_LIST);
    assert_int_equal(host->play.menu.count, 2);
    tap(host, "dx");
    assert_message(host, "Up here");
    tap(host, "x");
    assert_int_equal(level_shown(host), 3);
}

static void a_long_list_has_parts(void **state) {
    (void)state;
    HostGame *host = host_start(
        compile_play_game((PlayGameSpec){.prelude = "level_select", .levels = EIGHT_LEVELS}), NULL);
    tap(host, "dxuxdx");
    assert_int_equal(level_shown(host), 8);
    tap(host, "muuxlx");
    assert_int_equal(level_shown(host), 1);
}

static void leaving_the_list_keeps_the_level_as_it_was(void **state) {
    (void)state;
    HostGame *host =
        host_start_in_level((PlayGameSpec){.prelude = "level_select", .levels = "P..G"});
    tap(host, "rmuuxzz");
    assert_int_equal(host->play.scene, SCENE_BOARD);
    assert_int_equal(player_x(host), 1);
}

static void a_section_is_ticked_once_all_its_levels_are_won(void **state) {
    (void)state;
    static SaveMemory save_memory;
    const CompiledGame *compiled =
        compile_play_game((PlayGameSpec){.prelude = "level_select", .levels = SECTIONS});
    HostGame *host = host_start(compiled, &save_memory);
    tap(host, "dxxr.muux");
    assert_false(page_has(host, LABEL_TICK));
    tap(host, "zzrr.xrrr.x");
    assert_int_equal(host->play.scene, SCENE_TITLE);

    const char *edited = arena_format(test_arena(), "section New\nGP\n%s", SECTIONS);
    compiled = compile_play_game((PlayGameSpec){.prelude = "level_select", .levels = edited});
    host = host_start(compiled, &save_memory);
    tap(host, "dx");
    assert_true(page_has(host, LABEL_TICK));
    for (uint32_t level = 0; level < 4; level++) {
        assert_int_equal(saves_has_won(&host->play.slots, compiled->pack, level), level > 0);
    }
}

static void the_step_count_is_saved_with_a_checkpoint(void **state) {
    (void)state;
    static SaveMemory save_memory;
    const CompiledGame *compiled =
        compile_play_game((PlayGameSpec){.prelude = "step_counter",
                                         .rules = "late [ Player Heart ] -> checkpoint",
                                         .levels = "P.H..G"});
    tap(host_start(compiled, &save_memory), "xrlrrr");
    HostGame *host = host_start(compiled, &save_memory);
    tap(host, "xr");
    assert_int_equal(game_scalars(&host->play.game).steps, 5);
}

static uint32_t ink_in_status_line(HostGame *host, uint32_t from, uint32_t to) {
    const uint8_t *pixels = picture(host);
    uint32_t ink = 0;
    for (uint32_t y = host->canvas.height - STATUS_HEIGHT; y < host->canvas.height; y++) {
        for (uint32_t x = from; x < to; x++) {
            assert_in_range(pixels[y * host->canvas.width + x], 0, PACK_COLOUR_TEXT);
            ink += pixels[y * host->canvas.width + x];
        }
    }
    return ink;
}

static void the_status_line_has_a_strip_of_its_own(void **state) {
    (void)state;
    HostGame *host =
        host_start_in_level((PlayGameSpec){.prelude = "step_counter",
                                           .rules = "late [ Player Sign ] -> status Hall",
                                           .levels = "PS\n.G"});
    assert_int_equal(ink_in_status_line(host, 0, 120), 0);
    assert_true(ink_in_status_line(host, 120, 240) > 0);
    tap(host, "r");
    assert_true(ink_in_status_line(host, 0, 120) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_game_that_asks_has_a_list),
        cmocka_unit_test(a_section_starts_with_its_messages),
        cmocka_unit_test(a_long_list_has_parts),
        cmocka_unit_test(leaving_the_list_keeps_the_level_as_it_was),
        cmocka_unit_test(a_section_is_ticked_once_all_its_levels_are_won),
        cmocka_unit_test(the_step_count_is_saved_with_a_checkpoint),
        cmocka_unit_test(the_status_line_has_a_strip_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
