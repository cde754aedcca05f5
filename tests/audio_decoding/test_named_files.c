// How the names in a game lead to files, and where they may not lead.
#include <sys/stat.h>
#include <unistd.h>

#include "tests/audio_decoding/fixtures.h"

static int make_folders(void **state) {
    (void)state;
    static const char *const FOLDERS[] = {"game", "game/My Sounds", "game-2"};
    static const char *const FILES[] = {
        "game/step.wav",     "game/My Sounds/Canción 2.wav",
        "game/step (1).wav", "game/twin.wav",
        "game/Twin.wav",     "game/picture.png",
        "game-2/other.wav",
    };
    for (size_t i = 0; i < sizeof FOLDERS / sizeof *FOLDERS; i++) {
        assert_int_equal(mkdir(scratch_path(FOLDERS[i]), 0700), 0);
    }
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        saved(FILES[i], make_wav((WavSpec){.frames = 100}));
    }
    return symlink("../game-2/other.wav", scratch_path("game/link.wav")) ||
           symlink("../game-2", scratch_path("game/door")) ||
           symlink("step.wav", scratch_path("game/near.wav")) ||
           mkfifo(scratch_path("game/pipe.wav"), 0600);
}

static const char *game_naming(const char *name) {
    const char *line = arena_format(test_arena(), "player move right %s", name);
    return scratch_file("game/game.txt", make_game_source("", line, "P."));
}

static void assert_plays(CommandResult result, const char *path) {
    assert_string_equal(result.err, "");
    assert_string_equal(
        json_string_value(json_array_get(json_object_get(result.json, "sounds"), 0)), path);
}

static void assert_finds(const char *name, const char *path) {
    assert_plays(TESELA("replay", game_naming(name), "--moves", "r", "--json"), path);
}

static void assert_refuses(const char *name, const char *cause) {
    const CommandResult result = TESELA("check", game_naming(name));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "game.txt:13:");
    assert_contains(result.err, cause);
}

static void names_as_people_write_them(void **state) {
    (void)state;
    assert_finds("step.wav", "step.wav");
    assert_finds("./STEP.WAV \t(a footstep)", "step.wav");
    assert_finds("\"step (1).wav\" (the second take)", "step (1).wav");
    assert_finds("My Sounds/Canción 2.wav", "My Sounds/Canción 2.wav");
    assert_finds("my sounds\\CANCIÓN 2.wav", "My Sounds/Canción 2.wav");
    assert_finds("My Sounds/Cancio\xCC\x81n 2.wav", "My Sounds/Canción 2.wav");
    assert_finds("Twin.wav", "Twin.wav");
    assert_finds("near.wav", "near.wav");
}

static void names_that_lead_nowhere(void **state) {
    (void)state;
    assert_refuses("stop.wav", ":13:19: error: cannot read 'stop.wav': there is no such file");
    assert_refuses("step.wav/a.wav", "there is no such file");
    assert_refuses("TWIN.wav", "spell it exactly");
    assert_refuses("step (1).wav", "in double quotes");
    assert_refuses("\"step.wav", "is not closed");
    assert_refuses("\"\"", "expected the name of a file");
    assert_refuses("\"My Sounds\"", "it is a folder");
    assert_refuses("pipe.wav", "not an ordinary file");
    assert_refuses("C:\\Sounds\\step.wav", "copy it into the game's folder");
    assert_int_equal(truncate(scratch_file("game/huge.wav", ""), (192 << 20) + 1), 0);
    assert_refuses("huge.wav", "limit of 192 MB");
}

static void other_folders_need_leave(void **state) {
    (void)state;
    const char *const names[] = {"../game-2/other.wav", scratch_path("game-2/other.wav"),
                                 "link.wav", "door/other.wav"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_refuses(names[i], "outside the game's folder");
        const char *game = game_naming(names[i]);
        assert_int_equal(
            TESELA("check", game, "--allow-folder", scratch_path("game/My Sounds")).status, 1);
        assert_plays(TESELA("replay", game, "--moves", "r", "--json", "--allow-folder",
                            scratch_path("game-2")),
                     names[i]);
    }
    assert_int_equal(
        TESELA("check", game_naming("step.wav"), "--allow-folder", scratch_path("none")).status, 2);
}

static void an_input_is_never_overwritten(void **state) {
    (void)state;
    const char *path = scratch_path("game/picture.png");
    const CommandResult result = TESELA("shot", game_naming("PICTURE.png"), "-o", path);
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "one of the inputs");
    assert_memory_equal(read_file(path, NULL), "RIFF", 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_as_people_write_them),
        cmocka_unit_test(names_that_lead_nowhere),
        cmocka_unit_test(other_folders_need_leave),
        cmocka_unit_test(an_input_is_never_overwritten),
    };
    return cmocka_run_group_tests(tests, make_folders, NULL);
}
