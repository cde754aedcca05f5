// Whatever stops a verb from writing, the folder is left as it was.
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tests/files/folders.h"

enum {
    FILE_SIZE_LIMIT = 200, // enough for an error message, and less than any output
    INTERRUPTS = 40,
    NANOSECONDS_APART = 250000,
};

// They run in the folder `work`.
static const char *const COMMANDS[][8] = {
    {"tesela", "build", "game.txt", "-o", "out/game.gba"},
    {"tesela", "build", "game.txt", "-o", "out/game.nds"},
    {"tesela", "build", "game.txt", "-o", "out/game.html"},
    {"tesela", "build", "map.tmx", "-o", "out/arduino", "--target", "arduino"},
    {"tesela", "shot", "game.txt", "-o", "out/game.png"},
    {"tesela", "shot", "game.txt", "-o", "out/game.gif"},
    {"tesela", "tiles", "map.tmx", "-o", "out/map.c", "--preview", "out/map.png"},
    {"tesela", "audio", "a.song", "-o", "out/a.wav"},
    {"tesela", "new", "out/new/game"},
    {"tesela", "solve", "out/game.txt", "--save"},
};

static int make_work(void **state) {
    (void)state;
    write_folder("work", (Folder){0});
    write_folder("work/out", (Folder){0});
    const FolderEntry *tiles = find_entry(bundled_game("overworld"), "art/outdoors.png");
    scratch_bytes("work/tiles.png", tiles->bytes, tiles->size);
    scratch_file("work/map.tmx",
                 "<map width='2' height='1' tilewidth='16' tileheight='16'><tileset firstgid='1' "
                 "tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset><layer "
                 "width='2' height='1'><data encoding='csv'>1,2</data></layer></map>");
    scratch_file("work/a.song", "new pattern a\n00 KIK:---\n10 END:---\nend\nnew sequence\na\nend");
    const char *game = source_of((SourceParts){.win = "some P on T", .levels = "P.T"});
    scratch_file("work/game.txt", game);
    scratch_file("work/out/game.txt", game);
    scratch_file("work/out/game.solutions", repeated("# A note worth keeping.\n", 20));
    return chdir(scratch_path("work"));
}

static CommandResult run_with_room(const char *const *command, rlim_t bytes) {
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, usual.rlim_max});
    const ChildProcess child = start_program(command);
    setrlimit(RLIMIT_FSIZE, &usual);
    return finish_program(child);
}

static void assert_fails_harmlessly(const char *const *command, rlim_t room, const char *cause) {
    const Folder before = read_folder(".");
    const CommandResult result = run_with_room(command, room);
    assert_int_not_equal(result.status, 0);
    assert_contains(result.err, cause);
    assert_folders_equal(before, read_folder("."));
}

#define ASSERT_REFUSED(cause, ...)                                                                 \
    assert_fails_harmlessly((const char *const[]){"tesela", __VA_ARGS__, NULL}, 1 << 30, cause)

static void a_full_disk_leaves_the_old_output(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(COMMANDS); i++) {
        assert_fails_harmlessly(COMMANDS[i], FILE_SIZE_LIMIT, "File too large");
        assert_int_equal(run_program(COMMANDS[i]).status, 0);
        if (strcmp(COMMANDS[i][2], "game.txt") == 0 || strcmp(COMMANDS[i][2], "map.tmx") == 0) {
            assert_fails_harmlessly(COMMANDS[i], FILE_SIZE_LIMIT, "cannot write 'out/");
        }
    }
}

static void files_that_belong_together_are_replaced_together(void **state) {
    (void)state;
    scratch_file("work/out/map.c", "the old one");
    ASSERT_REFUSED("No such file", "tiles", "map.tmx", "-o", "out/map.c", "--preview", "no/a.png");
    write_folder("work/half", (Folder){0});
    scratch_file("work/half/master.hex", "the old one");
    scratch_file("work/half/sd", "in the way");
    ASSERT_REFUSED("Not a directory", "build", "map.tmx", "-o", "half", "--target", "arduino");
}

