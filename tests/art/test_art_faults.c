// Each fault in a game's art gets exactly one diagnostic, at the place marked with '`'.
#include <string.h>

#include "tests/art/art_game.h"

#define TWO "sprite_size 2"
#define MODES "art_mode A\nsprite_size 2\nart_mode B\nsprite_size 3"
#define DOT RED "\n0.\n..\n"

typedef struct {
    ArtGameSpec spec;
    const char *words; // that the message or the fix has
} ErrorCase;

static const ErrorCase ERRORS[] = {
    {{.prelude = "sprite_size `33"}, "from 1 to 32"},
    {{.prelude = "sprite_size `7x4"}, "square"},
    {{.prelude = "sprite_size `big"}, "not a sprite size"},
    {{.prelude = "smoothscreen `wide"}, "size of the view"},
    {{.prelude = "smoothscreen 8x8 `9x1"}, "fits in the view"},
    {{.prelude = "smoothscreen flick 8x8 8x8 `2"}, "a speed"},
    {{.prelude = "tween_length `100"}, "in seconds"},
    {{.prelude = "animate_interval `0"}, "some time"},
    {{.prelude = MODES "\n`art_mode C"}, "more than 2"},
    {{.prelude = "art_mode A\n`art_mode"}, "needs a short name"},
    {{.prelude = TWO, .player = RED "\n00`0\n00"}, "too wide"},
    {{.prelude = TWO, .player = RED "\n00\n00`0"}, "too wide"},
    {{.prelude = TWO, .player = DOT "`00"}, "too many rows"},
    {{.prelude = TWO, .player = RED "\n0`x\n00"}, "2 rows of 2"},
    {{.prelude = TWO, .player = "`00\n00"}, "before its pixels"},
    {{.prelude = TWO, .player = DOT "`frame:"}, "no picture follows"},
    {{.prelude = TWO, .player = DOT "`facing:up\nfacing:down\n00\n00"}, "no picture follows"},
    {{.prelude = TWO, .player = DOT "facing:`rigth\n00\n00"}, "did you mean 'right'?"},
    {{.prelude = TWO, .player = DOT "`facng:up\n00\n00"}, "did you mean 'facing:'?"},
    {{.prelude = TWO, .player = DOT "facing:up copy:P\n`facing:up copy:P"}, "already has"},
    {{.prelude = TWO, .player = DOT "`flip:"}, "needs a direction"},
    {{.prelude = TWO, .player = DOT "shift:up:`far"}, "number of pixels"},
    {{.prelude = TWO, .player = DOT "flip:up `translate:up:1"}, "PuzzleScript Next"},
    {{.prelude = TWO, .player = DOT "`copy:Wall"}, "already has its pixels"},
    {{.prelude = TWO, .player = "copy:Wall\n`00"}, "already has its pixels"},
    {{.prelude = TWO, .player = DOT "`art:2\n000\n000\n000"}, "art_mode"},
    {{.prelude = MODES, .player = DOT "art:2\n000`0\n000\n000"}, "3 by 3 in art mode 2"},
    {{.player = "copy:`Crat"}, "did you mean 'Crate'?"},
    {{.player = "copy:`Player"}, "back to itself"},
    {{.player = "copy:Crate", .crate = "copy:`Player"}, "back to itself"},
    {{.prelude = TWO, .player = RED "\ncopy:`Crate", .crate = "red blue\n01\n00"}, "has only 1"},
};

static const ErrorCase WARNINGS[] = {
    {{.prelude = "art_mode `Alone"}, "no second art mode"},
    {{.prelude = "zoomscreen 4x4\nsmoothscreen `4x4"}, "is ignored"},
    {{.prelude = TWO, .player = RED "\n00\n`0"}, "short row"},
    {{.prelude = TWO, .objects = "`Gem\nred\n00", .movers = "Gem"}, "too few rows"},
    {{.prelude = MODES, .objects = "`Gem\n" DOT, .movers = "Gem"}, "no art for mode 2"},
    {{.prelude = TWO, .objects = "`Gem\n" DOT "walking:\n00\n00", .movers = "Gem"}, "tween_length"},
    {{.player = "red red red red red red red red red red `red"}, "only 10 colours"},
    {{.objects = "Gem `copy:Wall\nred", .movers = "Gem"}, "only a name"},
    {{.objects = "`Gem\nflip:up\nframe: copy:Wall", .movers = "Gem"}, "no picture to change"},
};

