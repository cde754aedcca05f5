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

#include "src/lang/art/drawings.h"
#include "src/lang/game.h"
#include "src/lang/names/names.h"
#include "src/lang/report/report.h"
#include "src/lang/source/lexer.h"
#include "src/text/text.h"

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
    Meaning *meaning;
    Object object;
    uint32_t last_listing; // its place in Compiler.listings
    Drawings drawings;
} DeclaredObject;

// A line of SOUNDS about objects, which waits for them to be numbered.
typedef struct {
    Meaning *subject;
    ObjectSound sound;
} PendingSound;

struct Compiler {
    Arena *arena;
    Game *game;
    Reporter reporter;
    bool halted;
    bool is_extended; // it has shown that it is not plain PuzzleScript, by art or a `//` comment
    uint64_t spent;

    Alphabet alphabet;
    Lexer lexer;
    Section section;
    Section next_section;
    uint32_t heading_lines[SECTION_END]; // 0 until seen

    Names names;
    Sets sets;
    uint32_t palette;
    Studio studio;
    LIST(DeclaredObject) objects; // an object's `number` is its place here, until numbering
    Meanings listings;            // every mention of an object in a layer
    bool is_numbered;
    const Meaning *background; // null if there is none fit for use

    Files files;
    MapReader maps;
    RegionReader regions;
    Table file_names; // as written
    LIST(File) named_files;
    Table file_paths; // as found
    LIST(const GameFile *) game_files;
    Table song_paths;
    LIST(GameFile) songs;

    Table seeds; // its keys are Sounds
    LIST(PendingSound) sounds;
    LIST(const char *) messages;
};

// Moves to the next statement of this section. At its end, sets `next_section` and returns false.
bool next_statement(Compiler *compiler);
void parse_sections(Compiler *compiler);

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
void settle_meaning(Compiler *compiler, Meaning *meaning);
ObjectFilter filter_of(const Meaning *meaning);
void report_flaws(Compiler *compiler);
void finish_sounds(Compiler *compiler);
// Gives the player a whole walk where he has one stride, and the game a tween if it has none.
void dress_hero_for_worlds(Compiler *compiler);
void warn_of_unseen_walk(Compiler *compiler);

// Returns its index in Game.messages.
uint32_t add_message(Compiler *compiler, Token text);
