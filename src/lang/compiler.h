// The state of one compilation, and the parser of each section.
//
// The source is read once, from top to bottom. OBJECTS, LEGEND and COLLISIONLAYERS give names their
// meanings; then objects are numbered; and from there on each rule, win condition and level goes
// into the Game as soon as it has been read.
//
//   source/     characters, tokens, lines and comments
//   report/     diagnostics, suggestions, and the words of other dialects
//   names/      names, their meanings, and sets of objects
//   sections/   a parser for each section
//   art/        from the lines of an object to its sprites
//   rules/      from a rule as written to its variants
#pragma once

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

typedef enum {
    DIALECT_PUZZLESCRIPT,
    DIALECT_EXTENDED,
} Dialect;

typedef struct {
    Symbol *symbol;
    Object object;
    uint32_t last_layer_entry; // its place in Compiler.listings
    DrawingList drawings;
} DeclaredObject;

// A line of SOUNDS about objects, which waits for them to be numbered.
typedef struct {
    Symbol *subject;
    ObjectSound sound;
} PendingSound;

struct Compiler {
    Arena *arena;
    Game *game;
    Dialect dialect;       // decided before parsing, for the whole source
    bool *found_extension; // null except in the trial parse that decides it

    Lexer lexer;
    Section section;
    Section next_section;
    uint32_t heading_lines[SECTION_END]; // 0 until seen

    NameTable names;
    SetTable sets;
    uint32_t palette;
    SpriteTables sprite_tables;
    LIST(DeclaredObject) objects; // an object's `number` is its place here, until numbering
    SymbolList layer_entries;     // every mention of an object in a layer
    bool is_numbered;
    const Symbol *background; // null if there is none fit for use

    Files files;
    MapReader maps;
    RegionReader regions;
    Table file_names; // as written
    LIST(File) files_by_name;
    Table file_paths; // as found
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
// Gives a meaning made of numbered objects its set, layer and flaw.
void resolve_symbol(Compiler *compiler, Symbol *symbol);
ObjectFilter symbol_filter(const Symbol *symbol);
void report_unusable_symbols(Compiler *compiler);
void finish_sounds(Compiler *compiler);

// Returns its index in Game.messages.
uint32_t add_message(Compiler *compiler, Token text);

// Returns the value of a number that is not negative. Returns -1 if the token is anything else.
double parse_number(Token value);

// ---- colours.c ----

#define BLACK 0xFF000000U
#define WHITE 0xFFFFFFFFU

typedef struct {
    Colour colour;
    uint32_t size; // of its text; 0 if there is no colour
} ColourMatch;

// The colour that `token` starts with. Palette 0 is the default.
ColourMatch match_colour(Token token, uint32_t palette);
// Follows a diagnostic about `token` with the likely colour, or how to write one.
void advise_on_colour(Compiler *compiler, Token token);
// By name or number. Warns of one that does not exist, and then returns the palette in use.
uint32_t find_palette(Compiler *compiler, Token token);

// ---- file_names.c ----

// Whether the rest of a line is in quotes or has an extension, as no seed does.
bool looks_like_file_name(Token text);
// Reads a name in double quotes. Empty after an error.
Token take_quoted(Compiler *compiler);
// Null after an error.
const GameFile *open_game_file(Compiler *compiler, Token name);
// Reads a name that runs to the end of the line, and its file. Null after an error.
const GameFile *parse_file(Compiler *compiler);
// The same, but if the line has no name, reports at `word` that `keyword` needs the name of `what`.
const GameFile *expect_file(Compiler *compiler, Token word, const char *keyword, const char *what);
// Reads what follows the word `music`, and returns an index into Game.songs or NO_MUSIC.
uint32_t parse_music(Compiler *compiler, Token word);
// Returns its index in Game.songs.
uint32_t add_song(Compiler *compiler, GameFile song);

// ---- dialect.c ----

// Sets the dialect, and gives the lexer its rules for `//`. The lexer must have just been started.
void decide_dialect(Compiler *compiler);
// Parsers call this at anything that PuzzleScript cannot read. It ends decide_dialect()'s trial.
void note_extension(Compiler *compiler);

#define UNSUPPORTED_SUFFIX "which Tesela does not support"
#define SLASH_COMMENT_MESSAGE "'//' does not start a comment here"
#define SLASH_COMMENT_ADVICE                                                                       \
    "put a space before it, and begin the file with a '//' comment; or use (parentheses)"

bool report_foreign_option(Compiler *compiler, Token word);
bool report_foreign_section(Compiler *compiler, Token line);
bool report_foreign_rule_word(Compiler *compiler, Token word);
bool report_foreign_level_command(Compiler *compiler, Token word);
// Such as `text:a`. As an object's further name it is valid PuzzleScript, and gets a warning.
bool report_foreign_sprite_word(Compiler *compiler, Token word, bool is_valid);
