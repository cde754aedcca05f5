// The language's options, rule commands and LEVELS keywords, as tables that any tool can read. The
// rows of the first two are written in format/options.h and format/commands.h, because the runtime
// needs their constants. Those of the third are in levels.c.
#pragma once

#include "src/lang/game.h"
#include "src/text/token.h"

typedef enum {
    // If one of these is given twice, the last counts.
    OPTION_FLAG, // has no value, and is stored as a bool
    OPTION_TEXT,
    OPTION_URL, // text, stored without "http://" or "https://"
    OPTION_PALETTE,
    OPTION_COLOUR,
    OPTION_SECONDS, // stored as a uint32_t of milliseconds
    OPTION_SPRITE_SIZE,
    OPTION_SCREEN_SIZE,
    OPTION_SMOOTHSCREEN,
    OPTION_SONG,
    OPTION_PICTURE,
    // Each line of one of these adds to a list.
    OPTION_ART_MODE,
    OPTION_CREDIT,
} OptionKind;

typedef enum {
    STORAGE_NONE,
    STORAGE_GAME,
    STORAGE_ART_MODE, // each art mode has its own value
} OptionStorage;

typedef struct {
    const char *name;
    const char *help;
    OptionKind kind;
    OptionStorage storage;
    uint32_t offset;        // of the value, within Game or ArtMode
    uint32_t default_value; // of a colour or a time
    bool is_extension;      // a source that uses it is in the extended dialect
} Option;

typedef enum {
    ARGUMENT_NONE,
    ARGUMENT_TEXT, // the rest of the line, stored as an index into Game.messages
} ArgumentKind;

// What the parser and the solver must know of a command. The solver ignores one that has none of
// the last five flags, so such a command must have no effect on how a level can be won.
typedef enum {
    COMMAND_PLAYS_SOUND = 1 << 0,
    COMMAND_NEEDS_STATUS_LINE = 1 << 1,
    COMMAND_CHANGES_OUTCOME = 1 << 2, // so its rule matters even if that changes no cell
    COMMAND_WINS = 1 << 3,
    COMMAND_ADDS_TURN = 1 << 4,
    COMMAND_SAVES_POSITION = 1 << 5, // so later turns depend on more than the board
    COMMAND_RESTORES_POSITION = 1 << 6,
} CommandFlag;

typedef struct {
    const char *name;
    const char *help;
    uint32_t flags;
    ArgumentKind argument;
} CommandInfo;

typedef struct LevelParser LevelParser;

// A word that starts a line of LEVELS.
typedef struct {
    const char *name;
    const char *help;
    void (*parse)(LevelParser *parser, Token word); // reads what follows the word
} LevelKeyword;

// Each row is counted as one byte of an array.
#define ONE_BYTE(...) 0,
enum {
    OPTION_COUNT = sizeof((char[]){FOR_EACH_OPTION(ONE_BYTE, ONE_BYTE, ONE_BYTE)}),
};
#undef ONE_BYTE

extern const Option PRELUDE_OPTIONS[OPTION_COUNT];
extern const CommandInfo RULE_COMMANDS[PACK_COMMAND_COUNT]; // indexed by PackCommand
extern const LevelKeyword LEVEL_KEYWORDS[];
extern const uint32_t LEVEL_KEYWORD_COUNT;
