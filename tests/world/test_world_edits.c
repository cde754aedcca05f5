// What a save in a world comes to after each kind of edit.
#include <string.h>

#include "tests/play/edited_game.h"
#include "tests/world/world_game.h"

// The hero takes a gem and a key in the west map, and pushes a crate in the east one.
#define WEST ".gk. ..#g"
#define EAST ".*..# .#... g..#."
#define WALK "xrrrrr..."
#define WEST_AS_LEFT "...b ...g"
#define EAST_AS_LEFT ".bc.. ..... g...."

typedef struct {
    Replacements replacements; // in the game's text
    SaveOutcome outcome;
    WorldMapSpec west; // these have defaults for their names and rows
    WorldMapSpec east;
    WorldMapSpec other;
    const char *east_board;
    const char *west_board;
} Edit;

static const char *either(const char *text, const char *otherwise) {
    return text ? text : otherwise;
}

static HostGame *start_edited(const Edit *edit, SaveMemory *save_memory) {
    WorldMapSpec maps[] = {edit->west, edit->east, edit->other};
    maps[0].name = either(maps[0].name, "west");
    maps[0].rows = either(maps[0].rows, WEST);
    maps[0].objects = point_object_xml("start", 0, 0, NULL, NULL);
    maps[1].name = either(maps[1].name, "east");
    maps[1].rows = either(maps[1].rows, EAST);
    maps[1].x = 4;
    scratch_file("renamed.world", read_file(save_world_maps(maps, maps[2].name ? 3 : 2), NULL));
    const char *path = save_world_game((WorldGameSpec){
        .prelude = "author Your name",
        .rules = "[ > Player | Crate ] -> [ > Player | > Crate ]\nlate [ Hero Key ] -> [ Bearer ]\n"
                 "late [ Player Gem ] -> [ Player ]"});
    scratch_file("game.txt", apply_replacements(read_file(path, NULL), edit->replacements));
    return host_start(compile_game_file(path, 0), save_memory);
}

static const SaveMemory *save_after(const Edit *edit, const char *buttons) {
    SaveMemory *save_memory = ARENA_NEW(test_arena(), SaveMemory, 1);
    tap(start_edited(edit, save_memory), buttons);
    return save_memory;
}

static const char *describe(size_t row, SaveOutcome outcome, const char *east, const char *west) {
    return TEXT("row %zu: %d, %s, %s", row, outcome, east, west);
}

static void check_edits(const Edit *before, const Edit *edits, size_t count) {
    const SaveMemory *saved = save_after(before, WALK);
    for (size_t row = 0; row < count; row++) {
        const Edit *edit = &edits[row];
        SaveMemory save_memory = *saved;
        HostGame *host = start_edited(edit, &save_memory);
        const SaveOutcome outcome = open_save(host);
        assert_int_not_equal(outcome, SAVE_IGNORED);
        const char *east = board_letters(host);
        for (uint32_t step = 0; step < 5 && game_hero_place(&host->play.game).map != 0; step++) {
            tap(host, "l.");
        }
        assert_string_equal(describe(row, outcome, east, board_letters(host)),
                            describe(row, edit->outcome, either(edit->east_board, EAST_AS_LEFT),
                                     either(edit->west_board, WEST_AS_LEFT)));
    }
}

#define ADD_FLOWER                                                                                 \
    {"OBJECTS\n", "OBJECTS\n\nFlower\npink\n"}, {                                                  \
        "Gem, Key", "Flower, Gem, Key"                                                             \
    }
#define RENAME_WORLD                                                                               \
    { "land.world", "renamed.world" }

static void the_games_text_may_change(void **state) {
    (void)state;
    static const Edit edits[] = {
        {.replacements = {{"title Land", "title Lands"}}},
        {.replacements = {{"Your name", "Ada"}}},
        {.replacements = {ADD_FLOWER}},
        {.replacements = {ADD_FLOWER, {"RULES\n", "RULES\n[ Flower ] -> [ ]\n"}}},
        {.replacements = {ADD_FLOWER, {"Your name", "Ada"}}},
        {.replacements = {{"Bearer", "Bringer"}}},
        {.replacements = {{"Bearer", "Bringer"}, {"white", "blue"}, {"Hero", "Heir"}}},
        {.replacements = {{"Gem, Key", "Key\nGem"},
                          {"Hero, Bearer, Crate", "Crate, Hero, Bearer"}}},
        {.replacements = {{"LEGEND\n", "LEGEND\nGem = Gold\n"}, {"\nGem\n", "\nGold\n"}}},
        {.replacements = {RENAME_WORLD}},
        {.replacements = {RENAME_WORLD}, .west.rows = ".gk. #..g"},
        {.replacements = {{"\nworld", "P.\n\nworld"}}},
        {{{"Your name", "Ada"}}, SAVE_OFFERED, .west.rows = ".gk. #..g"},
        {{{"late [ Player Gem ] -> [ Player ]", ""}},
         SAVE_KEPT_WITH_NOTICE,
         .west_board = ".g.b ...g"},
    };
    check_edits(&(Edit){0}, edits, COUNT(edits));
}

