// What becomes of a save when the card gets a new version of its game, or a different game.
#include <string.h>

#include "tests/arduino/machine.h"
#include "tests/arduino/sample_world.h"

#define SAVING_SECONDS 0.7
#define OFFER "A SAVE WAS FOUND"
#define BLOCKED "YOUR PLACE IS BLOCKED"
#define MAP_GONE "YOUR MAP IS GONE"
#define ACCEPT "x"
#define DECLINE "f"
#define HAMLET TESELA_SOURCE_DIR "/tests/saves/hamlet/"
#define HAMLET_MOVES "rrrru" // those of its kept save

// Replaces the first `old` in a file of the scratch folder.
static void edit(const char *name, const char *old, const char *new) {
    const char *text = read_file(scratch_path(name), NULL);
    const char *found = strstr(text, old);
    assert_non_null(found);
    scratch_file(name, TEXT("%.*s%s%s", (int)(found - text), text, new, found + strlen(old)));
}

static void add_town(const char *map, const char *name) {
    edit(map, "<properties>", TEXT("<properties><property name='town' value='%s'/>", name));
}

static void remove_south(void) {
    edit("isle.world", ",{\"fileName\":\"south.tmx\",\"x\":-32,\"y\":192}", "");
}

static const char *new_game(void) {
    return sample_world_save((SampleWorld){.tile_count = 6});
}

static const char *new_untitled_game(void) {
    const char *game = new_game();
    edit("game.txt", "title Isle\n", "");
    return game;
}

static void walk_and_rest(Simulator *simulator, const char *moves) {
    tap_moves(simulator, moves);
    simulator_run(simulator, SAVING_SECONDS);
}

static Simulator *play(const char *game, const char *moves) {
    Simulator *simulator = machine_start(game);
    walk_and_rest(simulator, moves);
    return simulator;
}

// Puts the game, as its files are now, on the card, and switches off and on.
static void install(Simulator *simulator, const char *game) {
    assert_null(simulator_change_card(simulator, TEXT("%s/sd", machine_build(game, "update"))));
    machine_cycle_power(simulator);
}

// No key is pressed, so this fails if there is a notice.
static void await_place(Simulator *simulator, const char *game, const char *moves) {
    await_picture(simulator, shot_of(game, moves), MAX_START_SECONDS);
    simulator_run(simulator, SAVING_SECONDS);
}

static void answer(Simulator *simulator, const char *heading, const char *key) {
    await_heading(simulator, heading);
    simulator_run(simulator, 0.2); // for the lines below the heading
    walk_and_rest(simulator, key);
}

static void assert_place(const Simulator *simulator, const char *game, const char *moves) {
    assert_images_equal(screen_of(simulator), shot_of(game, moves));
}

// The player is asked only once, even if he takes no step afterwards.
static void assert_offer_keeps_place(Simulator *simulator, const char *game, const char *moves) {
    install(simulator, game);
    answer(simulator, OFFER, ACCEPT);
    assert_place(simulator, game, moves);
    machine_cycle_power(simulator);
    await_place(simulator, game, moves);
}

static void correcting_the_title_or_the_author_loses_nothing(void **state) {
    (void)state;
    const char *game = new_game();
    Simulator *simulator = play(game, "r");
    edit("game.txt", "title Isle", "title Aisle");
    assert_offer_keeps_place(simulator, game, "r");
    walk_and_rest(simulator, "r");
    edit("game.txt", "title Aisle", "title Aisle\nauthor Ann");
    assert_offer_keeps_place(simulator, game, "rr");

    // The first title still has a save, but an older one.
    assert_offer_keeps_place(simulator, new_game(), "rr");
    machine_close(simulator);
}

static void editing_an_untitled_game_loses_nothing(void **state) {
    (void)state;
    const char *game = new_untitled_game();
    Simulator *simulator = play(game, "ru");
    machine_cycle_power(simulator);
    await_place(simulator, game, "ru");
    add_town("hut.tmx", "Birch");
    assert_offer_keeps_place(simulator, game, "ru");
    machine_close(simulator);
}

static void adding_or_renaming_objects_loses_nothing(void **state) {
    (void)state;
    const char *game = new_game();
    Simulator *simulator = play(game, "ru");
    edit("game.txt", "Crate\nred", "Apple\ngreen\n\nBox\nred");
    edit("game.txt", "Player, Crate", "Apple\nPlayer, Box");
    edit("west.tmx", "'crate'", "'box'");
    install(simulator, game);
    await_place(simulator, game, "ru");
    machine_close(simulator);
}

