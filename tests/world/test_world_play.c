// A world on the pretend console: the walk frame by frame, held buttons, songs and saves.
#include <string.h>

#include "format/art.h"
#include "tests/play/edited_game.h"
#include "tests/play/touch_screen.h"
#include "tests/world/world_game.h"

enum {
    STEP = 16, // frames
    HERO_COLOUR = 100,
};

static const char FIELD[] = "..... ..... ..... ..... .....";

static const char *start_at(uint32_t x, uint32_t y) {
    return point_object_xml("start", x, y, NULL, NULL);
}

static HostGame *host_start_in_world(void) {
    return host_start(compile_game_file(save_world_game((WorldGameSpec){0}), 1), NULL);
}

static uint32_t colour_at(HostGame *host, uint32_t x, uint32_t y) {
    const Pack *pack = host->compiled->pack;
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    return 0xFF000000 | palette[picture(host)[y * 240 + x]];
}

// The frame of the hero's sheet as a digit, or as a letter from 'a' if it is mirrored.
static char pose_of(HostGame *host) {
    for (uint32_t frame = 0; frame < 6; frame++) {
        if (colour_at(host, 113, 80) == exact_colour(HERO_COLOUR + frame)) {
            assert_int_equal(colour_at(host, 126, 80), exact_colour(1));
            return (char)('0' + frame);
        }
        if (colour_at(host, 126, 80) == exact_colour(HERO_COLOUR + frame)) {
            return (char)('a' + frame);
        }
    }
    return '?';
}

// One for each tick.
static const char *poses_of_two_steps(HostGame *host, uint32_t button) {
    char *poses = ARENA_NEW(test_arena(), char, 10);
    for (uint32_t frame = 0; frame <= 2 * STEP; frame++) {
        hold(host, frame < 2 * STEP ? button : 0, 1);
        assert_true(frame % 4 == 0 || poses[frame / 4] == pose_of(host));
        poses[frame / 4] = pose_of(host);
    }
    return poses;
}

static void a_step_has_four_ticks_and_the_arms_alternate(void **state) {
    (void)state;
    SAVE_WORLD({"a", .rows = FIELD, .objects = start_at(2, 2)});
    HostGame *host = host_start_in_world();
    assert_string_equal(poses_of_two_steps(host, BUTTON_DOWN), "bb0011000");
    assert_string_equal(poses_of_two_steps(host, BUTTON_RIGHT), "554455444");
    assert_string_equal(poses_of_two_steps(host, BUTTON_UP), "dd2233222");
    assert_string_equal(poses_of_two_steps(host, BUTTON_LEFT), "ffeeffeee");
}

static void the_picture_moves_a_pixel_in_every_frame_over_a_seam(void **state) {
    (void)state;
    SAVE_WORLD({"a", .rows = "...", .objects = start_at(0, 0)}, {"b", 3, -1, .rows = "..#. ...."});
    HostGame *host = host_start_in_world();
    for (uint32_t frame = 1; frame <= 6 * STEP; frame++) {
        hold(host, BUTTON_RIGHT, 1);
        const uint32_t wall = 112 + 5 * 16 - frame;
        assert_int_equal(colour_at(host, wall, 60), exact_colour(4));
        assert_int_equal(colour_at(host, wall + 16, 60), exact_colour(1));
    }
}

static void directions_held_together_rank_left_up_right_down(void **state) {
    (void)state;
    SAVE_WORLD({"a", .rows = FIELD, .objects = start_at(2, 2)});
    const CompiledGame *compiled = compile_game_file(save_world_game((WorldGameSpec){0}), 1);
    for (uint32_t held = 1; held <= BUTTONS_DIRECTIONS; held++) {
        const char *due = held & BUTTON_LEFT    ? "a.tmx 0,2"
                          : held & BUTTON_UP    ? "a.tmx 2,0"
                          : held & BUTTON_RIGHT ? "a.tmx 4,2"
                                                : "a.tmx 2,4";
        HostGame *host = host_start(compiled, NULL);
        hold(host, held, STEP + 2);
        idle(host, SECOND);
        assert_string_equal(place_on(host), due);
    }
    HostGame *host = host_start(compiled, NULL);
    hold(host, BUTTON_UP, 4);
    hold(host, BUTTON_UP | BUTTON_DOWN, STEP);
    hold(host, BUTTON_UP | BUTTON_LEFT, STEP);
    assert_string_equal(place_on(host), "a.tmx 1,0");
}

