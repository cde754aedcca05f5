// What the parsers of the LEVELS section share.
#pragma once

#include "src/lang/compiler.h"

// The state of `section`, `picture` and `move_limit`, each of which applies to a later line.
typedef struct {
    LIST(GameSection) sections;
    Token section_word;      // the keyword of the latest section
    const GameFile *picture; // a picture that is waiting for its text, or null
    LIST(Illustration) illustrations;
    Token picture_word;
    uint32_t move_limit; // a limit that is waiting for its level, or 0
    Token limit_word;
} StoryParser;

// A line of a quiz that may be given once. `word` is empty until it has been.
typedef struct {
    Token word;
    uint32_t message;
} QuizLine;

// The quiz that is being read.
typedef struct {
    bool follows_level;
    bool is_misplaced; // it follows no level, and that has been reported
    LIST(QuizQuestion) questions;
    QuizLine question; // these three belong to the current question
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
    uint32_t glyph_count;
    LIST(uint32_t) cells; // InternedSet ids
};

// Fills in the cells and contents of a level whose size is set, from an InternedSet id for each
// cell, and adds the background. `line` is where to report a level with too many distinct cells.
void fill_level(Compiler *compiler, Level *level, const uint32_t *set_ids, Token line);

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
// Calls add_message(), and gives the message the picture that is waiting, if there is one.
uint32_t add_message_with_picture(Compiler *compiler, StoryParser *story, Token text);
// Reports a picture that is waiting, when the next line is one that cannot show it.
void report_unused_picture(Compiler *compiler, StoryParser *story);
void finish_story(Compiler *compiler, StoryParser *story, uint32_t stage_count);

// ---- map_level.c and world_level.c ----

// Reads what follows the keyword `map`.
Level parse_map(Compiler *compiler, MapCache *maps, Token word);

Level level_from_map(Compiler *compiler, const Map *map, Token line);

// Reports at a place in the map. The diagnostic can then take advice.
void report_in_map(Compiler *compiler, Severity severity, FilePlace place, const char *message);

// Reads what follows the keyword `world`. `music` plays on maps that name no song.
Level parse_world(Compiler *compiler, uint32_t music, Token word);
