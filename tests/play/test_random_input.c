// Random buttons, screens and storage. The sanitizers and the console's own checks do the judging.
#include "tests/play/host_game.h"

static const PlayGameSpec busy_game = {
    .title = "Mash 漢字",
    .rules = "[ action Player ] -> [ Player Sign ] again\n"
             "random [ Sign ] -> [ Heart ] again\n"
             "[ stationary Crate ] -> [ randomdir Crate ]\n"
             "late [ Player Heart | Crate ] -> [ Player | Crate ] message Ouch\n"
             "late [ Player Heart ] -> [ Player ] checkpoint\n"
             "late [ Crate Goal ] -> restart",
    .levels =
        "section One\nmessage Hello\nmove_limit 9\n.H..\nP*.G\n.H.G\n"
        "question Ready?\nright Yes\nwrong Not for a long, long time, if ever, I fear\nsection "
        "Two\nmessage\n\nG...H...*\n..H.P.H..\n\nPHG\n\n"
        "message Bye",
};

// Returns a bit for each scene that it met.
static uint32_t press_random_buttons(HostGame *host, uint32_t *seed) {
    uint32_t scenes = 0;
    for (uint32_t i = 0; i < 600; i++) {
        const uint32_t one = 1U << random_below(seed, 8);
        const uint32_t buttons = random_below(seed, 8) == 0 ? random_below(seed, 256) : one;
        if (random_below(seed, 4) == 0) {
            play_sample_buttons(&host->play, buttons);
        } else {
            hold(host, buttons, 1 + random_below(seed, 3) * random_below(seed, 12));
        }
        if (i % 16 == 0) {
            screen_draw(&host->play.screen, &host->play.game, host->canvas);
        }
        scenes |= 1U << host->play.scene;
    }
    return scenes;
}

static void assert_title_is_reachable(HostGame *host) {
    idle(host, 5 * SECOND);
    for (uint32_t i = 0; i < 10 && host->play.scene != SCENE_TITLE; i++) {
        const bool is_paused = host->play.scene == SCENE_PAUSE;
        tap(host, !is_paused ? "m." : selected_option(host) == LABEL_QUIT ? "x" : "d");
    }
    assert_int_equal(host->play.scene, SCENE_TITLE);
}

static void mashing_buttons_breaks_nothing(void **state) {
    (void)state;
    static const char *const preludes[] = {
        "credits One\ncredits\ncredits Two, which takes several lines on a narrow screen",
        "realtime_interval 0.05\nthrottle_movement\nzoomscreen 3x2",
        "run_rules_on_level_start\nagain_interval 0\nkey_repeat_interval 0\nflickscreen 2x2",
        "noundo\nnorestart\nnorepeat_action\nscanline\nlevel_select",
    };
    static const uint16_t screens[][2] = {{240, 160}, {160, 128}, {1280, 720}, {64, 48}, {2, 2}};
    uint32_t seed = 3;
    uint32_t scenes = 0;
    SaveMemory save_memory = {0};
    for (uint32_t trial = 0; trial < 60; trial++) {
        PlayGameSpec spec = busy_game;
        spec.prelude = preludes[trial % 4];
        spec.start_level = trial % 7 == 0 ? 2 : 0;
        save_memory.size = trial % 3 == 0 ? 1 + random_below(&seed, 300) : 0;
        HostGame *host = host_start_with_screen(compile_play_game(spec), &save_memory,
                                                screens[trial % 5][0], screens[trial % 5][1]);
        scenes |= press_random_buttons(host, &seed);
        assert_title_is_reachable(host);
    }
    assert_int_equal(scenes | 1U << SCENE_BOOT, (2U << SCENE_CREDITS) - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mashing_buttons_breaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