static void a_place_that_takes_no_file_is_reported(void **state) {
    (void)state;
    write_folder("work/folder.gba", (Folder){0});
    ASSERT_REFUSED("it is a folder", "build", "game.txt", "-o", "folder.gba");
    ASSERT_REFUSED("No such file", "shot", "game.txt", "-o", "nowhere/a.png");
    ASSERT_REFUSED("Not a directory", "new", "game.txt/a");
    if (geteuid() != 0) {
        chmod("out", S_IRUSR | S_IXUSR);
        ASSERT_REFUSED("Permission denied", "build", "game.txt", "-o", "out/game.gba");
        chmod("out", S_IRWXU);
    }
}

// The signals are spread over the time that a build takes.
static void an_interrupt_leaves_the_old_output_or_the_new(void **state) {
    (void)state;
    assert_int_equal(run_program(COMMANDS[1]).status, 0);
    const Folder whole = read_folder("out");
    for (long i = 0; i < INTERRUPTS; i++) {
        const ChildProcess child = start_program(COMMANDS[1]);
        nanosleep(&(struct timespec){.tv_nsec = i * NANOSECONDS_APART}, NULL);
        kill(child, i % 2 ? SIGINT : SIGTERM);
        waitpid(child, NULL, 0);
        assert_folders_equal(whole, read_folder("out"));
    }
}

static void a_failed_write_to_standard_output_is_noticed(void **state) {
    (void)state;
    assert_fails_harmlessly((const char *const[]){"tesela", "--help", NULL}, FILE_SIZE_LIMIT,
                            "cannot write to standard output");
}

static void no_input_is_overwritten_by_any_name(void **state) {
    (void)state;
    assert_int_equal(link("game.txt", "hard.gba") | symlink("game.txt", "soft.html") |
                         link("a.song", "song.wav") | link("tiles.png", "tiles.c"),
                     0);
    ASSERT_REFUSED("the game itself", "build", "game.txt", "-o", "hard.gba");
    ASSERT_REFUSED("the game itself", "build", "game.txt", "-o", "soft.html");
    ASSERT_REFUSED("the game itself", "build", "soft.html", "-o", "out/../soft.html");
    ASSERT_REFUSED("the game itself", "audio", "a.song", "-o", "song.wav");
    ASSERT_REFUSED("one of the inputs", "shot", "map.tmx", "-o", "tiles.png");
    ASSERT_REFUSED("one of the inputs", "tiles", "map.tmx", "-o", "tiles.c");
    ASSERT_REFUSED("one of the inputs", "tiles", "map.tmx", "-o", "a.c", "--preview", "tiles.png");
    assert_int_equal(link("tiles.png", "slave.hex"), 0);
    ASSERT_REFUSED("one of the inputs", "build", "map.tmx", "-o", ".", "--target", "arduino");
}

static void an_output_keeps_its_permissions_and_may_have_a_long_name(void **state) {
    (void)state;
    const char *name = FORMATTED("work/%s.png", repeated("n", 250));
    chmod(scratch_file(name, ""), S_IRUSR | S_IWUSR);
    assert_int_equal(TESELA("shot", "game.txt", "-o", scratch_path(name)).status, 0);
    struct stat facts;
    assert_int_equal(stat(scratch_path(name), &facts), 0);
    assert_int_equal(facts.st_mode & (S_IRWXG | S_IRWXO), 0);
    assert_true(facts.st_size > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interrupt_leaves_the_old_output_or_the_new),
        cmocka_unit_test(a_full_disk_leaves_the_old_output),
        cmocka_unit_test(files_that_belong_together_are_replaced_together),
        cmocka_unit_test(a_place_that_takes_no_file_is_reported),
        cmocka_unit_test(a_failed_write_to_standard_output_is_noticed),
        cmocka_unit_test(no_input_is_overwritten_by_any_name),
        cmocka_unit_test(an_output_keeps_its_permissions_and_may_have_a_long_name),
    };
    return cmocka_run_group_tests(tests, make_work, NULL);
}
