// What the parsers of the LEVELS section share.
#pragma once

#include "src/lang/compiler.h"

// The lines of LEVELS that frame its stages: `section`, `picture` and `move_limit`.

typedef struct {
    LIST(GameSection) sections;
    Token section_word;      // of the latest
    const GameFile *picture; // that waits for its text
    LIST(Illustration) illustrations;
    Token picture_word;
    uint32_t move_limit; // that waits for its level
    Token limit_word;
} StoryParser;

// A line that may be given once. Its word is empty until then.
typedef struct {
    Token word;
    uint32_t message;
} QuizLine;

// Zeroed, it follows no level.
typedef struct {
    bool follows_level;
    bool is_misplaced; // and that has been said
    LIST(QuizQuestion) questions;
    QuizLine question; // these three are of the question in hand
    QuizLine right;
    QuizLine wrong;
    QuizLine success;
    QuizLine failure;
} QuizParser;

// The maps read so far, so that each is read and reported on once.
typedef struct {
    Table paths;
    LIST(Level) levels;
} MapCache;

struct LevelParser {
    Compiler *compiler;
    LIST(Level) levels;
    LIST(Stage) stages;
    Name *ascii_names[FIRST_NON_ASCII];
    bool warned_of_astral_glyph;
    StoryParser story;
    QuizParser quiz;
    MapCache maps;
    uint32_t music;
    Token unplayed_music; // the latest `music` line, until a stage follows it

    // The level being read.
    Token first_row;
    uint32_t width;
    uint32_t height;
    uint32_t mark;
    bool has_error;
    bool is_ragged;
    SymbolList glyphs;
    LIST(uint16_t) cells;
};

// Returns the set with `background` added, unless it already has an object on that layer.
InternedSet *with_background(Compiler *compiler, InternedSet *set, Layer layer,
                             uint32_t background);

// ---- story.c ----

// Each of these reads what follows its keyword, which is `word`.
void parse_section_line(LevelParser *levels, Token word);
void parse_picture_line(LevelParser *levels, Token word);
void parse_move_limit_line(LevelParser *levels, Token word);
void parse_question_line(LevelParser *levels, Token word);
void parse_answer_line(LevelParser *levels, Token word);
void parse_result_line(LevelParser *levels, Token word);

// Gives the quiz that is being read, if any, to the last level.
void end_quiz(LevelParser *levels);
// As add_message(), with the picture that waits, if any.
uint32_t add_message_with_picture(Compiler *compiler, StoryParser *story, Token text);
// For a line that takes no picture: reports one that waits.
void report_unused_picture(Compiler *compiler, StoryParser *story);
void finish_story(Compiler *compiler, StoryParser *story, uint32_t stage_count);

// ---- map_level.c and world_level.c ----
//
// The `map` line: a Tiled map as a level.

// Reads a line that starts with the word `map`.
Level parse_map(Compiler *compiler, MapCache *maps, Token word);

Level level_from_map(Compiler *compiler, const Map *map, Token line);

// What a class places, or null: if it is empty, or after an error.
typedef const Symbol *TileSymbol;

// Reports at a place in the map. The diagnostic can then take advice.
void report_in_map(Compiler *compiler, Severity severity, FilePlace place, const char *message);

// Reads a line that starts with the word `world`. `music` is for maps that name no song.
Level parse_world(Compiler *compiler, uint32_t music, Token word);
