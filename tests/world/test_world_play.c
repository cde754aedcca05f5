// A world on the pretend console: the walk frame by frame, held buttons, songs and saves.
#include <string.h>

#include "format/art.h"
#include "tests/play/handheld.h"
#include "tests/world/land.h"

enum {
    STEP = 16, // frames
    HERO_COLOUR = 100,
};

static const char FIELD[] = "..... ..... ..... ..... .....";

static const char *start_at(uint32_t x, uint32_t y) {
    return mark("start", x, y, NULL, NULL);
}

static Console *switch_on_in_world(void) {
    return switch_on(cartridge_of_file(save_tale((Tale){0}), 1), NULL);
}

static uint32_t colour_at(Console *console, uint32_t x, uint32_t y) {
    const Pack *pack = console->cartridge->pack;
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    return 0xFF000000 | palette[picture(console)[y * 240 + x]];
}

// The frame of the hero's sheet as a digit, or as a letter from 'a' if it is mirrored.
static char pose_of(Console *console) {
    for (uint32_t frame = 0; frame < 6; frame++) {
        if (colour_at(console, 113, 80) == exact_colour(HERO_COLOUR + frame)) {
            assert_int_equal(colour_at(console, 126, 80), exact_colour(1));
            return (char)('0' + frame);
        }
        if (colour_at(console, 126, 80) == exact_colour(HERO_COLOUR + frame)) {
            return (char)('a' + frame);
        }
    }
    return '?';
}

// One for each tick.
static const char *poses_of_two_steps(Console *console, uint32_t button) {
    char *poses = ARENA_NEW(test_arena(), char, 10);
    for (uint32_t frame = 0; frame <= 2 * STEP; frame++) {
        hold(console, frame < 2 * STEP ? button : 0, 1);
        assert_true(frame % 4 == 0 || poses[frame / 4] == pose_of(console));
        poses[frame / 4] = pose_of(console);
    }
    return poses;
}

static void a_step_has_four_ticks_and_the_arms_alternate(void **state) {
    (void)state;
    LAND({"a", .rows = FIELD, .objects = start_at(2, 2)});
    Console *console = switch_on_in_world();
    assert_string_equal(poses_of_two_steps(console, BUTTON_DOWN), "bb0011000");
    assert_string_equal(poses_of_two_steps(console, BUTTON_RIGHT), "554455444");
    assert_string_equal(poses_of_two_steps(console, BUTTON_UP), "dd2233222");
    assert_string_equal(poses_of_two_steps(console, BUTTON_LEFT), "ffeeffeee");
}

static void the_picture_moves_a_pixel_in_every_frame_over_a_seam(void **state) {
    (void)state;
    LAND({"a", .rows = "...", .objects = start_at(0, 0)}, {"b", 3, -1, .rows = "..#. ...."});
    Console *console = switch_on_in_world();
    for (uint32_t frame = 1; frame <= 6 * STEP; frame++) {
        hold(console, BUTTON_RIGHT, 1);
        const uint32_t wall = 112 + 5 * 16 - frame;
        assert_int_equal(colour_at(console, wall, 60), exact_colour(4));
        assert_int_equal(colour_at(console, wall + 16, 60), exact_colour(1));
    }
}

static void directions_held_together_rank_left_up_right_down(void **state) {
    (void)state;
    LAND({"a", .rows = FIELD, .objects = start_at(2, 2)});
    const Cartridge *cartridge = cartridge_of_file(save_tale((Tale){0}), 1);
    for (uint32_t held = 1; held <= BUTTONS_DIRECTIONS; held++) {
        const char *due = held & BUTTON_LEFT    ? "a.tmx 0,2"
                          : held & BUTTON_UP    ? "a.tmx 2,0"
                          : held & BUTTON_RIGHT ? "a.tmx 4,2"
                                                : "a.tmx 2,4";
        Console *console = switch_on(cartridge, NULL);
        hold(console, held, STEP + 2);
        idle(console, SECOND);
        assert_string_equal(place_on(console), due);
    }
    Console *console = switch_on(cartridge, NULL);
    hold(console, BUTTON_UP, 4);
    hold(console, BUTTON_UP | BUTTON_DOWN, STEP);
    hold(console, BUTTON_UP | BUTTON_LEFT, STEP);
    assert_string_equal(place_on(console), "a.tmx 1,0");
}

static void taps_wait_for_the_step_and_none_is_lost(void **state) {
    (void)state;
    LAND({"a", .rows = FIELD, .objects = start_at(0, 0)});
    Console *console = switch_on_in_world();
    tap(console, "rrdrl");
    assert_string_equal(place_on(console), "a.tmx 1,0");
    tap(console, "..");
    assert_string_equal(place_on(console), "a.tmx 2,1");
}