// Birch takes the number that Yarrow had. After Birch a flight would go to Yarrow, not to Aspen.
static void adding_a_town_keeps_the_last_town(void **state) {
    (void)state;
    const char *game = new_game();
    Simulator *simulator = play(game, TO_SOUTH);
    add_town("hut.tmx", "Birch");
    install(simulator, game);
    await_place(simulator, game, TO_SOUTH);
    tap_moves(simulator, "f");
    assert_place(simulator, game, TO_SOUTH "f");
    machine_close(simulator);
}

// The hero has flown to Aspen, and stands one cell to the right of its landing.
static void a_blocked_cell_is_told_and_the_map_is_kept(void **state) {
    (void)state;
    const char *game = new_game();
    Simulator *simulator = play(game, "fr");
    edit("east.tmx", "<objectgroup>", "<objectgroup><object type='crate' x='65' y='113'/>");
    install(simulator, game);
    answer(simulator, BLOCKED, ACCEPT);
    assert_place(simulator, game, "f");

    // Until he moves, a version that mends the mistake gives him his place back.
    install(simulator, new_game());
    await_place(simulator, game, "fr");
    machine_close(simulator);
}

// The hero goes south from Yarrow, which has a landing apart from the start.
static void assert_missing_map_is_told(const char *game, bool is_offered) {
    edit("west.tmx", "<objectgroup>", "<objectgroup><object type='landing' x='129' y='33'/>");
    Simulator *simulator = play(game, TO_SOUTH);
    remove_south();
    install(simulator, game);
    if (is_offered) {
        answer(simulator, OFFER, ACCEPT);
    }
    answer(simulator, MAP_GONE, ACCEPT);
    assert_place(simulator, game, "frlf");
    walk_and_rest(simulator, "l");
    machine_cycle_power(simulator);
    await_place(simulator, game, "frlfl");
    machine_close(simulator);
}

static void a_missing_map_is_told_and_the_town_is_kept(void **state) {
    (void)state;
    assert_missing_map_is_told(new_game(), false);
    assert_missing_map_is_told(new_untitled_game(), true);
}

static void an_untitled_game_tells_of_a_missing_map_even_with_no_town(void **state) {
    (void)state;
    const char *game = new_untitled_game();
    edit("west.tmx", "<property name='town' value='Yarrow'/>", "");
    Simulator *simulator = play(game, TO_SOUTH);
    remove_south();
    install(simulator, game);
    answer(simulator, OFFER, ACCEPT);
    answer(simulator, MAP_GONE, ACCEPT);
    assert_place(simulator, game, "");
    machine_close(simulator);
}

static const char *copy_hamlet(void) {
    static const char *const names[] = {"arduino.txt", "hamlet.world", "west.tmx", "east.tmx",
                                        "tiles.png"};
    for (size_t i = 0; i < COUNT(names); i++) {
        size_t size = 0;
        const char *bytes = read_file(TEXT(HAMLET "%s", names[i]), &size);
        scratch_bytes(names[i], bytes, size);
    }
    return scratch_path("arduino.txt");
}

static Simulator *open_with_released_save(const char *game) {
    Simulator *simulator = machine_open(machine_build(game, "built"));
    memcpy(simulator->master.eeprom.bytes, read_file(HAMLET "arduino.eeprom", NULL),
           ARDUINO_EEPROM_BYTES);
    return simulator;
}

static void a_released_save_outlives_a_new_title(void **state) {
    (void)state;
    const char *game = copy_hamlet();
    edit("arduino.txt", "on foot", "by foot");
    Simulator *simulator = open_with_released_save(game);
    assert_offer_keeps_place(simulator, game, HAMLET_MOVES);
    tap_moves(simulator, "f");
    assert_place(simulator, game, HAMLET_MOVES "f");
    machine_close(simulator);
}