static void an_untitled_world_may_change(void **state) {
    (void)state;
    static const Edit edits[] = {
        {.outcome = SAVE_KEPT},
        {.replacements = {{"title Land", ""}, ADD_FLOWER}, .west.rows = ".gk. #..g"},
        {.replacements = {{"title Land", ""}, RENAME_WORLD}},
    };
    check_edits(&(Edit){.replacements = {{"title Land", ""}}}, edits, COUNT(edits));
}

static void the_maps_may_change(void **state) {
    (void)state;
    static const Edit edits[] = {
        {.east.rows = ",*;.. #..g* ...#.", .east_board = ".bc.. ...gc ....."},
        {.west.rows = ".gk. g*..", .west_board = "...b gc.."},
        {.east.rows = ".*..#. .#.... g..#..", .east_board = ".bc... ...... g....."},
        {.east.rows = "..*..# ..#... .g..#.", .east_board = "..bc.. ...... .g...."},
        {.east.rows = EAST " .....", .east_board = EAST_AS_LEFT " ....."},
        {.east = {.y = -1, .rows = "..... " EAST}, .east_board = "..... " EAST_AS_LEFT},
        {.east.rows = ".*. .#.", .east_board = ".bc ..."},
        {.west.name = "dusk"},
        {.east.name = "dawn"},
        {.east = {"dawn", .rows = ".*..# .#..# g..#."}},
        {.west.name = "dusk", .east.name = "dawn"},
        {.other = {"north", 9, 9, .rows = "g."}},
        // Cells that play has changed are edited.
        {.outcome = SAVE_KEPT_WITH_NOTICE, .west.rows = "..k. ..#g"},
        {.outcome = SAVE_KEPT_WITH_NOTICE,
         .east.rows = ".*#.# .#... g..#.",
         .east_board = ".b... ..c.. g...."},
    };
    check_edits(&(Edit){0}, edits, COUNT(edits));
}

static void a_hero_who_has_changed_nothing_stays_put_in_a_map_that_grows(void **state) {
    (void)state;
    const Edit before = {.east.rows = "....# .#... ...#."};
    SaveMemory save_memory = *save_after(&before, WALK);
    HostGame *host = start_edited(&(Edit){.east.rows = "......#. ...#.... .....#.."}, &save_memory);
    assert_int_equal(open_save(host), SAVE_KEPT);
    assert_string_equal(place_on(host), "east.tmx 3,0");
}

static void a_map_that_is_removed_costs_only_what_was_in_it(void **state) {
    (void)state;
    const Edit with_third = {.other = {"north", 9, 9, .rows = "g."}};
    check_edits(&with_third, &(Edit){0}, 1);
    SaveMemory save_memory = *save_after(&with_third, WALK);
    HostGame *host = start_edited(&(Edit){.east = {"north", .rows = "g."}}, &save_memory);
    assert_int_equal(open_save(host), SAVE_KEPT_WITH_NOTICE);
    assert_string_equal(board_letters(host), "b... ...g");
}

static const char *place_after_flight(Edit edit, const char *west, const char *east,
                                      SaveMemory save_memory) {
    edit.west.properties = west ? text_property("town", west) : NULL;
    edit.east.properties = text_property("town", east);
    HostGame *host = start_edited(&edit, &save_memory);
    assert_int_equal(open_save(host), SAVE_KEPT);
    assert_string_equal(board_letters(host), EAST_AS_LEFT);
    tap(host, "f.");
    return TEXT("%.4s", place_on(host));
}

static void towns_may_change(void **state) {
    (void)state;
    const Edit before = {.west.properties = text_property("town", "Alder"),
                         .east.properties = text_property("town", "Birch")};
    const SaveMemory *saved = save_after(&before, WALK);
    const char *unedited = place_after_flight((Edit){0}, "Alder", "Birch", *saved);
    assert_string_equal(place_after_flight((Edit){0}, "Yew", "Birch", *saved), unedited);
    assert_string_equal(place_after_flight((Edit){0}, NULL, "Birch", *saved), "east");
    const Edit added = {
        .other = {"north", 9, 9, ".", .properties = text_property("town", "Aspen")}};
    assert_string_equal(place_after_flight(added, "Alder", "Birch", *saved), unedited);
}

static void another_games_world_of_the_same_name_is_only_offered(void **state) {
    (void)state;
    SaveMemory save_memory = *save_after(&(Edit){0}, WALK);
    const Edit other = {{{"title Land", "title Sea"}}, .west.rows = "..g. ....", .east.rows = "k"};
    const HostGame *host = start_edited(&other, &save_memory);
    assert_true(!page_has(host, LABEL_CONTINUE) && page_has(host, LABEL_OTHER_SAVE));
}

