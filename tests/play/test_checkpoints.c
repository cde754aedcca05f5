// A checkpoint comes back exactly, within the promised size, and after edits to the game.
#include <string.h>

#include "runtime/rules/board_query.h"
#include "tests/play/console.h"

static const Recipe hearts = {
    .rules = "late [ Player Heart ] -> [ Player ] checkpoint",
    .levels = "P*H....G",
};

static Console *continue_in(Recipe edited) {
    static Battery battery;
    battery = (Battery){0};
    tap(switch_on(cartridge_make(hearts), &battery), "xrrr");
    Console *console = switch_on(cartridge_make(edited), &battery);
    tap(console, "x");
    return console;
}

static void continue_and_restart_lead_to_the_checkpoint(void **state) {
    (void)state;
    Console *console = continue_in(hearts);
    assert_true(board_has(console, "player", 2, 0) && board_has(console, "crate", 3, 0));
    tap(console, "zrrs");
    assert_true(board_has(console, "player", 2, 0) && board_has(console, "crate", 3, 0));
    assert_false(board_has(console, "heart", 2, 0));
}

static void a_checkpoint_survives_new_objects_and_levels(void **state) {
    (void)state;
    Recipe edited = hearts;
    edited.objects = "Ghost\nwhite\n\nMoss\ngreen";
    edited.layers = "Ghost\nMoss";
    edited.rules = "late [ Player Heart ] -> [ Player Moss ] checkpoint\n[ Sign ] -> [ Ghost ]";
    edited.levels = "PSG\n\nP*H....G";
    Console *console = continue_in(edited);
    assert_int_equal(level_shown(console), 2);
    assert_true(board_has(console, "player", 2, 0) && board_has(console, "crate", 3, 0));
}

static void a_checkpoint_that_no_longer_applies_gives_the_levels_start(void **state) {
    (void)state;
    Recipe edited = hearts;
    edited.levels = "P*H...#G";
    assert_int_equal(player_x(continue_in(edited)), 0);
    edited = hearts;
    edited.rules = NULL;
    assert_int_equal(player_x(continue_in(edited)), 0);
    edited.rules = "late [ Player Heart ] -> checkpoint"; // hearts can no longer vanish
    Console *console = continue_in(edited);
    assert_true(board_has(console, "player", 0, 0) && board_has(console, "crate", 1, 0));
}

// Any move fills every cell of every added layer at random, and takes a checkpoint.
static const Cartridge *confetti(uint32_t layers, uint32_t each, uint32_t width, uint32_t height) {
    Arena *arena = test_arena();
    Recipe recipe = {
        .objects = "", .legend = "", .layers = "", .rules = "[ Player ] -> checkpoint"};
    for (uint32_t layer = 0; layer < layers; layer++) {
        recipe.legend = arena_format(arena, "%s\nAny%u =", recipe.legend, layer);
        for (uint32_t i = 0; i < each; i++) {
            recipe.objects = arena_format(arena, "%sBit%ux%u\nred\n\n", recipe.objects, layer, i);
            recipe.legend =
                arena_format(arena, "%s%s Bit%ux%u", recipe.legend, i > 0 ? " or" : "", layer, i);
        }
        recipe.layers = arena_format(arena, "%s\nAny%u", recipe.layers, layer);
        recipe.rules =
            arena_format(arena, "%s\n[ no Any%u ] -> [ random Any%u ]", recipe.rules, layer, layer);
    }
    recipe.levels = open_level(width, height, 0, 0);
    return cartridge_make(recipe);
}

static const uint8_t *copy_of_board(const Console *console, size_t *size) {
    const GameState *game = &console->play.game;
    const size_t plane_size = (game->level->width * (game->level->height + 1U) + 7) / 8;
    *size = plane_size * game->pack->objects.count;
    uint8_t *copy = arena_alloc(test_arena(), *size);
    for (uint32_t i = 0; i < game->pack->objects.count; i++) {
        memcpy(copy + i * plane_size, engine_object_plane(game->engine, i), plane_size);
    }
    return copy;
}

static const Console *assert_round_trip(const Cartridge *cartridge, uint32_t battery_size) {
    Battery battery = {.size = battery_size};
    Console *console = switch_on(cartridge, &battery);
    tap(console, "xrr");
    size_t size = 0;
    const uint8_t *before = copy_of_board(console, &size);
    console = switch_on(cartridge, &battery);
    tap(console, "x");
    const uint8_t *after = copy_of_board(console, &size);
    assert_memory_equal(after, before, size);
    return console;
}

static void any_board_fits_the_storage_asked_for(void **state) {
    (void)state;
    uint32_t seed = 7;
    for (uint32_t trial = 0; trial < 30; trial++) {
        const uint32_t layers = 1 + random_below(&seed, 3);
        const uint32_t each = 2 + random_below(&seed, 70);
        const uint32_t width = 3 + random_below(&seed, 40);
        const Cartridge *cartridge = confetti(layers, each, width, 1 + random_below(&seed, 40));
        assert_round_trip(cartridge, play_storage_needed(cartridge->pack));
    }
}

static void five_thousand_cells_of_eighty_objects_fit_32_kilobytes(void **state) {
    (void)state;
    const Cartridge *cartridge = confetti(4, 20, 71, 71);
    assert_in_range(play_storage_needed(cartridge->pack), 0, BATTERY_SIZE);
    assert_round_trip(cartridge, BATTERY_SIZE);
}

static void two_objects_of_a_layer_in_one_cell_come_back(void **state) {
    (void)state;
    const Cartridge *cartridge = cartridge_make((Recipe){
        .legend = "Mark = Sign or Goal",
        .rules = "[ Player ] -> checkpoint\n[ Crate no Heart ] -> [ Crate Heart random Mark ]",
        .levels = "P...****",
    });
    const Console *console = assert_round_trip(cartridge, BATTERY_SIZE);
    assert_true(board_has(console, "heart", 4, 0));
    assert_true(board_has(console, "sign", 4, 0) || board_has(console, "goal", 4, 0));
}

static void a_checkpoint_too_large_leaves_the_save_before_it(void **state) {
    (void)state;
    Recipe recipe = hearts;
    recipe.levels = "PG\n\nP*H....G";
    const Cartridge *cartridge = cartridge_make(recipe);
    Battery battery = {.size = 140};
    tap(switch_on(cartridge, &battery), "xr.rrr");
    Console *console = switch_on(cartridge, &battery);
    tap(console, "x");
    assert_int_equal(level_shown(console), 2);
    assert_int_equal(player_x(console), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(continue_and_restart_lead_to_the_checkpoint),
        cmocka_unit_test(a_checkpoint_survives_new_objects_and_levels),
        cmocka_unit_test(a_checkpoint_that_no_longer_applies_gives_the_levels_start),
        cmocka_unit_test(any_board_fits_the_storage_asked_for),
        cmocka_unit_test(five_thousand_cells_of_eighty_objects_fit_32_kilobytes),
        cmocka_unit_test(two_objects_of_a_layer_in_one_cell_come_back),
        cmocka_unit_test(a_checkpoint_too_large_leaves_the_save_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
