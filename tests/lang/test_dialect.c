// The dialect is a property of the whole source, wherever the line that decides it stands.
#include <string.h>

#include "tests/lang/source.h"

static const char *title_of(const char *prelude, const char *objects) {
    return compile_parts((SourceParts){prelude, objects, .layers = objects ? "Gem" : NULL})
        ->prelude.title;
}

static void slashes_are_text_in_plain_puzzlescript(void **state) {
    (void)state;
    assert_string_equal(title_of("title A // B", NULL), "A // B");
    assert_string_equal(title_of("zoomscreen 4x4\ntitle A // B\nnoundo", NULL), "A // B");
    assert_string_equal(title_of("title A // B\n(sprite_size 5\n// C)", NULL), "A // B");
}

static void an_extension_counts_above_or_below(void **state) {
    (void)state;
    static const char *const LINES[] = {"// a comment",     "sprite_size 5",
                                        "tween_length 0.1", "animate_interval 1",
                                        "smoothscreen 4x4", "art_mode One\nart_mode Two"};
    for (size_t i = 0; i < COUNT(LINES); i++) {
        assert_string_equal(title_of(replaced("@\ntitle A // B", "@", LINES[i]), NULL), "A");
        assert_string_equal(title_of(replaced("title A // B\n@", "@", LINES[i]), NULL), "A");
    }
    assert_string_equal(
        title_of("title A // B", "Gem\nred\nframe:\n00000\n00000\n00000\n00000\n00000"), "A");
}

static void parentheses_in_credits_do_not_hide_an_extension(void **state) {
    (void)state;
    assert_string_equal(title_of("title A // B\ncredits :-(\nsprite_size 5", NULL), "A");
}

static void art_words_that_puzzlescript_reads_as_names_stay_names(void **state) {
    (void)state;
    assert_string_equal(title_of("title A // B", "Gem copy:Wall\nred"), "A // B");
    assert_string_equal(title_of("title A // B", "(frame:)\nGem\nred"), "A // B");
    const SourceParts named_like_a_colour = {"title A // B", "Red flip:up\nred", .layers = "Red"};
    assert_string_equal(compile_parts(named_like_a_colour)->prelude.title, "A // B");
}

static void an_art_word_further_down_makes_an_earlier_copy_a_copy(void **state) {
    (void)state;
    const SourceParts parts = {.objects = "Gem copy:Wall\n\nOre\nred flip:up",
                               .layers = "Gem\nOre"};
    assert_string_equal(check_source(source_of(parts)).err, "");
    const Game *game = compile_parts(parts);
    const uint32_t gem = game->object_count - 2;
    assert_string_equal(game->objects[gem].name, "gem");
    assert_string_equal(game->objects[gem - 1].name, "wall");
    assert_ptr_equal(game_sprite(game, 0, gem), game_sprite(game, 0, gem - 1));
}

static void advice_on_slashes_asks_only_for_what_is_missing(void **state) {
    (void)state;
    static const struct {
        const char *prelude;
        const char *objects;
        bool lacks_space;
        bool lacks_first_line;
    } CASES[] = {
        {NULL, "Gem\nbrown // a gem", false, true},  {NULL, "Gem\nbrown\t// a gem", false, true},
        {NULL, "Gem // shiny\nbrown", false, true},  {NULL, "Gem\nbrown// a gem", true, true},
        {"// A", "Gem\nbrown// a gem", true, false},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        const SourceParts parts = {CASES[i].prelude, CASES[i].objects, .layers = "Gem"};
        const char *report = check_source(source_of(parts)).err;
        assert_non_null(strstr(report, "'//' does not start a comment here"));
        assert_int_equal(strstr(report, "put a space") != NULL, CASES[i].lacks_space);
        assert_int_equal(strstr(report, "first line") != NULL, CASES[i].lacks_first_line);
    }
    const SourceParts mended = {"// A", "Gem\nbrown // a gem", .layers = "Gem"};
    assert_string_equal(check_source(source_of(mended)).err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slashes_are_text_in_plain_puzzlescript),
        cmocka_unit_test(an_extension_counts_above_or_below),
        cmocka_unit_test(parentheses_in_credits_do_not_hide_an_extension),
        cmocka_unit_test(art_words_that_puzzlescript_reads_as_names_stay_names),
        cmocka_unit_test(an_art_word_further_down_makes_an_earlier_copy_a_copy),
        cmocka_unit_test(advice_on_slashes_asks_only_for_what_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
