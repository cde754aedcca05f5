// Each mistake in a song gets one error, with its place and, where there is one, its fix.
#include <string.h>
#include <unistd.h>

#include "tests/audio_playback/audio_capture.h"

#define PATTERN(rows) "new pattern a\n" rows "\n40 END:---\nend\n"
#define SOUND PATTERN("00 C-4:---")
#define INSTRUMENT(lines) "new instrument A\n" lines "\nend\n" SOUND
#define SEQUENCE(words) "new sequence\n" words "\nend\n" SOUND

static const char *const MISTAKES[][3] = {
    {"", "bad.song: error: the song has no pattern", "a MIDI file"},
    {"new pattern a\n00 C-4:---\n", ":1:13: error: 'a' has no 'end'", "cut off"},
    {"new pattern a\n00 C-4:---\nend", ":1:13: error: pattern 'a' has no END", "END:---"},
    {"new patern a\nend", ":1:5: error:", "did you mean 'pattern'?"},
    {"tempi 90\n" SOUND, ":1:1: error:", "did you mean 'tempo'?"},
    {"tempo fast\n" SOUND, ":1:7: error: a tempo is from 20 to 999", ""},
    {SOUND SOUND, ":5:13: error: there is a pattern 'a' already, on line 1", ""},
    {SOUND "(oh", ":5:1: error: this comment has no ')'", ""},
    {PATTERN("00 H-4:---"), ":2:4: error: 'H-4' is not a note", "C-0 to B-8"},
    {PATTERN("00 C4:--- // here"), ":2:4: error: 'C4' is not a note", "did you mean 'C-4'?"},
    {PATTERN("00 C-9:---"), ":2:4: error: 'C-9' is not a note", "B-8"},
    {PATTERN("00 C-4"), ":2:4: error: 'C-4' is not a cell", "C-4:---"},
    {PATTERN("00 C-4:V17"), ":2:9: error: a volume is a whole number from 0 to 16", ""},
    {PATTERN("00 C-4:LAE"), ":2:8: error: 'LAE' is neither", "did you mean 'LEA'?"},
    {PATTERN("00 ---:B04"), ":2:4: error: a bend needs the note", ""},
    {PATTERN("00 C-1:---\n00 C-8:B04"), ":3:4: error: this bends 84 semitones", ""},
    {PATTERN("0G C-4:---"), ":2:1: error: a row starts with its time", "the beat"},
    {PATTERN("50 C-4:---"), ":3:1: error: time goes backwards: the row before is at 50", ""},
    {PATTERN("00 C-4:--- D-4:---"), ":3:11: error: this row has 1 cell,", "---:---"},
    {PATTERN("00 END:---"), ":3:1: error: this row comes after the END on line 2", ""},
    {"new pattern a\n00 C-4:END\nend", "error: the part that repeats takes almost no time", ""},
    {INSTRUMENT("wave: tir"), ":2:7: error: 'tir' is not a wave", "did you mean 'tri'?"},
    {INSTRUMENT("volume: 3"), ":1:16: error: an instrument has either", "wave: sq8"},
    {INSTRUMENT("wave: tri\nvolme: 3"), ":3:1: error:", "did you mean 'volume:'?"},
    {INSTRUMENT("wave: tri\nvolume: 3 {2 1"), ":3:11: error: this loop has no '}'", ""},
    {INSTRUMENT("wave: tri\npitch: 1 x"), ":3:10: error: a step of pitch is", "not 'x'"},
    {INSTRUMENT("sample: none.wav"), ":2:9: error: cannot use 'none.wav'", ""},
    {INSTRUMENT("sample: bad.song"), ":2:9: error: cannot use 'bad.song'", "WAV"},
    {"new instrument V01\nwave: tri\nend\n" SOUND, ":1:16: error: 'V01' cannot name", ""},
    {SEQUENCE("a b:1-2"), ":2:3: error: there is no pattern 'b:1'", ""},
    {SEQUENCE("{a} a"), ":2:5: error: this would never be played", ""},
    {SEQUENCE("a {a"), ":2:3: error: this loop has no '}'", ""},
    {"\xFF\xFEn", ":1:1: error: the file is in UTF-16", "UTF-8"},
};

static void each_mistake_is_named_once(void **state) {
    (void)state;
    const char *wav = scratch_path("bad.wav");
    for (size_t i = 0; i < sizeof MISTAKES / sizeof *MISTAKES; i++) {
        const CommandResult result =
            TESELA("audio", scratch_file("bad.song", MISTAKES[i][0]), "-o", wav);
        assert_contains(result.err, MISTAKES[i][1]);
        assert_contains(result.err, MISTAKES[i][2]);
        if (strstr(strstr(result.err, "error:") + 1, "error:")) {
            fail_msg("more than one error:\n%s", result.err);
        }
        assert_int_equal(result.status, 1);
        assert_int_not_equal(access(wav, F_OK), 0);
    }
}

static void checking_a_game_checks_its_songs(void **state) {
    (void)state;
    const char *song = scratch_file("bad.song", PATTERN("00 H-4:---"));
    const char *game = write_crate_game((CrateGameSpec){5, 5, .prelude = "music bad.song"});
    const CommandResult result = TESELA("check", game, "--json");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, arena_format(test_arena(), "%s:2:4: error:", song));
    assert_contains(result.out, "\"file\": \"bad.song\"");
    // Those that make no sound do not pay for compiling it.
    assert_int_equal(TESELA("replay", game).status, 0);
    assert_int_equal(TESELA("shot", game, "-o", scratch_path("shot.png")).status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_named_once),
        cmocka_unit_test(checking_a_game_checks_its_songs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