static void a_held_button_does_not_lead_back_through_a_door(void **state) {
    (void)state;
    const char *ladder = mark("door", 0, 0, NULL, text_property("to", "b.tmx"));
    LAND({"a", .rows = ". .", .objects = TEXT("%s%s", start_at(0, 1), ladder)},
         {"b", .rows = ". .", .objects = mark("door", 0, 0, NULL, NULL), .is_unlisted = true});
    Console *console = switch_on_in_world();
    hold(console, BUTTON_UP, 2 * STEP + 8);
    assert_string_equal(place_on(console), "b.tmx 0,1");
    tap(console, ".u.");
    assert_string_equal(place_on(console), "a.tmx 0,1");
}

static const char *song_on(const Console *console, Audio *audio) {
    const uint32_t song = audio->requested_song;
    return song == PACK_NONE ? "" : console->cartridge->game->songs[song].file.path;
}

static void each_map_has_its_song(void **state) {
    (void)state;
    static Audio audio;
    static const uint8_t MIDI[] = "MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0\14"
                                  "\0\x90\x3C\x40\x60\x80\x3C\0\0\xFF\x2F";
    scratch_bytes("one.mid", MIDI, sizeof MIDI);
    scratch_bytes("two.mid", MIDI, sizeof MIDI);
    LAND({"a", .rows = ".", .objects = start_at(0, 0)},
         {"b", 1, 0, ".", .properties = text_property("music", "two.mid")},
         {"c", 2, 0, ".", .properties = text_property("music", "off")});
    Console *console =
        switch_on(cartridge_of_file(save_tale((Tale){.prelude = "music one.mid"}), 1), NULL);
    audio_init(&audio, console->cartridge->pack);
    console->play.sounds.audio = &audio;
    const char *const STOPS[][2] = {
        {"r", "two.mid"}, {"mm", "two.mid"}, {"r", ""}, {"ll", "one.mid"}};
    for (size_t i = 0; i < COUNT(STOPS); i++) {
        tap(console, TEXT("%s.", STOPS[i][0]));
        assert_string_equal(song_on(console, &audio), STOPS[i][1]);
    }
}

static void a_touch_screen_has_a_key_that_flies(void **state) {
    (void)state;
    LAND({"a", .rows = ".", .objects = start_at(0, 0)},
         {"b", 5, 5, ".", .properties = text_property("town", "Quay")});
    Console *console = switch_on_dual(cartridge_of_file(save_tale((Tale){0}), 1), NULL);
    idle(console, 2);
    console->touch = touch_at_label(console, LABEL_FLY);
    idle(console, 2);
    assert_string_equal(place_on(console), "b.tmx 0,0");
}

// ---- Saves ----

static const Tale CRATES = {.rules = "[ > Player | Crate ] -> [ > Player | > Crate ]\n"
                                     "late [ Hero Key ] -> [ Bearer ]"};

static Plot west(void) {
    return (Plot){"a", .rows = ".k.", .objects = start_at(0, 0)};
}

// Starts a game, or continues it if there is a save.
static Console *go_on(Battery *battery, Tale tale) {
    Console *console = switch_on(cartridge_of_file(save_tale(tale), 0), battery);
    tap(console, "x");
    return console;
}

static Battery *saved_walk(void) {
    Battery *battery = ARENA_NEW(test_arena(), Battery, 1);
    LAND(west(), {"b", 3, 0, .rows = ".*... ....."});
    battery->size = play_storage_needed(cartridge_of_file(save_tale(CRATES), 0)->pack);
    tap(go_on(battery, CRATES), "rrrrd...");
    return battery;
}

static void a_save_has_his_place_and_what_he_has_changed(void **state) {
    (void)state;
    Console *console = go_on(saved_walk(), CRATES);
    assert_string_equal(place_on(console), "b.tmx 1,1");
    assert_true(board_has(console, "bearer", 1, 1) && board_has(console, "crate", 2, 0));
    tap(console, "ull..");
    assert_false(board_has(console, "key", 1, 0));
}

