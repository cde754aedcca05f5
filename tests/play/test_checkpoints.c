// A checkpoint comes back exactly, within the promised size, and after edits to the game.
#include <string.h>

#include "runtime/rules/board_query.h"
#include "tests/play/host_game.h"

static const PlayGameSpec hearts = {
    .rules = "late [ Player Heart ] -> [ Player ] checkpoint",
    .levels = "P*H....G",
};

static HostGame *continue_in(PlayGameSpec edited) {
    static SaveMemory save_memory;
    save_memory = (SaveMemory){0};
    tap(host_start(compile_play_game(hearts), &save_memory), "xrrr");
    HostGame *host = host_start(compile_play_game(edited), &save_memory);
    tap(host, "x");
    return host;
}

static HostGame *continue_past_notice(PlayGameSpec edited) {
    HostGame *host = continue_in(edited);
    assert_int_equal(host->play.scene, SCENE_MESSAGE);
    assert_int_equal(host->play.message, pack_lost_progress_message(host->compiled->pack));
    tap(host, "x");
    return host;
}

static void continue_and_restart_lead_to_the_checkpoint(void **state) {
    (void)state;
    HostGame *host = continue_in(hearts);
    assert_true(board_has(host, "player", 2, 0) && board_has(host, "crate", 3, 0));
    tap(host, "zrrs");
    assert_true(board_has(host, "player", 2, 0) && board_has(host, "crate", 3, 0));
    assert_false(board_has(host, "heart", 2, 0));
}

static void a_checkpoint_survives_new_objects_and_levels(void **state) {
    (void)state;
    PlayGameSpec edited = hearts;
    edited.objects = "Ghost\nwhite\n\nMoss\ngreen";
    edited.layers = "Ghost\nMoss";
    edited.rules = "late [ Player Heart ] -> [ Player Moss ] checkpoint\n[ Sign ] -> [ Ghost ]";
    edited.levels = "PSG\n\nP*H....G";
    HostGame *host = continue_in(edited);
    assert_int_equal(level_shown(host), 2);
    assert_true(board_has(host, "player", 2, 0) && board_has(host, "crate", 3, 0));
}

static void a_checkpoint_that_no_longer_applies_gives_the_levels_start(void **state) {
    (void)state;
    PlayGameSpec edited = hearts;
    edited.levels = "P*H#...G";
    assert_int_equal(player_x(continue_past_notice(edited)), 0);
    edited = hearts;
    edited.rules = NULL;
    assert_int_equal(player_x(continue_past_notice(edited)), 0);
}

static void an_object_that_can_no_longer_change_is_as_the_level_starts(void **state) {
    (void)state;
    PlayGameSpec edited = hearts;
    edited.rules = "late [ Player Heart ] -> checkpoint";
    const HostGame *host = continue_past_notice(edited);
    assert_true(board_has(host, "player", 2, 0) && board_has(host, "crate", 3, 0));
    assert_true(board_has(host, "heart", 2, 0));
}

// Any move fills every cell of every added layer at random, and takes a checkpoint.
static const CompiledGame *many_objects_game(uint32_t layers, uint32_t each, uint32_t width,
                                             uint32_t height) {
    Arena *arena = test_arena();
    PlayGameSpec spec = {
        .objects = "", .legend = "", .layers = "", .rules = "[ Player ] -> checkpoint"};
    for (uint32_t layer = 0; layer < layers; layer++) {
        spec.legend = arena_format(arena, "%s\nAny%u =", spec.legend, layer);
        for (uint32_t i = 0; i < each; i++) {
            spec.objects = arena_format(arena, "%sBit%ux%u\nred\n\n", spec.objects, layer, i);
            spec.legend =
                arena_format(arena, "%s%s Bit%ux%u", spec.legend, i > 0 ? " or" : "", layer, i);
        }
        spec.layers = arena_format(arena, "%s\nAny%u", spec.layers, layer);
        spec.rules =
            arena_format(arena, "%s\n[ no Any%u ] -> [ random Any%u ]", spec.rules, layer, layer);
    }
    spec.levels = open_level(width, height, 0, 0);
    return compile_play_game(spec);
}