static void assert_fault(const ErrorCase *fault, const char *severity) {
    const char *marked = art_game_source(fault->spec);
    const char *mark = strchr(marked, '`');
    json_int_t line = 1;
    json_int_t column = 1;
    for (const char *at = marked; at < mark; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + 1;
    }
    const char *game = scratch_file(
        "game.txt", arena_format(test_arena(), "%.*s%s", (int)(mark - marked), marked, mark + 1));
    const CommandResult result = TESELA("check", game, "--json");
    const json_t *all = json_object_get(result.json, "diagnostics");
    const json_t *first = json_array_get(all, 0);
    if (json_array_size(all) != 1 || !strstr(result.out, fault->words) ||
        strcmp(json_string_value(json_object_get(first, "severity")), severity) != 0 ||
        json_integer_value(json_object_get(first, "line")) != line ||
        json_integer_value(json_object_get(first, "column")) != column) {
        fail_msg("expected one %s with \"%s\" at %lld:%lld, and got %s", severity, fault->words,
                 line, column, result.out);
    }
}

static void errors_are_placed_and_explained(void **state) {
    (void)state;
    for (uint32_t i = 0; i < COUNT(ERRORS); i++) {
        assert_fault(&ERRORS[i], "error");
    }
}

static void doubtful_art_gets_warnings(void **state) {
    (void)state;
    for (uint32_t i = 0; i < COUNT(WARNINGS); i++) {
        assert_fault(&WARNINGS[i], "warning");
    }
}

static void frames_cannot_double_without_end(void **state) {
    (void)state;
    const char *player = DOT;
    for (uint32_t i = 0; i < 40; i++) {
        player = arena_format(test_arena(), "%sframe: copy:Player\n", player);
    }
    const CommandResult result =
        TESELA("check", write_art_game((ArtGameSpec){.prelude = TWO, .player = player}));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "more than 256 frames");
}

static const char *random_lines(uint32_t *seed) {
    static const char *const LINES[] = {
        "red blue", "01\n1.",       "010\n1.1\n...", "0",          "",
        "frame:",   "facing:left",  "walking:",      "walking:up", "art:1",
        "art:2",    "copy:Player",  "copy:Crate",    "copy:Wall",  "rot:up:left",
        "flip:up",  "shift:left:7", "// so",         "Gem copy:P", "copy:Gem",
    };
    const char *text = "red blue";
    for (uint32_t count = random_below(seed, 6); count > 0; count--) {
        text = arena_format(test_arena(), "%s\n%s", text, LINES[random_below(seed, COUNT(LINES))]);
    }
    return text;
}

static void any_jumble_of_lines_is_refused_or_can_be_played(void **state) {
    (void)state;
    uint32_t seed = 5;
    uint32_t played = 0;
    for (uint32_t i = 0; i < 2000; i++) {
        const ArtGameSpec spec = {.prelude = MODES "\ntween_length 0.1",
                                  .player = random_lines(&seed),
                                  .crate = random_lines(&seed),
                                  .level = "PC."};
        const char *source = art_game_source(spec);
        Arena arena = {0};
        Diagnostics diagnostics = {.arena = &arena};
        const bool is_sound =
            lang_compile(source, strlen(source), files_always_failing("none"), &diagnostics);
        assert_int_equal(is_sound, diagnostics.error_count == 0);
        arena_free(&arena);
        if (is_sound) {
            HostGame *host = start_art_game(spec);
            tap(host, "r");
            picture(host);
            assert_true(board_has(host, "crate", 2, 0));
            played++;
        }
    }
    assert_true(played > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_are_placed_and_explained),
        cmocka_unit_test(doubtful_art_gets_warnings),
        cmocka_unit_test(frames_cannot_double_without_end),
        cmocka_unit_test(any_jumble_of_lines_is_refused_or_can_be_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
