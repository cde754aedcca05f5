// Restart puts a map back, but never one half of an exchange. item_game.h has the maps' letters.
#include <string.h>

#include "tests/world/item_game.h"

static const CompiledGame *compiled;
static SaveMemory save_memory;
static HostGame *host;

static void start_game(const char *game) {
    compiled = compile_game_file(game, 0);
    save_memory = (SaveMemory){0};
    host = switch_on(compiled, &save_memory);
}

// The right map has a gem that is out of the way, so that the world is not won.
static void start(uint32_t features, const char *left_rows, const char *right_rows) {
    save_two_maps(left_rows,
                  TEXT("%s %.*sG", right_rows, (int)strcspn(right_rows, " ") - 1, "##########"));
    start_game(save_item_game(features, "world land.world"));
}

// A '!' switches off and continues.
static void play(const char *letters) {
    for (; *letters; letters++) {
        if (*letters == '!') {
            host = switch_on(compiled, &save_memory);
        } else {
            play_settled(host, (const char[]){*letters, '\0'});
        }
    }
}

#define assert_count(name, count) assert_int_equal(count_everywhere(host, name), count)

static void a_spent_key_never_meets_its_lock(void **state) {
    (void)state;
    static const char *const AFTERWARDS[] = {"s", "ss", "!s", "s!s", "llrrs", "ll!rr!s"};
    for (size_t i = 0; i < 2 * COUNT(AFTERWARDS); i++) {
        start(i % 2 ? ITEMS_SLOW : 0, "Pk", ".L.");
        play("rrr");
        play(AFTERWARDS[i / 2]);
        assert_count("Lock", 0);
        assert_count("Key", 0);
        assert_count("HasKey", 0);
        play("rr");
        assert_string_equal(place_on(host), "b.tmx 2,0");
    }
}

static void a_coin_is_never_taken_twice(void **state) {
    (void)state;
    static const struct {
        uint32_t features;
        const char *rows;
        const char *moves; // which take one coin
    } CASES[] = {
        {0, "Pc..", "r"},
        {ITEMS_FACING, "P.c.", "rlrr"},
        {ITEMS_CHECKPOINTS, "PFc.", "rr"},
        {ITEMS_CHECKPOINTS, "PcF.", "rr"},
        {ITEMS_PUSHED_COINS, "Pc..", "rrx"},
        {ITEMS_SLOW, "Pc..", "r"},
        {0, "PB..", "rr"},
        {ITEMS_SLOW, "PB..", "rr"},
        {ITEMS_CHECKPOINTS, "PFB.", "rrr"},
        {ITEMS_PUSHED_COINS, "PB..", "rrrx"},
        {ITEMS_PUSHED_COINS, "PB..", "r!r!r!x"},
    };
    static const char *const AFTERWARDS[] = {"s", "!s", "rrrrlls", "rrrr!ll!s", "srrrs"};
    for (size_t i = 0; i < COUNT(CASES) * COUNT(AFTERWARDS); i++) {
        start(CASES[i % COUNT(CASES)].features, CASES[i % COUNT(CASES)].rows, "..");
        play(CASES[i % COUNT(CASES)].moves);
        play(AFTERWARDS[i / COUNT(CASES)]);
        assert_count("Purse1", 1);
        assert_int_equal(count_coins(host), 1);
    }
}

static void restart_in_the_middle_of_a_chain_keeps_both_halves_or_neither(void **state) {
    (void)state;
    start(ITEMS_SLOW, "PckL.", "..");
    tap(host, "r");
    assert_message(host, "Shiny");
    tap(host, "xs");
    settle(host);
    assert_count("Coin", 1);
    assert_int_equal(count_coins(host), 1);
    play("rr");
    tap(host, "r");
    assert_message(host, "Click");
    tap(host, "xs");
    play("rrrr");
    assert_string_equal(place_on(host), "a.tmx 4,0");
    assert_count("HasKey", 0);
}

static void an_exchange_goes_on_after_continue(void **state) {
    (void)state;
    start(ITEMS_SLOW, "PkL", "..");
    play("r");
    tap(host, "r.");
    assert_message(host, "Click");
    play("!s");
    assert_count("Lock", 0);
    assert_count("Opening", 0);
    start(ITEMS_SLOW, "Pc", "..");
    tap(host, "r.");
    assert_message(host, "Shiny");
    play("!s");
    assert_count("Purse1", 1);
    assert_int_equal(count_coins(host), 1);
}

