// Two sets of art for one game.
#include "tests/art/scene.h"

#define MODES "art_mode Small\nsprite_size 2\nart_mode Large\nsprite_size 4\n"
#define PLAYER RED "\n0.\n00\nart:2\n" YELLOW "\n0...\n0...\n0...\n0000"

static const char *letters_in(Scenario scenario, const char *art, uint32_t width, uint32_t height) {
    return letters_of(shot_of(scenario_file(scenario), "", art), width, height);
}

static void each_mode_has_its_own_sprites(void **state) {
    (void)state;
    const Scenario scenario = {.prelude = MODES, .player = PLAYER};
    assert_string_equal(letters_in(scenario, "1", 2, 2), "r./rr/");
    assert_string_equal(letters_in(scenario, "2", 4, 4), "y.../y.../y.../yyyy/");
}

static void missing_art_is_enlarged_and_a_copy_holds_for_both(void **state) {
    (void)state;
    Scenario scenario = {
        .prelude = MODES, .player = PLAYER, .crate = GREEN "\n0.\n.0", .level = "C"};
    assert_string_equal(letters_in(scenario, "2", 4, 4), "gg../gg../..gg/..gg/");
    scenario.crate = "copy:Player flip:right";
    assert_string_equal(letters_in(scenario, "2", 4, 4), "...y/...y/...y/yyyy/");
}

static Scenario mansion(void) {
    return (Scenario){
        .prelude = "flickscreen 17x12\nart_mode Classic\nart_mode Detailed\nsprite_size 12\n"
                   "smoothscreen flick 20x13 17x12",
        .player = RED "\nart:2\n" YELLOW,
        .level = open_level(51, 36, 20, 14),
    };
}

static void switch_art(Console *console) {
    tap(console, "muuxm");
}

static void the_pause_menu_switches_size_and_camera(void **state) {
    (void)state;
    Console *console = scenario_play(mansion());
    const View *view = &console->play.screen.view;
    assert_true(view->cell_size == 10 && view->width == 170 && view->height == 120);
    tap(console, "rd");
    switch_art(console);
    assert_true(view->cell_size == 12 && view->width == 240 && view->height == 156);
    assert_same_screen(screen_of(console), shot_of(scenario_file(mansion()), "rd", "2"));
    tap(console, "z");
    switch_art(console);
    assert_same_screen(screen_of(console), shot_of(scenario_file(mansion()), "r", "1"));
}

static void the_choice_is_saved_and_outranks_the_builds(void **state) {
    (void)state;
    static Battery battery;
    const Cartridge *cartridge =
        cartridge_of_source(scenario_source(mansion()), (PackOptions){.art_mode = 1});
    Console *console = switch_on(cartridge, &battery);
    tap(console, "xm");
    assert_true(page_has(console, LABEL_SECOND_ART));
    tap(console, "uux");
    assert_int_equal(selected_option(console), LABEL_FIRST_ART);
    console = switch_on(cartridge, &battery);
    tap(console, "x");
    assert_int_equal(console->play.screen.view.cell_size, 10);
}

static void a_game_with_one_mode_offers_no_choice(void **state) {
    (void)state;
    Console *console = scenario_play((Scenario){0});
    tap(console, "m");
    assert_false(page_has(console, LABEL_FIRST_ART));
    const Outcome outcome =
        TESELA("build", scenario_file((Scenario){0}), "--art", "2", "-o", scratch_path("a.gba"));
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.err, "no art mode 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_has_its_own_sprites),
        cmocka_unit_test(missing_art_is_enlarged_and_a_copy_holds_for_both),
        cmocka_unit_test(the_pause_menu_switches_size_and_camera),
        cmocka_unit_test(the_choice_is_saved_and_outranks_the_builds),
        cmocka_unit_test(a_game_with_one_mode_offers_no_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