static void a_save_outlasts_edits_to_the_world(void **state) {
    (void)state;
    Battery *battery = saved_walk();
    LAND({"new", 9, 9, .rows = "."}, {"b", -7, 2, .rows = ".*... ....."}, west());
    Console *console = go_on(battery, CRATES);
    assert_string_equal(place_on(console), "b.tmx 1,1");
    assert_true(board_has(console, "crate", 2, 0));
    LAND(west(), {"b", 3, 0, .rows = "*.... ....."});
    console = go_on(battery, CRATES);
    assert_true(board_has(console, "crate", 0, 0) && !board_has(console, "crate", 2, 0));
    assert_true(board_has(go_on(battery, (Tale){0}), "hero", 1, 1));
    LAND(west(), {"b", 3, 0, "..... .#...", .objects = mark("landing", 4, 0, NULL, NULL)});
    assert_string_equal(place_on(go_on(battery, CRATES)), "b.tmx 4,0");
    LAND(west());
    assert_string_equal(place_on(go_on(battery, CRATES)), "a.tmx 0,0");
}

static void he_is_saved_once_when_he_stops_and_never_while_he_walks(void **state) {
    (void)state;
    Battery *battery = ARENA_NEW(test_arena(), Battery, 1);
    LAND({"a", .rows = FIELD, .objects = start_at(0, 0)}, {"b", 5, 0, .rows = FIELD});
    Console *console = go_on(battery, (Tale){0});
    hold(console, BUTTON_RIGHT, 9 * STEP);
    assert_int_equal(battery->written, 0);
    idle(console, SECOND);
    const uint32_t once = battery->written;
    assert_in_range(once, 1, 128);
    tap(console, "rrr.x.mm...");
    assert_int_equal(battery->written, once);
    tap(console, "dm");
    idle(console, STEP);
    assert_string_equal(place_on(go_on(battery, (Tale){0})), "b.tmx 4,1");
}

static void a_world_that_is_the_game_goes_on_with_no_title(void **state) {
    (void)state;
    Battery *battery = ARENA_NEW(test_arena(), Battery, 1);
    const Cartridge *cartridge = cartridge_of_file(LAND(west(), {"b", 3, 0, .rows = ".."}), 0);
    tap(switch_on(cartridge, battery), "rrrr..");
    assert_string_equal(place_on(switch_on(cartridge, battery)), "b.tmx 1,0");
}

static void the_goal_leads_on_and_ends_the_save(void **state) {
    (void)state;
    Battery *battery = ARENA_NEW(test_arena(), Battery, 1);
    LAND({"a", .rows = "...",
          .objects = TEXT("%s%s", start_at(0, 0), mark("goal", 2, 0, NULL, NULL))});
    Console *console = go_on(battery, (Tale){.after = "message Home"});
    tap(console, "r.r.");
    assert_message(console, "Home");
    tap(console, "x.x.");
    assert_false(page_has(console, LABEL_CONTINUE));
    tap(console, "x");
    assert_string_equal(place_on(console), "a.tmx 0,0");
}

static void a_quiz_may_follow_and_a_wrong_answer_starts_the_world_again(void **state) {
    (void)state;
    Battery *battery = ARENA_NEW(test_arena(), Battery, 1);
    LAND({"a", .rows = "..", .objects = start_at(0, 0)},
         {"b", 2, 0, "..", .objects = mark("goal", 1, 0, NULL, NULL)});
    const Tale tale = {.after = "question Q\nright A\nwrong B\nmessage Home"};
    tap(go_on(battery, tale), "r.r.r..dx.");
    Console *console = go_on(battery, tale);
    assert_string_equal(place_on(console), "a.tmx 0,0");
    tap(console, "r.r.r..dx.x");
    assert_string_equal(place_on(console), "a.tmx 0,0");
    tap(console, "r.r.r..x.");
    assert_int_equal(console->play.scene, SCENE_SUCCESS);
    console = go_on(battery, tale);
    assert_message(console, "Home");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_has_four_ticks_and_the_arms_alternate),
        cmocka_unit_test(the_picture_moves_a_pixel_in_every_frame_over_a_seam),
        cmocka_unit_test(directions_held_together_rank_left_up_right_down),
        cmocka_unit_test(taps_wait_for_the_step_and_none_is_lost),
        cmocka_unit_test(a_held_button_does_not_lead_back_through_a_door),
        cmocka_unit_test(each_map_has_its_song),
        cmocka_unit_test(a_touch_screen_has_a_key_that_flies),
        cmocka_unit_test(a_save_has_his_place_and_what_he_has_changed),
        cmocka_unit_test(a_save_outlasts_edits_to_the_world),
        cmocka_unit_test(he_is_saved_once_when_he_stops_and_never_while_he_walks),
        cmocka_unit_test(a_world_that_is_the_game_goes_on_with_no_title),
        cmocka_unit_test(the_goal_leads_on_and_ends_the_save),
        cmocka_unit_test(a_quiz_may_follow_and_a_wrong_answer_starts_the_world_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