static void restart_frees_a_stuck_crate(void **state) {
    (void)state;
    static const struct {
        uint32_t features;
        uint32_t coins;
        const char *rows;
        const char *moves;
    } CASES[] = {
        {0, 0, "#..*P.", "lls"},
        {ITEMS_FACING, 0, "#..*P.", "lls"},
        {ITEMS_FACING, 1, "#..*Pc", "llrrrs"},
        {ITEMS_FACING, 1, "#..*Pc", "rlll!s"},
        {0, 1, "#..*PB", "llrrrrs"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        start(CASES[i].features, CASES[i].rows, "..");
        play(CASES[i].moves);
        assert_true(board_has(host, "crate", 3, 0));
        assert_count("Crate", 1);
        assert_count("Purse1", CASES[i].coins);
        assert_string_equal(place_on(host), "a.tmx 4,0");
    }
}

static void a_crate_that_was_pushed_off_a_coin_goes_back(void **state) {
    (void)state;
    start(ITEMS_FACING, "#.c*P", "..");
    play("ll");
    assert_true(board_has(host, "crate", 1, 0));
    play("s");
    assert_true(board_has(host, "crate", 3, 0));
    assert_count("Purse1", 1);
    assert_count("Coin", 0);
}

static void undo_takes_back_both_halves(void **state) {
    (void)state;
    static const char *const MOVES[] = {"rrz", "rrzs", "rrszz", "rrszzs", "rrz!s", "rrszz!s"};
    for (size_t i = 0; i < 2 * COUNT(MOVES); i++) {
        start(i % 2 ? ITEMS_SLOW : 0, "PkL", "..");
        play(MOVES[i / 2]);
        assert_count("Lock", 1);
        assert_count("HasKey", 1);
        assert_count("Key", 0);
        start(i % 2 ? ITEMS_SLOW : 0, "P.c", "..");
        play(MOVES[i / 2]);
        assert_true(board_has(host, "coin", 2, 0));
        assert_int_equal(count_coins(host), 1);
    }
}

static void a_hero_of_many_objects_crosses_seams_and_is_saved(void **state) {
    (void)state;
    static const uint32_t COUNTS[] = {5, PACK_HERO_OBJECTS};
    for (size_t i = 0; i < COUNT(COUNTS); i++) {
        start_game(save_many_part_game(COUNTS[i]));
        play("rrrr!s!r");
        assert_string_equal(place_on(host), "b.tmx 1,0");
        for (uint32_t part = 1; part < COUNTS[i]; part++) {
            assert_true(board_has(host, TEXT("part%u", part), 1, 0));
        }
    }
}

static void a_player_on_too_many_layers_is_an_error(void **state) {
    (void)state;
    const CommandResult result = TESELA("check", save_many_part_game(PACK_HERO_OBJECTS + 1));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "the player's objects cannot be on more than 32 layers");
}

// The gem is behind two locks, and each key must be fetched by itself.
static void the_solver_carries_keys_from_map_to_map(void **state) {
    (void)state;
    save_two_maps("kkP", ".LLG");
    const char *game = save_item_game(ITEMS_FACING, "world land.world");
    const CommandResult result = TESELA("solve", game);
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "lrrrlllrrrrrrr");
    save_two_maps("k.P", ".LLG");
    assert_contains(TESELA("solve", game).out, "unknown");
}

