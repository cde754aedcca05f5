#include "src/cli/verbs.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "runtime/rules/move.h"

enum {
    // getopt_long() returns these, and letters below them.
    FIRST_LONG_OPTION = 1 << 8,
    MOST_DIGITS = 9,
    MOST_MEGABYTES = 1 << 24,
};

#define LONG_OPTION(name, argument, bit)                                                           \
    { name, argument, NULL, (bit)*FIRST_LONG_OPTION }

const struct option LONG_OPTIONS[] = {
    LONG_OPTION("json", no_argument, OPTION_JSON),
    LONG_OPTION("output", required_argument, OPTION_OUTPUT),
    LONG_OPTION("level", required_argument, OPTION_LEVEL),
    LONG_OPTION("start-level", required_argument, OPTION_START_LEVEL),
    LONG_OPTION("art", required_argument, OPTION_ART),
    LONG_OPTION("seed", required_argument, OPTION_SEED),
    LONG_OPTION("moves", required_argument, OPTION_MOVES),
    LONG_OPTION("target", required_argument, OPTION_TARGET),
    LONG_OPTION("trace", no_argument, OPTION_TRACE),
    LONG_OPTION("time-limit", required_argument, OPTION_TIME_LIMIT),
    LONG_OPTION("jobs", required_argument, OPTION_JOBS),
    LONG_OPTION("memory", required_argument, OPTION_MEMORY),
    LONG_OPTION("optimal", no_argument, OPTION_OPTIMAL),
    LONG_OPTION("save", no_argument, OPTION_SAVE),
    LONG_OPTION("allow-folder", required_argument, OPTION_ALLOW_FOLDER),
    LONG_OPTION("preview", required_argument, OPTION_PREVIEW),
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

static Status read_count(const char *text, const char *complaint, uint32_t *count) {
    const size_t digits = strspn(text, "0123456789");
    *count = text[digits] || digits > MOST_DIGITS ? 0 : (uint32_t)strtoul(text, NULL, 10);
    return *count ? STATUS_DONE : fail(STATUS_USAGE, "'%s' is not %s", text, complaint);
}

static Status read_seconds(const char *text, double *seconds) {
    char *end = NULL;
    *seconds = strtod(text, &end);
    return !*end && *seconds > 0
               ? STATUS_DONE
               : fail(STATUS_USAGE, "'%s' is not a number of seconds, such as 30 or 0.5", text);
}

static Status read_bytes(const char *text, uint64_t *bytes) {
    char *unit = NULL;
    double megabytes = strtod(text, &unit);
    if (strcasecmp(unit, "G") == 0 || strcasecmp(unit, "GB") == 0) {
        megabytes *= 1024;
    } else if (*unit && strcasecmp(unit, "M") != 0 && strcasecmp(unit, "MB") != 0) {
        megabytes = 0;
    }
    if (!(megabytes >= 1 && megabytes <= MOST_MEGABYTES)) {
        return fail(STATUS_USAGE, "'%s' is not an amount of memory, such as 500M or 2G", text);
    }
    *bytes = (uint64_t)(megabytes * (1 << 20));
    return STATUS_DONE;
}

// Puts the letters in lower case, and drops the spaces between them.
static Status read_moves(char *text) {
    char *end = text;
    uint32_t count = 0;
    for (const char *next = text; *next;) {
        Move move;
        char written[MOVE_TEXT_SIZE];
        if (isspace((uint8_t)*next)) {
            next++;
        } else if (move_parse(&next, &move)) {
            const uint32_t length = move_print(move, written);
            end = (char *)memcpy(end, written, length) + length;
            count++;
        } else {
            return fail(STATUS_USAGE,
                        "move %u is not one of u d l r, x (action), z (undo), s (restart), "
                        "t (tick) and f (fly)",
                        count + 1);
        }
    }
    *end = '\0';
    return STATUS_DONE;
}

static Status allow_folder(const char *folder, Options *options) {
    struct stat facts;
    if (stat(folder, &facts) != 0 || !S_ISDIR(facts.st_mode)) {
        return fail(STATUS_USAGE, "--allow-folder needs a folder, and '%s' is not one", folder);
    }
    if (options->allowed_folder_count == MAX_ALLOWED_FOLDERS) {
        return fail(STATUS_USAGE, "--allow-folder can be given %d times at most",
                    MAX_ALLOWED_FOLDERS);
    }
    options->allowed_folders[options->allowed_folder_count++] = folder;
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
    case OPTION_PREVIEW:
        options->preview = value;
        return STATUS_DONE;
    case OPTION_TARGET:
        options->target = value;
        return STATUS_DONE;
    case OPTION_SEED:
        options->seed = value;
        return *value ? STATUS_DONE : fail(STATUS_USAGE, "the seed is empty");
    case OPTION_ALLOW_FOLDER:
        return allow_folder(value, options);
    case OPTION_MOVES:
        options->moves = value;
        return read_moves(value);
    case OPTION_OPTIMAL:
        options->optimal = true;
        return STATUS_DONE;
    case OPTION_SAVE:
        options->save = true;
        return STATUS_DONE;
    case OPTION_TIME_LIMIT:
        return read_seconds(value, &options->time_limit);
    case OPTION_MEMORY:
        return read_bytes(value, &options->memory);
    case OPTION_ART:
        return read_count(value, "an art mode: 1 or 2", &options->art);
    case OPTION_JOBS:
        return read_count(value, "a number of threads", &options->jobs);
    default:
        return read_count(value, "a level number; levels count from 1", &options->level);
    }
}

uint32_t option_bit(int found) {
    return found == 'o' ? OPTION_OUTPUT : (uint32_t)found / FIRST_LONG_OPTION;
}

bool verb_accepts(const Verb *verb, uint32_t option) {
    return (verb->accepted | OPTION_ALLOW_FOLDER) & option;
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
        // In a run of letters, `argument` is still the one before it.
        const char letter[] = {'-', (char)optopt, '\0'};
        argument = optopt > 0 && optopt < FIRST_LONG_OPTION ? letter : argument;
        return fail(STATUS_USAGE, "'%s' is not an option; 'tesela %s --help' lists them", argument,
                    verb->name);
    }
    const uint32_t option = option_bit(found);
    if (!verb_accepts(verb, option)) {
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
            if (!(verb->accepted & OPTION_SEVERAL_INPUTS)) {
                puts("\n" ALLOW_FOLDER_HELP);
            }
            return STATUS_DONE;
        }
        const Status status = read_found(verb, found, arguments[optind - 1], &options);
        if (status != STATUS_DONE) {
            return status;
        }
    }
    options.inputs = arguments + optind;
    options.input_count = (uint32_t)(count - optind);
    if (verb->accepted & OPTION_SEVERAL_INPUTS && !options.input_count) {
        return fail(STATUS_USAGE, "'%s' takes one map or more, and was given none", verb->name);
    }
    if (!(verb->accepted & OPTION_SEVERAL_INPUTS) && options.input_count != 1) {
        return fail(STATUS_USAGE, "'%s' takes one %s, and was given %d", verb->name,
                    verb->accepted & OPTION_FOLDER_INPUT ? "folder" : "game file", count - optind);
    }
    if (verb->accepted & OPTION_OUTPUT && !options.output) {
        return fail(STATUS_USAGE, "'%s' needs a file to write: add -o FILE", verb->name);
    }
    options.game = arguments[optind];
    return verb->run(&options);
}
