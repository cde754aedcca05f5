// Which cells are chosen as the icons on a title page.
#include "tests/play/host_game.h"

static const char OBJECTS[] = "Rug R\nred yellow\n01010\n10101\n01010\n10101\n01010\n\n"
                              "Barrel B\nblue white\n00000\n11111\n00000\n11111\n00000\n\n"
                              "Fence F\ntransparent\n\n"
                              "Player P\ngreen pink\n01110\n01110\n01110\n01110\n01110\n";

// Returns the name of each icon's top object, followed by a space.
static const char *title_icons_of(const char *level) {
    const char *source =
        arena_format(test_arena(),
                     "title Test\n\nOBJECTS\n\nBackground .\nblack\n\n%s\nLEGEND\n\n"
                     "# = Rug and Fence\n\nSOUNDS\n\nCOLLISIONLAYERS\n\nBackground\nRug\n"
                     "Player Barrel Fence\n\nRULES\n\nWINCONDITIONS\n\nLEVELS\n\n%s\n",
                     OBJECTS, level);
    const CompiledGame *compiled = compile_game_source(source, (PackOptions){0});
    const PackList title_icons = pack_text(compiled->pack)->title_icons;
    const PackList *cells = pack_at(compiled->pack, title_icons.at);
    const char *names = "";
    for (uint32_t i = 0; i < title_icons.count; i++) {
        const uint16_t *objects = pack_at(compiled->pack, cells[i].at);
        names = arena_format(test_arena(), "%s%s ", names,
                             compiled->game->objects[objects[cells[i].count - 1]].name);
    }
    return names;
}

static void the_player_comes_first_then_pieces_then_scenery(void **state) {
    (void)state;
    assert_string_equal(title_icons_of("R.BP"), "player barrel rug ");
    assert_string_equal(title_icons_of("PBBR"), "player barrel rug ");
}

static void an_unseen_wall_does_not_make_scenery_a_piece(void **state) {
    (void)state;
    assert_string_equal(title_icons_of("#BP"), "player barrel fence ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_comes_first_then_pieces_then_scenery),
        cmocka_unit_test(an_unseen_wall_does_not_make_scenery_a_piece),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
