// Runs the built programs as a user would, on files in a scratch folder. Whatever these return
// lasts until the test program ends.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include <cmocka.h>
#include <jansson.h>

#include "src/base/arena.h"

typedef struct {
    int32_t status;
    const char *out;
    const char *err;
    json_t *json; // the first value on standard output, or null
} CommandResult;

Arena *test_arena(void);

const char *scratch_path(const char *name);
// Both return the file's path.
const char *scratch_bytes(const char *name, const void *bytes, size_t size);
const char *scratch_file(const char *name, const char *text);
// The whole file and a terminator. `size` may be null.
const char *read_file(const char *path, size_t *size);

// `arguments` ends with a null, and starts with the name of a program in the build folder.
CommandResult run_program(const char *const *arguments);
#define TESELA(...) run_program((const char *const[]){"tesela", __VA_ARGS__, NULL})

// run_program() in separate steps, so that a test can act while it runs. One program at a time.
typedef pid_t ChildProcess;
ChildProcess start_program(const char *const *arguments);
void wait_for_output(const char *part);
CommandResult finish_program(ChildProcess child);

void assert_contains(const char *text, const char *part);