static void untouched_cells_and_names_may_change_at_random(void **state) {
    (void)state;
    static const char TILES[] = ".,#*gk";
    static const char LETTERS[] = "...cgk";
    const SaveMemory *saved = save_after(&(Edit){0}, WALK);
    for (uint32_t trial = 0; trial < 40; trial++) {
        uint32_t seed = trial;
        char *rows = TEXT("%s", EAST);
        char *expected = TEXT("%s", EAST_AS_LEFT);
        for (size_t cell = strlen(".*."); rows[cell]; cell++) {
            const uint32_t kind = random_below(&seed, 2 * sizeof TILES);
            if (rows[cell] != ' ' && kind < sizeof TILES - 1) {
                rows[cell] = TILES[kind];
                expected[cell] = LETTERS[kind];
            }
        }
        const Edit edit = {{{"Bearer", random_below(&seed, 2) ? "Bringer" : "Bearer"},
                            {"Hero", random_below(&seed, 2) ? "Heir" : "Hero"}},
                           .west.name = random_below(&seed, 2) ? "dusk" : NULL,
                           .east.rows = rows};
        SaveMemory save_memory = *saved;
        HostGame *host = start_edited(&edit, &save_memory);
        assert_int_equal(open_save(host), SAVE_KEPT);
        assert_string_equal(board_letters(host), expected);
        tap(host, "l.l.");
        assert_string_equal(board_letters(host), WEST_AS_LEFT);
    }
}

// The edits are of any cells at all, so the notice may or may not come.
static void no_edit_makes_an_impossible_board(void **state) {
    (void)state;
    static const char TILES[] = "....#*gk";
    const SaveMemory *saved = save_after(&(Edit){0}, WALK);
    for (uint32_t trial = 0; trial < 60; trial++) {
        uint32_t seed = trial;
        char *rows = TEXT("%s", trial % 2 ? EAST : "..*..# ..#... .g..#.");
        for (char *cell = rows + 1; *cell; cell++) {
            if (*cell != ' ' && random_below(&seed, 3) == 0) {
                *cell = TILES[random_below(&seed, sizeof TILES - 1)];
            }
        }
        SaveMemory save_memory = *saved;
        HostGame *host = start_edited(&(Edit){.east.rows = rows}, &save_memory);
        assert_in_range(open_save(host), SAVE_KEPT, SAVE_KEPT_WITH_NOTICE);
        assert_non_null(strchr(board_letters(host), 'b'));
        tap(host, "s.");
        assert_non_null(strchr(board_letters(host), 'b'));
    }
}

static void the_level_list_asks_before_it_replaces_a_world(void **state) {
    (void)state;
    const Edit listed = {.replacements = {{"title Land", "title Land\nlevel_select"},
                                          {"land.world", "land.world\n\nP.."}}};
    static const char *const ways_to_list[] = {"dx", "xmuux"}; // by the title, and the pause menu
    const SaveMemory *saved = save_after(&listed, WALK);
    for (size_t i = 0; i < COUNT(ways_to_list); i++) {
        SaveMemory save_memory = *saved;
        HostGame *host = start_edited(&listed, &save_memory);
        tap(host, ways_to_list[i]);
        for (const char *back = "xz"; *back; back++) {
            assert_int_equal(host->play.scene, SCENE_LEVEL_LIST);
            tap(host, "dx");
            assert_int_equal(host->play.scene, SCENE_ASK_NEW_GAME);
            tap(host, (char[]){*back, '\0'});
        }
        assert_memory_equal(save_memory.bytes, saved->bytes, SAVE_MEMORY_SIZE);
        tap(host, "dxdx");
        assert_int_equal(level_shown(host), 2);
        // New game is still a new game, and not the section that was last chosen.
        tap(host, "muxuxdx");
        assert_int_equal(level_shown(host), 1);
    }
}

static void
a_hero_who_has_changed_nothing_stays_beside_an_object_in_a_map_that_shrinks(void **state) {
    (void)state;
    static const struct {
        const char *rows;
        SaveOutcome outcome;
        const char *place;
    } crops[] = {
        {".*....................", SAVE_KEPT, "east.tmx 0,0"},
        {"...*..................", SAVE_KEPT, "east.tmx 2,0"},
        {"......................", SAVE_KEPT_WITH_NOTICE, "east.tmx 2,0"},
    };
    const SaveMemory *saved =
        save_after(&(Edit){.east.rows = "...*...................."}, "xrrrrrr...");
    for (size_t i = 0; i < COUNT(crops); i++) {
        SaveMemory save_memory = *saved;
        HostGame *host = start_edited(&(Edit){.east.rows = crops[i].rows}, &save_memory);
        assert_int_equal(open_save(host), crops[i].outcome);
        assert_string_equal(place_on(host), crops[i].place);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_games_text_may_change),
        cmocka_unit_test(an_untitled_world_may_change),
        cmocka_unit_test(the_maps_may_change),
        cmocka_unit_test(a_hero_who_has_changed_nothing_stays_put_in_a_map_that_grows),
        cmocka_unit_test(a_map_that_is_removed_costs_only_what_was_in_it),
        cmocka_unit_test(towns_may_change),
        cmocka_unit_test(another_games_world_of_the_same_name_is_only_offered),
        cmocka_unit_test(untouched_cells_and_names_may_change_at_random),
        cmocka_unit_test(no_edit_makes_an_impossible_board),
        cmocka_unit_test(
            a_hero_who_has_changed_nothing_stays_beside_an_object_in_a_map_that_shrinks),
        cmocka_unit_test(the_level_list_asks_before_it_replaces_a_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