// The two games have a map called east, where the released save is.
static void a_different_game_starts_anew_and_each_keeps_its_save(void **state) {
    (void)state;
    const char *game = sample_world_save((SampleWorld){.tile_count = 6, .opening = "message Dawn"});
    Simulator *simulator = open_with_released_save(game);
    await_heading(simulator, OFFER);
    tap_moves(simulator, "lurd");
    answer(simulator, OFFER, DECLINE);
    assert_false(screen_is(simulator, shot_of(game, ""))); // the opening is shown
    tap_moves(simulator, "x");
    assert_place(simulator, game, "");
    walk_and_rest(simulator, TO_SOUTH);

    // Hamlet has no map called south, so it asks nothing.
    install(simulator, HAMLET "arduino.txt");
    await_place(simulator, HAMLET "arduino.txt", HAMLET_MOVES);
    install(simulator, game);
    answer(simulator, OFFER, DECLINE);
    assert_place(simulator, game, TO_SOUTH);
    machine_close(simulator);
}

static void another_world_with_the_same_title_is_a_different_game(void **state) {
    (void)state;
    const char *game = new_game();
    Simulator *simulator = play(game, "ru");
    scratch_file("reef.world", read_file(scratch_path("isle.world"), NULL));
    edit("game.txt", "isle.world", "reef.world");
    install(simulator, game);
    answer(simulator, OFFER, DECLINE);
    assert_place(simulator, game, "");
    install(simulator, new_game());
    await_place(simulator, game, "ru");
    machine_close(simulator);
}

static void a_game_with_other_maps_is_offered_nothing(void **state) {
    (void)state;
    const char *game = copy_hamlet();
    edit("arduino.txt", "on foot", "again");
    edit("arduino.txt", "hamlet.world", "meadow.tmx");
    scratch_file("meadow.tmx", read_file(HAMLET "west.tmx", NULL));
    Simulator *simulator = open_with_released_save(game);
    await_place(simulator, game, "");
    machine_close(simulator);
}

static void taking_the_card_out_does_not_answer_the_offer(void **state) {
    (void)state;
    const char *game = copy_hamlet();
    edit("arduino.txt", "on foot", "by foot");
    Simulator *simulator = open_with_released_save(game);
    await_heading(simulator, OFFER);
    simulator_plug_card(simulator, false);
    await_heading(simulator, "NO CARD");
    assert_int_equal(simulator->master.eeprom.writes, 0);
    simulator_plug_card(simulator, true);
    answer(simulator, OFFER, ACCEPT);
    assert_place(simulator, game, HAMLET_MOVES);
    machine_close(simulator);
}

// Another game has filled the rest of the ring, so this game's only save is the oldest.
static void the_save_in_use_is_not_the_next_to_be_overwritten(void **state) {
    (void)state;
    enum {
        SLOT_BYTES = 36,
        OTHER_SLOTS = 27,
    };
    Simulator *simulator = play(new_game(), "r");
    const Eeprom *eeprom = &simulator->master.eeprom;
    uint8_t first_slot[SLOT_BYTES];
    memcpy(first_slot, eeprom->bytes, sizeof first_slot);
    install(simulator, sample_world_save((SampleWorld){.tile_count = 6, .title = "Other"}));
    answer(simulator, OFFER, DECLINE);
    for (uint32_t i = 0; i < OTHER_SLOTS; i++) {
        walk_and_rest(simulator, i % 2 ? "r" : "l");
    }
    const char *game = new_game();
    install(simulator, game);
    answer(simulator, OFFER, DECLINE);
    walk_and_rest(simulator, "u");
    assert_memory_equal(eeprom->bytes, first_slot, sizeof first_slot);
    machine_cycle_power(simulator);
    await_place(simulator, game, "ru");
    machine_close(simulator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(correcting_the_title_or_the_author_loses_nothing),
        cmocka_unit_test(editing_an_untitled_game_loses_nothing),
        cmocka_unit_test(adding_or_renaming_objects_loses_nothing),
        cmocka_unit_test(adding_a_town_keeps_the_last_town),
        cmocka_unit_test(a_blocked_cell_is_told_and_the_map_is_kept),
        cmocka_unit_test(a_missing_map_is_told_and_the_town_is_kept),
        cmocka_unit_test(an_untitled_game_tells_of_a_missing_map_even_with_no_town),
        cmocka_unit_test(a_released_save_outlives_a_new_title),
        cmocka_unit_test(a_different_game_starts_anew_and_each_keeps_its_save),
        cmocka_unit_test(another_world_with_the_same_title_is_a_different_game),
        cmocka_unit_test(a_game_with_other_maps_is_offered_nothing),
        cmocka_unit_test(taking_the_card_out_does_not_answer_the_offer),
        cmocka_unit_test(the_save_in_use_is_not_the_next_to_be_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
