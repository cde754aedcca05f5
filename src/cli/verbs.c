#include "src/cli/verbs.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/rules/move.h"

enum {
    MAX_DIGITS = 9,
    MAX_MEGABYTES = 1 << 24,
};

const Verb *const VERBS[] = {&new_verb,   &play_verb,   &build_verb, &audio_verb,
                             &check_verb, &replay_verb, &shot_verb,  &solve_verb,
                             &tiles_verb, &verify_verb, NULL};

const OptionName OPTION_NAMES[] = {
    {"json", OPTION_JSON, false, 0, offsetof(Options, json)},
    {"output", OPTION_OUTPUT, true, 'o', offsetof(Options, output)},
    {"level", OPTION_LEVEL, true, 0, 0},
    {"start-level", OPTION_START_LEVEL, true, 0, 0},
    {"art", OPTION_ART, true, 0, 0},
    {"seed", OPTION_SEED, true, 0, 0},
    {"moves", OPTION_MOVES, true, 0, 0},
    {"target", OPTION_TARGET, true, 0, offsetof(Options, target)},
    {"trace", OPTION_TRACE, false, 0, offsetof(Options, trace)},
    {"time-limit", OPTION_TIME_LIMIT, true, 0, 0},
    {"jobs", OPTION_JOBS, true, 0, 0},
    {"memory", OPTION_MEMORY, true, 0, 0},
    {"optimal", OPTION_OPTIMAL, false, 0, offsetof(Options, optimal)},
    {"save", OPTION_SAVE, false, 0, offsetof(Options, save)},
    {"allow-folder", OPTION_ALLOW_FOLDER, true, 0, 0},
    {"preview", OPTION_PREVIEW, true, 0, offsetof(Options, preview)},
    {"help", OPTION_HELP, false, 'h', offsetof(Options, help)},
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

static Status read_count(const char *text, const char *expected, uint32_t *count) {
    const size_t digits = strspn(text, "0123456789");
    *count = text[digits] || digits > MAX_DIGITS ? 0 : (uint32_t)strtoul(text, NULL, 10);
    return *count ? STATUS_DONE : fail(STATUS_USAGE, "'%s' is not %s", text, expected);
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
    if (os_compare_caseless(unit, "G") == 0 || os_compare_caseless(unit, "GB") == 0) {
        megabytes *= 1024;
    } else if (*unit && os_compare_caseless(unit, "M") != 0 &&
               os_compare_caseless(unit, "MB") != 0) {
        megabytes = 0;
    }
    if (!(megabytes >= 1 && megabytes <= MAX_MEGABYTES)) {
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
    if (os_file_info(folder).kind != FILE_KIND_FOLDER) {
        return fail(STATUS_USAGE, "--allow-folder needs a folder, and '%s' is not one", folder);
    }
    if (options->allowed_folders.count == MAX_ALLOWED_FOLDERS) {
        return fail(STATUS_USAGE, "--allow-folder can be given %d times at most",
                    MAX_ALLOWED_FOLDERS);
    }
    options->allowed_folders.paths[options->allowed_folders.count++] = folder;
    return STATUS_DONE;
}

static Status read_option(const OptionName *name, char *value, Options *options) {
    void *field = (char *)options + name->field_offset;
    switch (name->option) {
    case OPTION_SEED:
        options->seed = value;
        return *value ? STATUS_DONE : fail(STATUS_USAGE, "the seed is empty");
    case OPTION_ALLOW_FOLDER:
        return allow_folder(value, options);
    case OPTION_MOVES:
        options->moves = value;
        return read_moves(value);
    case OPTION_TIME_LIMIT:
        return read_seconds(value, &options->time_limit);
    case OPTION_MEMORY:
        return read_bytes(value, &options->memory);
    case OPTION_ART:
        return read_count(value, "an art mode: 1 or 2", &options->art);
    case OPTION_JOBS:
        return read_count(value, "a number of threads", &options->jobs);
    case OPTION_LEVEL:
    case OPTION_START_LEVEL:
        return read_count(value, "a level number; levels count from 1", &options->level);
    default:
        if (name->takes_value) {
            *(const char **)field = value;
        } else {
            *(bool *)field = true;
        }
        return STATUS_DONE;
    }
}

bool verb_accepts(const Verb *verb, uint32_t option) {
    return option == OPTION_HELP || (verb->accepted | OPTION_ALLOW_FOLDER) & option;
}

// Finds the option in "-o", "-oVALUE", "--output" or "--output=VALUE", and sets `value` if there is
// one. A long name may be cut short, as long as only one option begins that way. Returns null if
// none fits.
static const OptionName *find_option(char *argument, char **value) {
    const bool is_long = argument[1] == '-';
    const size_t length = is_long ? strcspn(argument + 2, "=") : 0;
    const OptionName *found = NULL;
    uint32_t matches = 0;
    for (const OptionName *each = OPTION_NAMES; each->name; each++) {
        if (is_long ? strncmp(each->name, argument + 2, length) == 0
                    : each->letter == argument[1]) {
            found = each;
            matches++;
        }
    }
    *value = argument[2 + length] ? argument + 2 + length + is_long : NULL;
    return matches == 1 && (found->takes_value || !*value || !is_long) ? found : NULL;
}

// Reads the option at `**next`, and steps over its value if that is the next argument.
static Status take_option(const Verb *verb, char ***next, Options *options) {
    char *argument = **next;
    char *value = NULL;
    const OptionName *found = find_option(argument, &value);
    if (!found) {
        const bool is_letter = argument[1] != '-' && (uint8_t)argument[1] <= INT8_MAX;
        return fail(STATUS_USAGE, "'%.*s' is not an option; 'tesela %s --help' lists them",
                    is_letter ? 2 : (int)strlen(argument), argument, verb->name);
    }
    if (!value) {
        value = found->takes_value ? *++*next : argument; // an option with no value ignores it
    }
    if (!value) {
        return fail(STATUS_USAGE, "'%s' needs a value", argument);
    }
    if (!verb_accepts(verb, found->option)) {
        return fail(STATUS_USAGE, "'%s' has no option --%s; 'tesela %s --help' lists what it has",
                    verb->name, found->name, verb->name);
    }
    return read_option(found, value, options);
}

// Options and inputs may come in any order, and everything after "--" is an input. The inputs are
// gathered at the start of `arguments`.
static Status read_arguments(const Verb *verb, char **arguments, Options *options) {
    Status status = STATUS_DONE;
    bool allows_options = true;
    options->inputs = arguments;
    for (char **next = arguments; status == STATUS_DONE && !options->help && *next; next++) {
        if (!allows_options || **next != '-' || !(*next)[1]) {
            arguments[options->input_count++] = *next;
        } else if (strcmp(*next, "--") == 0) {
            allows_options = false;
        } else {
            status = take_option(verb, &next, options);
        }
    }
    return status;
}

Status verb_run(const Verb *verb, char **arguments) {
    Options options = {.seed = "0", .moves = ""};
    if (read_arguments(verb, arguments, &options) != STATUS_DONE) {
        return STATUS_USAGE;
    }
    if (options.help) {
        fputs(verb->help, stdout);
        if (!(verb->accepted & OPTION_SEVERAL_INPUTS)) {
            puts("\n" ALLOW_FOLDER_HELP);
        }
        return STATUS_DONE;
    }
    if (verb->accepted & OPTION_SEVERAL_INPUTS && !options.input_count) {
        return fail(STATUS_USAGE, "'%s' takes one map or more, and was given none", verb->name);
    }
    if (!(verb->accepted & OPTION_SEVERAL_INPUTS) && options.input_count != 1) {
        return fail(STATUS_USAGE, "'%s' takes one %s, and was given %u", verb->name,
                    verb->accepted & OPTION_FOLDER_INPUT ? "folder" : "game file",
                    options.input_count);
    }
    if (verb->accepted & OPTION_OUTPUT && !options.output) {
        return fail(STATUS_USAGE, "'%s' needs a file to write: add -o FILE", verb->name);
    }
    options.game = options.inputs[0];
    return verb->run(&options);
}
