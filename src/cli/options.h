// The command line's options, checked for form. Each verb accepts some of them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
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
    OPTION_ART = 1 << 14,
    OPTION_ALLOW_FOLDER = 1 << 16, // every verb accepts it
    OPTION_PREVIEW = 1 << 20,
    OPTION_SEVERAL_INPUTS = 1 << 21, // not an option: the verb takes more than one file
    OPTION_FOLDER_INPUT = 1 << 22,   // nor this: it takes a folder in place of a game
};

enum {
    MAX_ALLOWED_FOLDERS = 16,
};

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
    const char *allowed_folders[MAX_ALLOWED_FOLDERS];
    uint32_t allowed_folder_count;
    bool json;
    bool trace;
    double time_limit; // in seconds; this and the next two are 0 if not given
    uint32_t jobs;
    uint64_t memory; // in bytes
    bool optimal;
    bool save;
} Options;
