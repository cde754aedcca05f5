#include "src/cli/verbs.h"

#include <ctype.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // getopt_long() returns these, and letters below them.
    FIRST_LONG_OPTION = 1 << 8,
    MOST_LEVEL_DIGITS = 9,
};

#define LONG_OPTION(name, argument, bit)                                                           \
    { name, argument, NULL, (bit)*FIRST_LONG_OPTION }

static const struct option LONG_OPTIONS[] = {
    LONG_OPTION("json", no_argument, OPTION_JSON),
    LONG_OPTION("output", required_argument, OPTION_OUTPUT),
    LONG_OPTION("level", required_argument, OPTION_LEVEL),
    LONG_OPTION("start-level", required_argument, OPTION_START_LEVEL),
    LONG_OPTION("seed", required_argument, OPTION_SEED),
    LONG_OPTION("moves", required_argument, OPTION_MOVES),
    LONG_OPTION("target", required_argument, OPTION_TARGET),
    LONG_OPTION("trace", no_argument, OPTION_TRACE),
    {"help", no_argument, NULL, 'h'},
    {0},
};

Status fail(Status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("tesela: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return status;
}

static Status read_level(const char *text, uint32_t *level) {
    const size_t digits = strspn(text, "0123456789");
    *level = text[digits] || digits > MOST_LEVEL_DIGITS ? 0 : (uint32_t)strtoul(text, NULL, 10);
    return *level ? STATUS_DONE
                  : fail(STATUS_USAGE, "'%s' is not a level number; levels count from 1", text);
}

// Puts the letters in lower case, and drops the spaces between them.
static Status read_moves(char *text) {
    char *end = text;
    for (const char *next = text; *next; next++) {
        const char letter = (char)tolower((uint8_t)*next);
        if (strchr("udlrxzst", letter)) {
            *end++ = letter;
        } else if (!isspace((uint8_t)letter)) {
            return fail(STATUS_USAGE,
                        "move %td is not one of u d l r, x (action), z (undo), s (restart) and "
                        "t (tick)",
                        end - text + 1);
        }
    }
    *end = '\0';
    return STATUS_DONE;
}

static Status read_option(uint32_t option, char *value, Options *options) {
    switch (option) {
    case OPTION_JSON:
        options->json = true;
        return STATUS_DONE;
    case OPTION_TRACE:
        options->trace = true;
        return STATUS_DONE;
    case OPTION_OUTPUT:
        options->output = value;
        return STATUS_DONE;
    case OPTION_TARGET:
        options->target = value;
        return STATUS_DONE;
    case OPTION_SEED:
        options->seed = value;
        return *value ? STATUS_DONE : fail(STATUS_USAGE, "the seed is empty");
    case OPTION_MOVES:
        options->moves = value;
        return read_moves(value);
    default:
        return read_level(value, &options->level);
    }
}

static const char *name_of(uint32_t option) {
    const struct option *each = LONG_OPTIONS;
    while ((uint32_t)each->val != option * FIRST_LONG_OPTION) {
        each++;
    }
    return each->name;
}

static Status read_found(const Verb *verb, int found, const char *argument, Options *options) {
    if (found == ':') {
        return fail(STATUS_USAGE, "'%s' needs a value", argument);
    }
    if (found == '?') {
        return fail(STATUS_USAGE, "'%s' is not an option; 'tesela %s --help' lists them", argument,
                    verb->name);
    }
    const uint32_t option = found == 'o' ? OPTION_OUTPUT : (uint32_t)found / FIRST_LONG_OPTION;
    if (!(verb->accepted & option)) {
        return fail(STATUS_USAGE, "'%s' has no option --%s; 'tesela %s --help' lists what it has",
                    verb->name, name_of(option), verb->name);
    }
    return read_option(option, optarg, options);
}

Status verb_run(const Verb *verb, int count, char **arguments) {
    Options options = {.seed = "0", .moves = ""};
    for (int found; (found = getopt_long(count, arguments, ":ho:", LONG_OPTIONS, NULL)) != -1;) {
        if (found == 'h') {
            fputs(verb->help, stdout);
            return STATUS_DONE;
        }
        const Status status = read_found(verb, found, arguments[optind - 1], &options);
        if (status != STATUS_DONE) {
            return status;
        }
    }
    if (optind != count - 1) {
        return fail(STATUS_USAGE, "'%s' takes one game file, and was given %d", verb->name,
                    count - optind);
    }
    if (verb->accepted & OPTION_OUTPUT && !options.output) {
        return fail(STATUS_USAGE, "'%s' needs a file to write: add -o FILE", verb->name);
    }
    options.game = arguments[optind];
    return verb->run(&options);
}
