// The command line. It is a front end to src/project, src/solver and the runtime: its files read
// arguments, print reports and write files, and hold no logic that another front end would want.
#include <stdio.h>
#include <string.h>

#include "src/cli/verbs.h"

static void print_usage(FILE *stream) {
    fputs("Usage: " PROGRAM_USAGE "\n\n" PROGRAM_PURPOSE "\n\nCommands:\n", stream);
    for (const Verb *const *verb = VERBS; *verb; verb++) {
        fprintf(stream, "  %-8s %s\n", (*verb)->name, (*verb)->summary);
    }
    fputs("\n'tesela COMMAND --help' explains one of them.\n\n"
          "Exit status: " EXIT_STATUS_HELP "\n",
          stream);
}

static Status run(int count, char **arguments) {
    if (count < 2) {
        print_usage(stderr);
        return STATUS_USAGE;
    }
    const char *name = arguments[1];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return STATUS_DONE;
    }
    if (strcmp(name, "--version") == 0) {
        puts("tesela " TESELA_VERSION);
        return STATUS_DONE;
    }
    for (const Verb *const *verb = VERBS; *verb; verb++) {
        if (strcmp(name, (*verb)->name) == 0) {
            return verb_run(*verb, arguments + 2);
        }
    }
    return fail(STATUS_USAGE, "'%s' is not a command; 'tesela --help' lists them", name);
}

int main(int count, char **arguments) {
    os_ignore_file_size_signal();
    const Status status = run(count, arguments);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return (int)fail(STATUS_FAULT, "cannot write to standard output");
    }
    return (int)status;
}
