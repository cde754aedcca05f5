#include "tests/support/command.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

static Arena arena;
static json_t *parsed_outputs;
static char folder[] = "/tmp/tesela-test-XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void clean_up(void) {
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    json_decref(parsed_outputs);
    arena_free(&arena);
}

Arena *test_arena(void) {
    if (!parsed_outputs) {
        parsed_outputs = json_array();
        assert_non_null(mkdtemp(folder));
        atexit(clean_up);
    }
    return &arena;
}

const char *scratch_path(const char *name) {
    return arena_format(test_arena(), "%s/%s", folder, name);
}

const char *scratch_bytes(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_file(const char *name, const char *text) {
    return scratch_bytes(name, text, strlen(text));
}

const char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    fseek(file, 0, SEEK_END);
    const size_t length = (size_t)ftell(file);
    rewind(file);
    char *text = arena_alloc(test_arena(), length + 1);
    assert_int_equal(fread(text, 1, length, file), length);
    fclose(file);
    if (size) {
        *size = length;
    }
    return text;
}

ChildProcess start_program(const char *const *arguments) {
    const char *program = arena_format(test_arena(), "%s/%s", TESELA_BUILD_DIR, arguments[0]);
    const char *out = scratch_path("stdout");
    const char *err = scratch_path("stderr");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, out, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, err, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = 0;
    assert_int_equal(posix_spawn(&child, program, &actions, NULL, (char **)arguments, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    return child;
}

void wait_for_output(const char *part) {
    while (!strstr(read_file(scratch_path("stdout"), NULL), part)) {
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
}

CommandResult finish_program(ChildProcess child) {
    const char *out = scratch_path("stdout");
    const char *err = scratch_path("stderr");
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);

    CommandResult result = {WEXITSTATUS(status), read_file(out, NULL), read_file(err, NULL), NULL};
    // A sanitizer exits with 1, which would pass for a fault in the game.
    if (!WIFEXITED(status) || strstr(result.err, "Sanitizer") ||
        strstr(result.err, "runtime error:")) {
        fail_msg("the program crashed:\n%s", result.err);
    }
    result.json = json_loads(result.out, JSON_DISABLE_EOF_CHECK, NULL);
    json_array_append_new(parsed_outputs, result.json);
    return result;
}

CommandResult run_program(const char *const *arguments) {
    return finish_program(start_program(arguments));
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("expected to find \"%s\" in:\n%s", part, text);
    }
}
