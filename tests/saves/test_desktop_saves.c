// The desktop's save files, through the functions that `tesela play` keeps them with.
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/cli/player/save_file.h"
#include "tests/saves/fixtures.h"
#include "tests/saves/power_cut_game.h"

typedef struct {
    Options options;
    Project project;
    const char *folder;
    CompiledGame compiled;
} Desktop;

static Desktop *open_desktop(const char *game, const char *folder) {
    Desktop *desktop = ARENA_NEW(test_arena(), Desktop, 1);
    desktop->options.game = game;
    desktop->folder = arena_format(test_arena(), "%s/", scratch_path(folder));
    mkdir(desktop->folder, S_IRWXU);
    assert_int_equal(project_open(&desktop->project, &desktop->options, (PackOptions){0}), 0);
    desktop->compiled.pack = buffer_at(&desktop->project.pack_bytes, 0);
    return desktop;
}

static SaveFile open_save(Desktop *desktop) {
    SaveFile save;
    save_file_open(&save, &desktop->project, desktop->options.game, desktop->folder);
    return save;
}

static HostGame *switch_on_with_file(Desktop *desktop, SaveMemory *save_memory) {
    SaveFile save = open_save(desktop);
    save_memory_load(save_memory, save.memory.bytes, save.memory.size);
    save_file_close(&save);
    return host_start(&desktop->compiled, save_memory);
}

// Under the name that it was given, or `path` if there is one.
static void copy_fixture(const Fixture *fixture, const char *folder, const char *path) {
    glob_t found;
    assert_int_equal(glob(fixture_path(fixture, "*-*.sav"), 0, NULL, &found), 0);
    size_t size = 0;
    const char *bytes = read_file(found.gl_pathv[0], &size);
    const char *name = strrchr(path ? path : found.gl_pathv[0], '/');
    scratch_bytes(arena_format(test_arena(), "%s%s", folder, name), bytes, size);
    globfree(&found);
}

static void each_fixture_opens_whole(void **state) {
    (void)state;
    Fixture fixture;
    for (uint32_t i = 0; fixture_at(i, &fixture); i++) {
        Desktop *desktop = open_desktop(fixture.game, "fixtures");
        SaveFile save = open_save(desktop);
        copy_fixture(&fixture, "fixtures", save.path);
        save_file_close(&save);
        HostGame *host = switch_on_with_file(desktop, ARENA_NEW(test_arena(), SaveMemory, 1));
        tap(host, "x");
        fixture_assert_whole(&fixture, host);
        project_close(&desktop->project);
    }
}

// The fixtures were made at other paths than the games have now.
static void each_fixture_of_a_moved_game_is_offered_and_opens_whole(void **state) {
    (void)state;
    Fixture fixture;
    for (uint32_t i = 0; fixture_at(i, &fixture); i++) {
        Desktop *desktop = open_desktop(fixture.game, "moved");
        copy_fixture(&fixture, "moved", NULL);
        SaveFile save = open_save(desktop);
        HostGame *host = host_start(&desktop->compiled, NULL);
        play_reload_saves(&host->play, memory_storage(&save.memory),
                          memory_storage(&save.other_memory), 0);
        assert_int_equal(selected_option(host), LABEL_NEW_GAME);
        tap(host, "d");
        assert_int_equal(selected_option(host), LABEL_OTHER_SAVE);
        tap(host, "x");
        fixture_assert_whole(&fixture, host);
        save_file_close(&save);
        project_close(&desktop->project);
    }
}

static void another_games_save_is_not_read_even_under_this_games_name(void **state) {
    (void)state;
    Desktop *desktop = open_desktop(write_power_cut_game(NULL), "mixed");
    SaveFile save = open_save(desktop);
    Fixture fixture;
    for (uint32_t i = 0; fixture_at(i, &fixture); i++) {
        copy_fixture(&fixture, "mixed", save.path);
        const HostGame *host = switch_on_with_file(desktop, ARENA_NEW(test_arena(), SaveMemory, 1));
        assert_false(page_has(host, LABEL_CONTINUE));
    }
    save_file_close(&save);
    project_close(&desktop->project);
}

typedef struct {
    Desktop *desktop;
    uint32_t before; // the progress
    uint32_t cuts;
    char draft[PATH_MAX];
} PowerCutTest;

static PowerCutTest *the_cut_test(void) {
    static PowerCutTest cut_test;
    return &cut_test;
}

static uint32_t progress_on_disk(Desktop *desktop) {
    SaveFile save = open_save(desktop);
    const uint32_t progress = count_saved_presses(save.memory.bytes, save.memory.size);
    save_file_close(&save);
    return progress;
}

// In place of the system's. Until it returns, a power cut may leave the file at any length.
int fsync(int descriptor) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    PowerCutTest *cut_test = the_cut_test();
    assert_non_null(
        realpath(arena_format(test_arena(), "/proc/self/fd/%d", descriptor), cut_test->draft));
    size_t size = 0;
    const char *bytes = read_file(cut_test->draft, &size);
    assert_int_equal(ftruncate(descriptor, 0), 0);
    for (size_t at = 0; at < size; at++, cut_test->cuts++) {
        assert_in_range(progress_on_disk(cut_test->desktop), cut_test->before,
                        cut_test->before + 1);
        assert_int_equal(pwrite(descriptor, bytes + at, 1, (off_t)at), 1);
    }
    return 0;
}

// Each save but the first also finds a draft that an earlier cut has left behind.
static void a_power_cut_at_any_byte_leaves_the_old_or_the_new(void **state) {
    (void)state;
    PowerCutTest *cut_test = the_cut_test();
    cut_test->desktop = open_desktop(write_power_cut_game(NULL), "cuts");
    SaveMemory *save_memory = ARENA_NEW(test_arena(), SaveMemory, 1);
    for (const char *press = POWER_CUT_PRESSES; *press; press++, cut_test->before++) {
        SaveFile save = open_save(cut_test->desktop);
        HostGame *host = switch_on_with_file(cut_test->desktop, save_memory);
        tap(host, (char[]){'x', *press, '.', '\0'});
        memcpy(save.memory.bytes, save_memory->bytes, save.memory.size);
        save.memory.is_changed = true;
        cut_test->cuts = 0;
        assert_null(save_file_flush(&save));
        assert_int_equal(cut_test->cuts, save.memory.size);
        assert_int_equal(progress_on_disk(cut_test->desktop), cut_test->before + 1);
        scratch_file(arena_format(test_arena(), "cuts%s", strrchr(cut_test->draft, '/')), "TSAV");
        save_file_close(&save);
    }
    project_close(&cut_test->desktop->project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fixture_opens_whole),
        cmocka_unit_test(each_fixture_of_a_moved_game_is_offered_and_opens_whole),
        cmocka_unit_test(another_games_save_is_not_read_even_under_this_games_name),
        cmocka_unit_test(a_power_cut_at_any_byte_leaves_the_old_or_the_new),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