static const uint8_t *copy_of_board(const HostGame *host, size_t *size) {
    const GameState *game = &host->play.game;
    const size_t plane_size = (game->level->width * (game->level->height + 1U) + 7) / 8;
    *size = plane_size * game->pack->objects.count;
    uint8_t *copy = arena_alloc(test_arena(), *size);
    for (uint32_t i = 0; i < game->pack->objects.count; i++) {
        memcpy(copy + i * plane_size, engine_object_plane(game->engine, i), plane_size);
    }
    return copy;
}

static const HostGame *assert_round_trip(const CompiledGame *compiled, uint32_t save_memory_size) {
    SaveMemory save_memory = {.size = save_memory_size};
    HostGame *host = host_start(compiled, &save_memory);
    tap(host, "xrr");
    size_t size = 0;
    const uint8_t *before = copy_of_board(host, &size);
    host = host_start(compiled, &save_memory);
    tap(host, "x");
    const uint8_t *after = copy_of_board(host, &size);
    assert_memory_equal(after, before, size);
    return host;
}

static void any_board_fits_the_storage_asked_for(void **state) {
    (void)state;
    uint32_t seed = 7;
    for (uint32_t trial = 0; trial < 30; trial++) {
        const uint32_t layers = 1 + random_below(&seed, 3);
        const uint32_t each = 2 + random_below(&seed, 70);
        const uint32_t width = 3 + random_below(&seed, 40);
        const CompiledGame *compiled =
            many_objects_game(layers, each, width, 1 + random_below(&seed, 40));
        assert_round_trip(compiled, play_storage_needed(compiled->pack));
    }
}

static void five_thousand_cells_of_eighty_objects_fit_32_kilobytes(void **state) {
    (void)state;
    const CompiledGame *compiled = many_objects_game(4, 20, 71, 71);
    assert_in_range(play_storage_needed(compiled->pack), 0, SAVE_MEMORY_SIZE);
    assert_round_trip(compiled, SAVE_MEMORY_SIZE);
}

static void two_objects_of_a_layer_in_one_cell_come_back(void **state) {
    (void)state;
    const CompiledGame *compiled = compile_play_game((PlayGameSpec){
        .legend = "Mark = Sign or Goal",
        .rules = "[ Player ] -> checkpoint\n[ Crate no Heart ] -> [ Crate Heart random Mark ]",
        .levels = "P...****",
    });
    const HostGame *host = assert_round_trip(compiled, SAVE_MEMORY_SIZE);
    assert_true(board_has(host, "heart", 4, 0));
    assert_true(board_has(host, "sign", 4, 0) || board_has(host, "goal", 4, 0));
}

static void a_checkpoint_too_large_leaves_the_save_before_it(void **state) {
    (void)state;
    PlayGameSpec spec = hearts;
    spec.levels = "PG\n\nP*H....G";
    const CompiledGame *compiled = compile_play_game(spec);
    SaveMemory save_memory = {.size = 200};
    tap(host_start(compiled, &save_memory), "xr.rrr");
    HostGame *host = host_start(compiled, &save_memory);
    tap(host, "x");
    assert_int_equal(level_shown(host), 2);
    assert_int_equal(player_x(host), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(continue_and_restart_lead_to_the_checkpoint),
        cmocka_unit_test(a_checkpoint_survives_new_objects_and_levels),
        cmocka_unit_test(a_checkpoint_that_no_longer_applies_gives_the_levels_start),
        cmocka_unit_test(an_object_that_can_no_longer_change_is_as_the_level_starts),
        cmocka_unit_test(any_board_fits_the_storage_asked_for),
        cmocka_unit_test(five_thousand_cells_of_eighty_objects_fit_32_kilobytes),
        cmocka_unit_test(two_objects_of_a_layer_in_one_cell_come_back),
        cmocka_unit_test(a_checkpoint_too_large_leaves_the_save_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
