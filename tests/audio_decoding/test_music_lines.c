// What `music` lines mean, and that they take nothing away from PuzzleScript.
#include <string.h>

#include "src/lang/compile.h"
#include "tests/audio_decoding/fixtures.h"

static File read_anything(void *context, const char *name, const File *named_in) {
    (void)context, (void)named_in;
    return (File){.path = name, .bytes = (const uint8_t *)""};
}

typedef struct {
    const Game *game;
    const char *said; // the first diagnostic, or ""
} Result;

static Result compile_with(Files files, const char *source) {
    Diagnostics diagnostics = {.arena = test_arena()};
    const Game *game = lang_compile(source, strlen(source), files, &diagnostics);
    return (Result){game, diagnostics.list.count ? diagnostics.list.items[0].message : ""};
}

static Result compile(const char *source) {
    return compile_with((Files){.read = read_anything}, source);
}

// A digit for the song of the title and then of each stage, or '-' for silence.
static void assert_music(const char *prelude, const char *levels, const char *expected) {
    const Result result = compile(make_game_source(prelude, "", levels));
    assert_string_equal(result.said, "");
    const Game *game = result.game;
    char audio[16] = "";
    for (uint32_t i = 0; i <= game->stage_count; i++) {
        const uint32_t song = i ? game->stages[i - 1].music : game->title_music;
        audio[i] = (char)(song == NO_MUSIC ? '-' : '0' + song);
    }
    assert_string_equal(audio, expected);
}

static void a_song_holds_from_its_line_on(void **state) {
    (void)state;
    assert_music("", "P.", "--");
    assert_music("music a.xm", "P.\n\nmessage hello\nP.", "0000");
    assert_music("", "P.\n\nmusic a.xm\n\nmessage hello\nP.", "--00");
    assert_music("MUSIC\ta.xm (calm)", "P.\nmusic b b.it\nP.\nMusic OFF\nP.\nmusic a.xm\nP.",
                 "001-0");
}

static void slips_are_pointed_out(void **state) {
    (void)state;
    assert_contains(compile(make_game_source("music", "", "P.")).said, "needs the name of a file");
    assert_contains(compile(make_game_source("", "", "P.\n\nmusic\nP.")).said,
                    "needs the name of a file");
    assert_contains(compile(make_game_source("", "", "musik a.xm\nP.")).said, "no command called");
    assert_contains(compile(make_game_source("", "", "P.\nmusic a.xm")).said, "never heard");
    const Result twice = compile(make_game_source("music a.xm\nmusic b.xm", "", "P."));
    assert_contains(twice.said, "replaces the 'music' on line 1");
    assert_int_equal(twice.game->song_count, 1);
    assert_string_equal(twice.game->songs[twice.game->title_music].file.path, "b.xm");
}

static const Game *game_with_letters(const char *levels) {
    return compile(arena_format(test_arena(),
                                "OBJECTS\nBackground\nblack\n\nPlayer\nwhite\n\nLEGEND\n"
                                "m = Player\nu = Player\ns = Player\ni = Player\nc = Player\n"
                                "SOUNDS\nCOLLISIONLAYERS\nBackground\nPlayer\nRULES\n"
                                "WINCONDITIONS\nLEVELS\n%s\n",
                                levels))
        .game;
}

static void a_row_may_spell_music(void **state) {
    (void)state;
    static const char *const ROWS[] = {"music\nmusic (twice)", "musics\nmusicu", "mmm\nmusic a.xm"};
    for (size_t i = 0; i < sizeof ROWS / sizeof *ROWS; i++) {
        const Game *game = game_with_letters(ROWS[i]);
        assert_int_equal(game->song_count, 0);
        assert_int_equal(game->levels[0].height, 2);
    }
    assert_int_equal(game_with_letters("mmm\n\nmusic a.xm\nmmm")->song_count, 1);
}

static void sounds_are_seeds_or_files(void **state) {
    (void)state;
    const char *lines = "undo 12 (was a.wav)\nrestart 12 b.wav\nplayer action 12 b.wav\nsfx0 12";
    const Game *game = compile(make_game_source("", lines, "P.")).game;
    assert_int_equal(game->sound_count, 2);
    assert_int_equal(game->sounds[0].seed, 12);
    assert_null(game->sounds[0].wav);
    assert_string_equal(game->sounds[1].wav->file.path, "12 b.wav");
}

static void a_caller_with_no_files_says_why(void **state) {
    (void)state;
    const Result result =
        compile_with(files_always_failing("not here"), make_game_source("music a.xm", "", "P."));
    assert_null(result.game);
    assert_string_equal(result.said, "cannot read 'a.xm': not here");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_song_holds_from_its_line_on),
        cmocka_unit_test(slips_are_pointed_out),
        cmocka_unit_test(a_row_may_spell_music),
        cmocka_unit_test(sounds_are_seeds_or_files),
        cmocka_unit_test(a_caller_with_no_files_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