// The hero carries HasKey on a layer of its own, and takes a key by walking onto it.
static void start_with_rules(const char *rows, const char *rules) {
    save_two_maps(rows, "..");
    start_game(scratch_file(
        "game.txt",
        TEXT("title Rules\nsprite_size 16\nOBJECTS\n\nBackground .\nblack\n\nHero\nwhite\n\n"
             "Hurt\npink\n\nDead\ngray\n\nHasKey\ntransparent\n\nKey\nyellow\n\nLock\nred\n\n"
             "Crate\norange\n\nChest\nbrown\n\nTrap\npurple\n\nFlag\ngreen\n\nFlap\nblue\n\n"
             "LEGEND\nBody = Hero or Hurt\nPlayer = Body or Dead or HasKey\nSOUNDS\n"
             "COLLISIONLAYERS\nBackground\nTrap, Flag, Flap\nKey\n"
             "Body, Dead, Crate, Lock, Chest\nHasKey\nRULES\n"
             "[ > Body | Crate ] -> [ > Body | > Crate ]\n"
             "late [ Body no HasKey Key ] -> [ Body HasKey ]\n%s\n"
             "WINCONDITIONS\nLEVELS\nworld land.world\n",
             rules)));
}

static void dying_is_no_exchange(void **state) {
    (void)state;
    static const char *const DEATHS[] = {
        "late [ Hero Trap ] -> [ ]",
        "[ > Dead ] -> [ Dead ]\nlate [ Hero Trap ] -> [ Dead ]",
        "[ moving Dead ] -> cancel\nlate [ Hero Trap ] -> [ Dead ]",
        "[ Dead ] -> restart\nlate [ Hero Trap ] -> [ Dead ] again",
        "[ Dead ] -> [ ]\n[ Hurt ] -> [ Dead ] again\nlate [ Hero Trap ] -> [ Hurt ] again",
    };
    for (size_t i = 0; i < 2 * COUNT(DEATHS); i++) {
        start_with_rules("PkT.", DEATHS[i / 2]);
        play(i % 2 ? "rr!s" : "rrs");
        assert_count("Hero", 1);
        assert_count("HasKey", 1);
        assert_count("Key", 0);
        assert_count("Trap", 1);
    }
}

static void a_door_that_slides_aside_stays_there(void **state) {
    (void)state;
    start_with_rules("PkL. F...", "[ > Body HasKey | Lock ] -> [ Body | > Lock ]\n"
                                  "late [ Flag ] -> [ Flap ]\n[ Flap ] -> [ ]");
    play("rrs");
    assert_count("HasKey", 0);
    assert_true(board_has(host, "lock", 3, 0));
    assert_count("Flag", 1);
}

static void restart_brings_back_a_crate_whatever_else_the_move_did(void **state) {
    (void)state;
    static const struct {
        const char *rows;
        const char *rules;
        const char *moves;
    } CASES[] = {
        {"PT*..",
         "late [ Hero Trap ] -> [ Hurt Trap ]\n[ > Hero | | Crate ] -> [ > Hero | | > Crate ]",
         "rs"},
        {"Pk*T.",
         "[ > Hero | Key | Crate ] -> [ > Hero | Key | > Crate ]\nlate [ Crate Trap ] -> [ ]",
         "rs"},
        {"P.*T. ..B..",
         "[ > Body | Chest ] -> [ Body | Key ]\nlate [ Crate Trap ] -> [ ]\nlate [ Body Trap ] -> "
         "[ ]",
         "rrdds"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        start_with_rules(CASES[i].rows, CASES[i].rules);
        play(CASES[i].moves);
        assert_true(board_has(host, "crate", 2, 0));
        assert_count("Crate", 1);
        assert_count("Trap", 1);
        assert_count("HasKey", i > 0);
        assert_count("Chest", 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spent_key_never_meets_its_lock),
        cmocka_unit_test(a_coin_is_never_taken_twice),
        cmocka_unit_test(restart_in_the_middle_of_a_chain_keeps_both_halves_or_neither),
        cmocka_unit_test(an_exchange_goes_on_after_continue),
        cmocka_unit_test(restart_frees_a_stuck_crate),
        cmocka_unit_test(a_crate_that_was_pushed_off_a_coin_goes_back),
        cmocka_unit_test(restart_brings_back_a_crate_whatever_else_the_move_did),
        cmocka_unit_test(a_door_that_slides_aside_stays_there),
        cmocka_unit_test(dying_is_no_exchange),
        cmocka_unit_test(undo_takes_back_both_halves),
        cmocka_unit_test(a_hero_of_many_objects_crosses_seams_and_is_saved),
        cmocka_unit_test(a_player_on_too_many_layers_is_an_error),
        cmocka_unit_test(the_solver_carries_keys_from_map_to_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