static void taps_wait_for_the_step_and_none_is_lost(void **state) {
    (void)state;
    SAVE_WORLD({"a", .rows = FIELD, .objects = start_at(0, 0)});
    HostGame *host = host_start_in_world();
    tap(host, "rrdrl");
    assert_string_equal(place_on(host), "a.tmx 1,0");
    tap(host, "..");
    assert_string_equal(place_on(host), "a.tmx 2,1");
}

static void a_held_button_does_not_lead_back_through_a_door(void **state) {
    (void)state;
    const char *ladder = point_object_xml("door", 0, 0, NULL, text_property("to", "b.tmx"));
    SAVE_WORLD({"a", .rows = ". .", .objects = TEXT("%s%s", start_at(0, 1), ladder)},
               {"b", .rows = ". .", .objects = point_object_xml("door", 0, 0, NULL, NULL),
                .is_unlisted = true});
    HostGame *host = host_start_in_world();
    hold(host, BUTTON_UP, 2 * STEP + 8);
    assert_string_equal(place_on(host), "b.tmx 0,1");
    tap(host, ".u.");
    assert_string_equal(place_on(host), "a.tmx 0,1");
}

static const char *song_on(const HostGame *host, Audio *audio) {
    const uint32_t song = audio->requested_song;
    return song == PACK_NONE ? "" : host->compiled->game->songs[song].file.path;
}

static void each_map_has_its_song(void **state) {
    (void)state;
    static Audio audio;
    static const uint8_t MIDI[] = "MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0\14"
                                  "\0\x90\x3C\x40\x60\x80\x3C\0\0\xFF\x2F";
    scratch_bytes("one.mid", MIDI, sizeof MIDI);
    scratch_bytes("two.mid", MIDI, sizeof MIDI);
    SAVE_WORLD({"a", .rows = ".", .objects = start_at(0, 0)},
               {"b", 1, 0, ".", .properties = text_property("music", "two.mid")},
               {"c", 2, 0, ".", .properties = text_property("music", "off")});
    HostGame *host = host_start(
        compile_game_file(save_world_game((WorldGameSpec){.prelude = "music one.mid"}), 1), NULL);
    audio_init(&audio, host->compiled->pack);
    host->play.sounds.audio = &audio;
    const char *const STOPS[][2] = {
        {"r", "two.mid"}, {"mm", "two.mid"}, {"r", ""}, {"ll", "one.mid"}};
    for (size_t i = 0; i < COUNT(STOPS); i++) {
        tap(host, TEXT("%s.", STOPS[i][0]));
        assert_string_equal(song_on(host, &audio), STOPS[i][1]);
    }
}

static void a_touch_screen_has_a_key_that_flies(void **state) {
    (void)state;
    SAVE_WORLD({"a", .rows = ".", .objects = start_at(0, 0)},
               {"b", 5, 5, ".", .properties = text_property("town", "Quay")});
    HostGame *host =
        host_start_dual(compile_game_file(save_world_game((WorldGameSpec){0}), 1), NULL);
    idle(host, 2);
    host->touch = touch_at_label(host, LABEL_FLY);
    idle(host, 2);
    assert_string_equal(place_on(host), "b.tmx 0,0");
}

// ---- Saves ----

static const WorldGameSpec CRATES = {.rules = "[ > Player | Crate ] -> [ > Player | > Crate ]\n"
                                              "late [ Hero Key ] -> [ Bearer ]"};

static WorldMapSpec west(void) {
    return (WorldMapSpec){"a", .rows = ".k.", .objects = start_at(0, 0)};
}

// Starts a game, or continues it if there is a save.
static HostGame *go_on(SaveMemory *save_memory, WorldGameSpec game_spec) {
    HostGame *host = host_start(compile_game_file(save_world_game(game_spec), 0), save_memory);
    tap(host, "x");
    return host;
}

static HostGame *go_on_past_notice(SaveMemory *save_memory, WorldGameSpec game_spec) {
    HostGame *host = host_start(compile_game_file(save_world_game(game_spec), 0), save_memory);
    assert_int_equal(open_save(host), SAVE_KEPT_WITH_NOTICE);
    return host;
}

static SaveMemory *saved_walk(void) {
    SaveMemory *save_memory = ARENA_NEW(test_arena(), SaveMemory, 1);
    SAVE_WORLD(west(), {"b", 3, 0, .rows = ".*... ....."});
    save_memory->size = play_storage_needed(compile_game_file(save_world_game(CRATES), 0)->pack);
    tap(go_on(save_memory, CRATES), "rrrrd...");
    return save_memory;
}

