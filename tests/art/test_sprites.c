// Typed sprites of any size, copies and their transforms, and comments, as `shot` shows them.
#include <string.h>

#include "tests/art/art_game.h"

#define HOOK RED " " GREEN "\n001\n0..\n..."

static void every_size_is_drawn_over_its_floor(void **state) {
    (void)state;
    uint32_t seed = 1;
    for (uint32_t size = 1; size <= MAX_SPRITE_SIZE; size++) {
        char *rows = ARENA_NEW(test_arena(), char, (size + 1) * size + 1);
        char *expected = ARENA_NEW(test_arena(), char, (size + 1) * size + 1);
        for (uint32_t i = 0; i < (size + 1) * size; i++) {
            const uint32_t pick = i % (size + 1) == size ? 3 : random_below(&seed, 3);
            rows[i] = "01.\n"[pick];
            expected[i] = "rgb/"[pick];
        }
        const ArtGameSpec spec = {
            .prelude = arena_format(test_arena(), "sprite_size %u", size),
            .background = BLUE,
            .player = arena_format(test_arena(), RED " " GREEN "\n%s", rows),
        };
        assert_string_equal(shot_letters(spec, "", size, size), expected);
    }
}

static void letters_number_the_colours_after_the_tenth(void **state) {
    (void)state;
#define TWELVE RED " #111 #222 #333 #444 #555 #666 #777 #888 #999 " GREEN " " BLUE "\n"
    const ArtGameSpec small = {.prelude = "sprite_size 2", .player = TWELVE "aB\n0b"};
    assert_string_equal(shot_letters(small, "", 2, 2), "gb/rb/");
    const ArtGameSpec plain = {.player = TWELVE "ababa\n0...a\nb...b\n0....\nbbbba"};
    assert_string_equal(shot_letters(plain, "", 5, 5), "gbgbg/r...g/b...b/r..../bbbbg/");
}

static void a_small_sprite_stands_at_the_bottom_left(void **state) {
    (void)state;
    const ArtGameSpec spec = {.prelude = "sprite_size 3", .player = RED "\n00\n.0"};
    assert_string_equal(shot_letters(spec, "", 3, 3), ".../rr./.r./");
}

static void copies_are_transformed_in_order(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"copy:Crate", "rrg/r../.../"},
        {"copy:crate flip:right", "grr/..r/.../"},
        {"copy:Crate\nflip:left", "grr/..r/.../"},
        {"copy:Crate flip:down", ".../r../rrg/"},
        {"copy:C rot:up:right", ".rr/..r/..g/"},
        {"copy:Crate rot:right", ".rr/..r/..g/"},
        {"copy:Crate rot:right:up", "g../r../rr./"},
        {"copy:Crate rot:left:right", ".../..r/grr/"},
        {"copy:Crate shift:right", "grr/.r./.../"},
        {"copy:Crate shift:down:-1", "r../.../rrg/"},
        {"copy:Crate shift:left:4", "rgr/..r/.../"},
        {"copy:Crate flip:right rot:right", "..g/..r/.rr/"},
        {BLUE " " YELLOW "\ncopy:Crate", "bby/b../.../"},
        {HOOK "\nflip:down", ".../r../rrg/"},
    };
    for (uint32_t i = 0; i < COUNT(CASES); i++) {
        const ArtGameSpec spec = {.prelude = "sprite_size 3", .player = CASES[i][0], .crate = HOOK};
        assert_string_equal(shot_letters(spec, "", 3, 3), CASES[i][1]);
    }
}

static void an_object_with_no_plain_pose_can_copy_itself(void **state) {
    (void)state;
    const ArtGameSpec spec = {.prelude = "sprite_size 3",
                              .player = "facing:right\n" HOOK "\nfacing:up copy:P rot:right:up"};
    assert_string_equal(shot_letters(spec, "r", 3, 3), "rrg/r../.../");
    assert_string_equal(shot_letters(spec, "u", 3, 3), "g../r../rr./");
}

#define BAR GREEN "\n00000\n.....\n.....\n.....\n....."

static void copy_on_the_line_of_names_is_art_only_in_an_extended_game(void **state) {
    (void)state;
    ArtGameSpec spec = {
        .crate = BAR, .objects = "Gem G copy:Crate\n" BLUE, .movers = "Gem", .level = "G"};
    assert_string_equal(shot_letters(spec, "", 5, 5), "bbbbb/bbbbb/bbbbb/bbbbb/bbbbb/");
    spec.prelude = "sprite_size 5";
    assert_string_equal(shot_letters(spec, "", 5, 5), "bbbbb/...../...../...../...../");
}

static void art_words_need_no_option_where_puzzlescript_would_fail(void **state) {
    (void)state;
    const ArtGameSpec spec = {.player = BLUE "\ncopy:Crate\nflip:down", .crate = BAR};
    assert_string_equal(shot_letters(spec, "", 5, 5), "...../...../...../...../bbbbb/");
}

static void an_object_may_still_be_called_flip(void **state) {
    (void)state;
    const ArtGameSpec spec = {
        .objects = "flip:right\n" YELLOW, .legend = "F = Flip", .movers = "Flip", .level = "F"};
    assert_string_equal(shot_letters(spec, "", 5, 5), "yyyyy/yyyyy/yyyyy/yyyyy/yyyyy/");
}

static void slashes_start_comments_in_every_section(void **state) {
    (void)state;
    const ArtGameSpec spec = {
        .prelude = "// an open ( does no harm\nsprite_size 2 // small",
        .player = RED " // a colour\n0. // a row\n// between rows\n.0",
        .legend = "// nothing\nX = Wall // or Crate",
        .movers = "// Roof",
        .rules = "[ Wall ] -> [ Crate ]// so\n[ Crate ]->message and // so on",
        .level = "// before\nP. // beside\n// between\n.X",
    };
    assert_string_equal(shot_letters(spec, "r", 4, 4), "..r./...r/..gg/..gg/");
    const CommandResult result = TESELA("replay", write_art_game(spec), "--moves", "r", "--json");
    assert_string_equal(result.err, "");
    assert_contains(result.out, "and // so on");
}

static void slashes_keep_their_meaning_in_puzzlescript(void **state) {
    (void)state;
    const ArtGameSpec spec = {
        .prelude = "author A // B\nhomepage https://example.org",
        .legend = "/ = Wall\n// = Crate",
        .rules = "[ // ] -> [ Wall ]",
        .level = "//PC",
    };
    const HostGame *host = start_art_game(spec);
    assert_string_equal(host->compiled->game->prelude.author, "A // B");
    assert_string_equal(host->compiled->game->prelude.homepage, "example.org");
    const Bounds walls = bounds_of(shot_of(write_art_game(spec), "x", "1"), 'w');
    assert_int_equal(walls.left, 0);
    assert_int_equal(walls.right, SCREEN_WIDTH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_is_drawn_over_its_floor),
        cmocka_unit_test(letters_number_the_colours_after_the_tenth),
        cmocka_unit_test(a_small_sprite_stands_at_the_bottom_left),
        cmocka_unit_test(copies_are_transformed_in_order),
        cmocka_unit_test(an_object_with_no_plain_pose_can_copy_itself),
        cmocka_unit_test(copy_on_the_line_of_names_is_art_only_in_an_extended_game),
        cmocka_unit_test(art_words_need_no_option_where_puzzlescript_would_fail),
        cmocka_unit_test(an_object_may_still_be_called_flip),
        cmocka_unit_test(slashes_start_comments_in_every_section),
        cmocka_unit_test(slashes_keep_their_meaning_in_puzzlescript),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
