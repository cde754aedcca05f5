// The state of one compilation, and the functions that the files of this folder share.
//
// Once the dialect is decided, the source is read from top to bottom, and each section has a file
// that parses it. OBJECTS, LEGEND and COLLISIONLAYERS define the names. Then objects are numbered.
// From there on, each rule, win condition and level goes into the Game as soon as it has been read.
//
// In the grammars above the parsers, [x] is optional, {x} is zero or more, and x... is one or more.
#pragma once

#include "src/lang/compile.h"
#include "src/lang/sprites.h"

#define IGNORED_PREFIX "this line is ignored: "

typedef enum {
    SECTION_PRELUDE,
    SECTION_OBJECTS,
    SECTION_LEGEND,
    SECTION_SOUNDS,
    SECTION_LAYERS,
    SECTION_RULES,
    SECTION_WIN_CONDITIONS,
    SECTION_LEVELS,
    SECTION_END,
} Section;

typedef struct {
    Symbol *symbol;
    Object object;
    uint32_t last_layer_entry; // its last index in Compiler.layer_entries
    DrawingList drawings;
} DeclaredObject;

// A line of SOUNDS about objects, kept until they have been numbered.
typedef struct {
    Symbol *subject;
    ObjectSound sound;
} PendingSound;

struct Compiler {
    Arena *arena;
    Game *game;
    bool is_extended;      // its dialect, which is decided before parsing; see dialect.c
    bool *found_extension; // null except in the trial parse that decides it

    Lexer lexer;
    Section section;
    Section next_section;
    uint32_t heading_lines[SECTION_END]; // the line of each heading, or 0 until it is seen

    NameTable names;
    SetTable sets;
    uint32_t palette;
    SpriteTables sprite_tables;
    LIST(DeclaredObject) objects; // until numbering, an object's `number` is its index here
    SymbolList layer_entries;     // every mention of an object in a layer
    bool is_numbered;
    const Symbol *background; // null if it is missing or unusable

    Files files;
    Readers readers;
    Table file_names; // numbers the names as they are written, for `files_by_name`
    LIST(File) files_by_name;
    Table file_paths; // numbers the paths that they lead to, for `game_files`
    LIST(const GameFile *) game_files;
    Table song_paths;
    LIST(GameFile) songs;

    Table sound_table; // its keys are Sounds
    LIST(PendingSound) sounds;
    LIST(const char *) messages;
};

// Moves to the next statement of this section. At its end, sets `next_section` and returns false.
bool next_statement(Compiler *compiler);

void parse_prelude(Compiler *compiler);
void parse_objects(Compiler *compiler);
void parse_legend(Compiler *compiler);
void parse_sounds(Compiler *compiler);
void parse_layers(Compiler *compiler);
void parse_rules(Compiler *compiler);
void parse_win_conditions(Compiler *compiler);
void parse_levels(Compiler *compiler);

void number_objects(Compiler *compiler);
// Works out a symbol's set, its layer and whether it is usable. Objects must have been numbered.
void resolve_symbol(Compiler *compiler, Symbol *symbol);
ObjectFilter symbol_filter(const Symbol *symbol);
void report_unusable_symbols(Compiler *compiler);
void finish_sounds(Compiler *compiler);

// Adds a text to Game.messages, and returns its index.
uint32_t add_message(Compiler *compiler, Token text);

// ---- colours.c ----

#define BLACK 0xFF000000U
#define WHITE 0xFFFFFFFFU

typedef struct {
    Colour colour;
    uint32_t size; // the length of its text, or 0 if there is no colour
} ColourMatch;

// Reads the colour that `token` starts with. Palette 0 is the default.
ColourMatch match_colour(Token token, uint32_t palette);
// Adds advice to a diagnostic about `token`: the likely colour, or how to write one.
void advise_on_colour(Compiler *compiler, Token token);
// Finds a palette by name or number. If there is none, warns and returns the one in use.
uint32_t find_palette(Compiler *compiler, Token token);

// ---- file_names.c ----

// Returns whether the text is in quotes or has an extension, as no sound's seed does.
bool looks_like_file_name(Token text);
// Reads a name in double quotes. Returns an empty token after an error.
Token take_quoted(Compiler *compiler);
// Reads the named file, or finds that it has been read. Returns null after an error.
const GameFile *open_game_file(Compiler *compiler, Token name);
// Takes a name that runs to the end of the line, and opens that file. Returns null after an error.
const GameFile *parse_file(Compiler *compiler);
// The same, but if the line has no name, reports at `word` that `keyword` needs the name of `what`.
const GameFile *expect_file(Compiler *compiler, Token word, const char *keyword, const char *what);
// Reads what follows the word `music`, and returns an index into Game.songs or NO_MUSIC.
uint32_t parse_music(Compiler *compiler, Token word);
// Adds a song to Game.songs unless it is there, and returns its index.
uint32_t add_song(Compiler *compiler, GameFile song);

// ---- dialect.c ----

// Sets the dialect, and gives the lexer its rules for `//`. The lexer must have just been started.
void decide_dialect(Compiler *compiler);
// Parsers call this at anything that PuzzleScript cannot read. It ends decide_dialect()'s trial.
void note_extension(Compiler *compiler);
// Returns how to make a comment of `slashes`, which are in the current line and were not one.
const char *slash_comment_advice(const Compiler *compiler, const char *slashes);

#define UNSUPPORTED_SUFFIX "which Tesela does not support"
#define SLASH_COMMENT_MESSAGE "'//' does not start a comment here"

// Each of these reports a word of PuzzleScript Plus or Next, and returns false for any other word.
bool report_foreign_option(Compiler *compiler, Token word);
bool report_foreign_section(Compiler *compiler, Token line);
bool report_foreign_rule_word(Compiler *compiler, Token word);
bool report_foreign_level_keyword(Compiler *compiler, Token word);
// For a word such as `text:a`. `is_valid` says that PuzzleScript would accept it, as a further name
// of the object, and then it gets only a warning.
bool report_foreign_sprite_word(Compiler *compiler, Token word, bool is_valid);