static void a_save_has_his_place_and_what_he_has_changed(void **state) {
    (void)state;
    HostGame *host = go_on(saved_walk(), CRATES);
    assert_string_equal(place_on(host), "b.tmx 1,1");
    assert_true(board_has(host, "bearer", 1, 1) && board_has(host, "crate", 2, 0));
    tap(host, "ull..");
    assert_false(board_has(host, "key", 1, 0));
}

static void a_save_outlasts_edits_to_the_world(void **state) {
    (void)state;
    SaveMemory *save_memory = saved_walk();
    SAVE_WORLD({"new", 9, 9, .rows = "."}, {"b", -7, 2, .rows = ".*... ....."}, west());
    HostGame *host = go_on(save_memory, CRATES);
    assert_string_equal(place_on(host), "b.tmx 1,1");
    assert_true(board_has(host, "crate", 2, 0));
    host = go_on_past_notice(save_memory, (WorldGameSpec){0});
    assert_true(board_has(host, "hero", 1, 1) && board_has(host, "crate", 1, 0));
    SAVE_WORLD(west(), {"b", 3, 0, "..... .#...",
                        .objects = point_object_xml("landing", 4, 0, NULL, NULL)});
    assert_string_equal(place_on(go_on_past_notice(save_memory, CRATES)), "b.tmx 4,0");
    SAVE_WORLD(west());
    assert_string_equal(place_on(go_on_past_notice(save_memory, CRATES)), "a.tmx 0,0");
}

static void he_is_saved_once_when_he_stops_and_never_while_he_walks(void **state) {
    (void)state;
    SaveMemory *save_memory = ARENA_NEW(test_arena(), SaveMemory, 1);
    SAVE_WORLD({"a", .rows = FIELD, .objects = start_at(0, 0)}, {"b", 5, 0, .rows = FIELD});
    HostGame *host = go_on(save_memory, (WorldGameSpec){0});
    hold(host, BUTTON_RIGHT, 9 * STEP);
    assert_int_equal(save_memory->written, 0);
    idle(host, SECOND);
    const uint32_t once = save_memory->written;
    assert_in_range(once, 1, 256);
    tap(host, "rrr.x.mm...");
    assert_int_equal(save_memory->written, once);
    tap(host, "dm");
    idle(host, STEP);
    assert_string_equal(place_on(go_on(save_memory, (WorldGameSpec){0})), "b.tmx 4,1");
}

static void a_world_that_is_the_game_goes_on_with_no_title(void **state) {
    (void)state;
    SaveMemory *save_memory = ARENA_NEW(test_arena(), SaveMemory, 1);
    const CompiledGame *compiled =
        compile_game_file(SAVE_WORLD(west(), {"b", 3, 0, .rows = ".."}), 0);
    tap(host_start(compiled, save_memory), "rrrr..");
    assert_string_equal(place_on(host_start(compiled, save_memory)), "b.tmx 1,0");
}

static void the_goal_leads_on_and_ends_the_save(void **state) {
    (void)state;
    SaveMemory *save_memory = ARENA_NEW(test_arena(), SaveMemory, 1);
    SAVE_WORLD(
        {"a", .rows = "...",
         .objects = TEXT("%s%s", start_at(0, 0), point_object_xml("goal", 2, 0, NULL, NULL))});
    HostGame *host = go_on(save_memory, (WorldGameSpec){.after = "message Home"});
    tap(host, "r.r.");
    assert_message(host, "Home");
    tap(host, "x.x.");
    assert_false(page_has(host, LABEL_CONTINUE));
    tap(host, "x");
    assert_string_equal(place_on(host), "a.tmx 0,0");
}

static void a_quiz_may_follow_and_a_wrong_answer_starts_the_world_again(void **state) {
    (void)state;
    SaveMemory *save_memory = ARENA_NEW(test_arena(), SaveMemory, 1);
    SAVE_WORLD({"a", .rows = "..", .objects = start_at(0, 0)},
               {"b", 2, 0, "..", .objects = point_object_xml("goal", 1, 0, NULL, NULL)});
    const WorldGameSpec game_spec = {.after = "question Q\nright A\nwrong B\nmessage Home"};
    tap(go_on(save_memory, game_spec), "r.r.r..dx.");
    HostGame *host = go_on(save_memory, game_spec);
    assert_string_equal(place_on(host), "a.tmx 0,0");
    tap(host, "r.r.r..dx.x");
    assert_string_equal(place_on(host), "a.tmx 0,0");
    tap(host, "r.r.r..x.");
    assert_int_equal(host->play.scene, SCENE_SUCCESS);
    host = go_on(save_memory, game_spec);
    assert_message(host, "Home");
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
