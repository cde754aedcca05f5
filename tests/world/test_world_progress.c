// A world's progress in a console's emulator. The ROM must show what the host does, so
// what is asserted of the host holds for both.
#include <string.h>

#include "tests/emulated/lockstep.h"
#include "tests/world/item_game.h"

enum {
    FRAMES_TO_SAVE = 3 * SECOND,
    FRAMES_TO_STEP = 20,
    GEM_MAPS = 80,
};

// A '!' switches off and continues. The ROM may show a blank screen while it loads a map, so the
// two are compared only at rest.
static void play(Lockstep *lockstep, const char *moves) {
    Session *session = lockstep->session;
    for (; *moves; moves++) {
        if (*moves == '!') {
            emulator_run(session->emulator, 0, FRAMES_TO_SAVE);
            lockstep_power_cycle(lockstep);
        }
        const char move = (char)(*moves == '!' ? 'x' : *moves);
        play_settled(lockstep->host, (const char[]){move, '\0'});
        emulator_run(session->emulator, 0, 1);
        emulator_run(session->emulator, session_key(move), 1);
        emulator_run(session->emulator, 0, move == 'x' ? SECOND : FRAMES_TO_STEP);
    }
    idle(lockstep->host, SECOND);
    session_settle(session, SECOND);
    Picture picture;
    lockstep_host_picture(lockstep, &picture);
    session_assert_shows(session, &picture);
}

// The host has the ROM's own pack, and is also given the names of its objects and maps.
static Lockstep *start(const char *game) {
    static CompiledGame named;
    Lockstep *lockstep = lockstep_open(game, FROM_TITLE, 1);
    named =
        (CompiledGame){compile_game_file(game, 0)->game, .pack = lockstep->host->compiled->pack};
    lockstep->host->compiled = &named;
    play(lockstep, "x");
    return lockstep;
}

static void restart_after_continue_goes_back_through_a_one_way_gate(void **state) {
    (void)state;
    save_two_maps("P.k..", "..");
    Lockstep *lockstep = start(
        save_world_game((WorldGameSpec){.rules = "left [ > Player | Key ] -> [ Player | Key ]"}));
    play(lockstep, "rrrr!ll");
    assert_string_equal(place_on(lockstep->host), "a.tmx 3,0");
    play(lockstep, "s");
    assert_string_equal(place_on(lockstep->host), "a.tmx 0,0");
    lockstep_close(lockstep);
}

static void a_large_world_is_saved_whole(void **state) {
    (void)state;
    WorldMapSpec maps[GEM_MAPS];
    for (int32_t i = 0; i < GEM_MAPS; i++) {
        maps[i] = item_map((WorldMapSpec){TEXT("m%d", i), i, .rows = i == 0 ? "P" : "G"});
    }
    save_world_maps(maps, GEM_MAPS);
    Lockstep *lockstep = start(save_world_game(
        (WorldGameSpec){.rules = "late [ Player Gem ] -> [ Player ]", .wins = "no Gem"}));
    char walk[GEM_MAPS - 1] = {0};
    play(lockstep, memset(walk, 'r', sizeof walk - 1));
    play(lockstep, "!");
    assert_true(lockstep->host->play.slots.length > 4000);
    assert_int_equal(count_everywhere(lockstep->host, "Gem"), 1);
    play(lockstep, "r");
    assert_int_equal(lockstep->host->play.scene, SCENE_ENDING);
    lockstep_close(lockstep);
}

static void a_hero_of_many_objects_crosses_a_seam(void **state) {
    (void)state;
    static const uint32_t COUNTS[] = {5, PACK_HERO_OBJECTS};
    for (size_t i = 0; i < COUNT(COUNTS); i++) {
        Lockstep *lockstep = start(save_many_part_game(COUNTS[i]));
        play(lockstep, "rrrr!sr");
        assert_string_equal(place_on(lockstep->host), "b.tmx 1,0");
        assert_true(board_has(lockstep->host, TEXT("part%u", COUNTS[i] - 1), 1, 0));
        lockstep_close(lockstep);
    }
}

static void restart_brings_back_no_lock_and_no_chest(void **state) {
    (void)state;
    save_two_maps("Pk", ".LBG");
    Lockstep *lockstep = start(save_item_game(0, "world land.world"));
    play(lockstep, "rrrlrsrrr!srr");
    assert_string_equal(place_on(lockstep->host), "b.tmx 2,0");
    assert_int_equal(count_coins(lockstep->host), 1);
    assert_int_equal(count_spare_keys(lockstep->host), 0);
    lockstep_close(lockstep);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restart_after_continue_goes_back_through_a_one_way_gate),
        cmocka_unit_test(a_large_world_is_saved_whole),
        cmocka_unit_test(a_hero_of_many_objects_crosses_a_seam),
        cmocka_unit_test(restart_brings_back_no_lock_and_no_chest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
