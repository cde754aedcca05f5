// The commands (verbs) of `tesela`, and their options. Each verb is one file. `tesela --help`, the
// man page and the shell completions are all made from the two tables here, VERBS and OPTION_NAMES.
#pragma once

#include "src/project/disk.h"

#define PROGRAM_USAGE "tesela COMMAND GAME [options]"
#define PROGRAM_PURPOSE                                                                            \
    "Turns a PuzzleScript game into a GBA ROM, a DS ROM, a web page or Arduino firmware,\n"        \
    "or plays it."
#define EXIT_STATUS_HELP                                                                           \
    "0 done, 1 a fault in the game or a file, 2 wrong usage,\n"                                    \
    "3 the game does not fit the target."
#define ALLOW_FOLDER_HELP                                                                          \
    "A game may name files in its own folder. --allow-folder DIR adds another."

// Each verb accepts some of these.
enum {
    OPTION_HELP = 0,
    OPTION_JSON = 1 << 0,
    OPTION_OUTPUT = 1 << 1, // a verb that accepts it requires it
    OPTION_LEVEL = 1 << 2,
    OPTION_START_LEVEL = 1 << 3,
    OPTION_SEED = 1 << 4,
    OPTION_MOVES = 1 << 5,
    OPTION_TARGET = 1 << 6,
    OPTION_TRACE = 1 << 7,
    OPTION_TIME_LIMIT = 1 << 8,
    OPTION_JOBS = 1 << 9,
    OPTION_MEMORY = 1 << 10,
    OPTION_OPTIMAL = 1 << 11,
    OPTION_SAVE = 1 << 12,
    OPTION_ART = 1 << 13,
    OPTION_ALLOW_FOLDER = 1 << 14, // every verb accepts it
    OPTION_PREVIEW = 1 << 15,
    OPTION_SEVERAL_INPUTS = 1 << 16, // not an option: the verb takes more than one file
    OPTION_FOLDER_INPUT = 1 << 17,   // not an option: it takes a folder in place of a game
};

// The command line's options, checked for form.
typedef struct {
    const char *game;
    char *const *inputs; // the first is `game`
    uint32_t input_count;
    const char *output;
    const char *preview; // null if not given
    const char *target;  // null if not given
    const char *seed;    // "0" if not given
    const char *moves;   // as move_print() writes them; "" if not given
    uint32_t level;      // of --level or --start-level, from 1; 0 if not given
    uint32_t art;        // the art mode, from 1; 0 if not given
    AllowedFolders allowed_folders;
    bool help;
    bool json;
    bool trace;
    double time_limit; // in seconds; this and the next two are 0 if not given
    uint32_t jobs;
    uint64_t memory; // in bytes
    bool optimal;
    bool save;
} Options;

typedef struct {
    const char *name; // without its dashes
    uint32_t option;  // an OPTION_ bit
    bool takes_value;
    char letter; // of its short form, or 0
    // Where a plain flag or string goes in Options. Other values have a case in read_option().
    size_t field_offset;
} OptionName;

typedef enum {
    STATUS_DONE,
    STATUS_FAULT, // in the game or a file
    STATUS_USAGE,
    STATUS_DOES_NOT_FIT,
} Status;

typedef struct {
    const char *name;
    const char *summary; // one line, for `tesela --help`
    const char *help;    // for `tesela VERB --help`: usage, what it does, options
    uint32_t accepted;   // OPTION_ bits
    Status (*run)(const Options *options);
} Verb;

extern const Verb audio_verb;
extern const Verb build_verb;
extern const Verb check_verb;
extern const Verb new_verb;
extern const Verb play_verb;
extern const Verb replay_verb;
extern const Verb shot_verb;
extern const Verb solve_verb;
extern const Verb tiles_verb;
extern const Verb verify_verb;

// It ends with a null.
extern const Verb *const VERBS[];
// The options of all verbs. It ends with a null name.
extern const OptionName OPTION_NAMES[];

bool verb_accepts(const Verb *verb, uint32_t option);

// Reads the arguments that follow the verb's name, which end with a null, and runs the verb.
Status verb_run(const Verb *verb, char **arguments);
// Prints "tesela: error: ..." and returns `status`.
Status fail(Status status, const char *format, ...) __attribute__((format(printf, 2, 3)));
