// Two sets of art for one game.
#include "tests/art/art_game.h"

#define MODES "art_mode Small\nsprite_size 2\nart_mode Large\nsprite_size 4\n"
#define PLAYER RED "\n0.\n00\nart:2\n" YELLOW "\n0...\n0...\n0...\n0000"

static const char *letters_in(ArtGameSpec spec, const char *art, uint32_t width, uint32_t height) {
    return letters_of(shot_of(write_art_game(spec), "", art), width, height);
}

static void each_mode_has_its_own_sprites(void **state) {
    (void)state;
    const ArtGameSpec spec = {.prelude = MODES, .player = PLAYER};
    assert_string_equal(letters_in(spec, "1", 2, 2), "r./rr/");
    assert_string_equal(letters_in(spec, "2", 4, 4), "y.../y.../y.../yyyy/");
}

static void missing_art_is_enlarged_and_a_copy_holds_for_both(void **state) {
    (void)state;
    ArtGameSpec spec = {
        .prelude = MODES, .player = PLAYER, .crate = GREEN "\n0.\n.0", .level = "C"};
    assert_string_equal(letters_in(spec, "2", 4, 4), "gg../gg../..gg/..gg/");
    spec.crate = "copy:Player flip:right";
    assert_string_equal(letters_in(spec, "2", 4, 4), "...y/...y/...y/yyyy/");
}

static ArtGameSpec mansion(void) {
    return (ArtGameSpec){
        .prelude = "flickscreen 17x12\nart_mode Classic\nart_mode Detailed\nsprite_size 12\n"
                   "smoothscreen flick 20x13 17x12",
        .player = RED "\nart:2\n" YELLOW,
        .level = open_level(51, 36, 20, 14),
    };
}

static void switch_art(HostGame *host) {
    tap(host, "muuxm");
}

static void the_pause_menu_switches_size_and_camera(void **state) {
    (void)state;
    HostGame *host = start_art_game(mansion());
    const View *view = &host->play.screen.view;
    assert_true(view->cell_size == 10 && view->width == 170 && view->height == 120);
    tap(host, "rd");
    switch_art(host);
    assert_true(view->cell_size == 12 && view->width == 240 && view->height == 156);
    assert_same_screen(screen_of(host), shot_of(write_art_game(mansion()), "rd", "2"));
    tap(host, "z");
    switch_art(host);
    assert_same_screen(screen_of(host), shot_of(write_art_game(mansion()), "r", "1"));
}

static void the_choice_is_saved_and_outranks_the_builds(void **state) {
    (void)state;
    static SaveMemory save_memory;
    const CompiledGame *compiled =
        compile_game_source(art_game_source(mansion()), (PackOptions){.art_mode = 1});
    HostGame *host = host_start(compiled, &save_memory);
    tap(host, "xm");
    assert_true(page_has(host, LABEL_SECOND_ART));
    tap(host, "uux");
    assert_int_equal(selected_option(host), LABEL_FIRST_ART);
    host = host_start(compiled, &save_memory);
    tap(host, "x");
    assert_int_equal(host->play.screen.view.cell_size, 10);
}

static void a_game_with_one_mode_offers_no_choice(void **state) {
    (void)state;
    HostGame *host = start_art_game((ArtGameSpec){0});
    tap(host, "m");
    assert_false(page_has(host, LABEL_FIRST_ART));
    const CommandResult result = TESELA("build", write_art_game((ArtGameSpec){0}), "--art", "2",
                                        "-o", scratch_path("a.gba"));
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "no art mode 2");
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
