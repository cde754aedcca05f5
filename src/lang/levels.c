// LEVELS.
//
//   levels = {row | keyword argument}
//
// A level is a run of rows, ended by a blank line or by a line that starts with one of
// LEVEL_KEYWORDS. It is as wide as its first row: longer rows are cut, and shorter ones repeat
// their last cell.
//
// A glyph is a one-character name. Cells are first read as the ids of their glyphs' sets, so that
// the background can be added once for each distinct set instead of once for each cell.
#include <string.h>

#include "src/lang/levels.h"

enum {
    FIRST_ASTRAL_CODE = 0x10000,
};

static void add_stage(Compiler *compiler, LevelParser *levels, bool is_message, uint32_t index) {
    end_quiz(levels);
    levels->quiz.follows_level = !is_message;
    report_unused_picture(compiler, &levels->story);
    LIST_PUSH(compiler->arena, &levels->stages, (Stage){is_message, index, levels->music});
    levels->unplayed_music = (Token){0};
}

static void report_bad_glyph(Compiler *compiler, Token token, const Symbol *symbol) {
    if (symbol) {
        error_at(compiler, token,
                 "'%s' is defined with 'or', so a level cannot tell which is meant",
                 excerpt(token).text);
        advise(compiler, "to put several objects in a cell, join them with 'and'");
    } else if (starts_with_space(token.text)) {
        error_at(compiler, token, "a row of a level cannot have a space in it");
    } else {
        error_at(compiler, token, "'%s' is not in the legend", excerpt(token).text);
        advise(compiler, "add a line such as '%s = Wall' to the LEGEND", excerpt(token).text);
    }
}

static Name *glyph_name(Compiler *compiler, LevelParser *levels, Token token, uint32_t code) {
    if (code < FIRST_NON_ASCII) {
        if (!levels->ascii_names[code]) {
            levels->ascii_names[code] = find_name(compiler, token);
        }
        return levels->ascii_names[code];
    }
    Name *name = find_name(compiler, token);
    if (code >= FIRST_ASTRAL_CODE && name->in_levels && !levels->warned_of_astral_glyph) {
        levels->warned_of_astral_glyph = true;
        warn_at(compiler, token,
                "Tesela takes '%s' as one cell, but PuzzleScript itself refuses it",
                excerpt(token).text);
    }
    return name;
}

// Checks a glyph at its first use in a level, and returns the id of its set.
static uint32_t add_glyph(Compiler *compiler, LevelParser *levels, Name *name, Token token) {
    Symbol *symbol = name->in_levels;
    if (!symbol || symbol->kind == SYMBOL_PROPERTY) {
        if (name->level_mark != levels->mark) {
            report_bad_glyph(compiler, token, symbol);
        }
        name->level_mark = levels->mark;
        levels->has_error = true;
        return 0;
    }
    if (levels->glyph_count++ == UINT16_MAX) {
        halt_at(compiler, token, "a level cannot use more than %d symbols", UINT16_MAX);
    }
    levels->has_error |= !use_symbol(symbol);
    symbol->mark = levels->mark;
    return symbol->set->id;
}

// Returns the part of the row that did not fit.
static Token read_cells(Compiler *compiler, LevelParser *levels, Token row) {
    uint32_t set_id = 0;
    const char *at = row.text;
    for (uint32_t x = 0; x < levels->width; x++) {
        if (at < row.text + row.size) {
            const Character character = decode_character(at);
            const Token token = {at, character.size, row.line};
            Name *name = glyph_name(compiler, levels, token, character.code);
            const Symbol *symbol = name->in_levels;
            set_id = symbol && symbol->mark == levels->mark
                         ? symbol->set->id
                         : add_glyph(compiler, levels, name, token);
            at += character.size;
        }
        LIST_PUSH(compiler->arena, &levels->cells, set_id);
    }
    return token_after(row, (uint32_t)(at - row.text));
}

static bool has_room_for_row(Compiler *compiler, const LevelParser *levels, Token row) {
    if (levels->width > MAX_LEVEL_SIDE || levels->height == MAX_LEVEL_SIDE) {
        halt_at(compiler, row, "a level cannot be more than %d cells wide or high", MAX_LEVEL_SIDE);
    } else if (levels->cells.count + levels->width > MAX_LEVEL_CELLS) {
        halt_at(compiler, row, "a level cannot have more than %d cells", MAX_LEVEL_CELLS);
    }
    charge_budget(&compiler->lexer, levels->width * sizeof(uint16_t));
    return !compiler->lexer.halted;
}

static void parse_row(Compiler *compiler, LevelParser *levels) {
    const Token row = take_until_comment(&compiler->lexer);
    const uint32_t width = count_characters(row.text, row.size);
    if (!levels->height) {
        levels->first_row = row;
        levels->width = width;
        levels->mark = next_mark(compiler);
    }
    if (!has_room_for_row(compiler, levels, row)) {
        return;
    }
    const Token excess = read_cells(compiler, levels, row);
    levels->height++;
    if (width != levels->width && !levels->has_error && (!levels->is_ragged || excess.size)) {
        levels->is_ragged = true;
        warn_at(compiler, excess, "this row has %u cells, but the level's first has %u, so %s",
                width, levels->width, excess.size ? "it is cut" : "its last cell is repeated");
    }
    ignore_text_after_comment(&compiler->lexer, "the row");
}

// Returns the first object on the background's layer, searching down each column in turn.
static uint32_t find_background(const Compiler *compiler, const Level *level,
                                const uint32_t *set_ids, Layer layer) {
    for (uint32_t x = 0; x < level->width; x++) {
        for (uint32_t y = 0; y < level->height; y++) {
            const InternedSet *set = compiler->sets.list.items[set_ids[y * level->width + x]];
            const uint32_t object = set_object_on_layer(set, layer);
            if (object != NOT_FOUND) {
                return object;
            }
        }
    }
    return compiler->background->number;
}

static InternedSet *with_background(Compiler *compiler, InternedSet *set, Layer layer,
                                    uint32_t background) {
    if (set_object_on_layer(set, layer) != NOT_FOUND) {
        return set;
    }
    ObjectBits bits = {0};
    bits_add(&bits, background);
    bits_add_set(&bits, set, &compiler->sets);
    return intern_set(compiler, &bits);
}

void fill_level(Compiler *compiler, Level *level, const uint32_t *set_ids, Token line) {
    const uint32_t mark = next_mark(compiler);
    const Layer layer = compiler->game->layers[compiler->background->layer];
    const uint32_t background = level->scenery ? level->scenery->background
                                               : find_background(compiler, level, set_ids, layer);
    const uint32_t count = (uint32_t)level->width * level->height;
    uint16_t *cells = ARENA_NEW(compiler->arena, uint16_t, count);
    LIST(ObjectSet) contents = {0};
    for (uint32_t i = 0; i < count; i++) {
        InternedSet *set = compiler->sets.list.items[set_ids[i]];
        if (set->level_mark != mark) {
            InternedSet *filled = with_background(compiler, set, layer, background);
            if (filled->level_mark != mark) {
                filled->content = (uint16_t)contents.count;
                LIST_PUSH(compiler->arena, &contents, filled->objects);
            }
            set->level_mark = filled->level_mark = mark;
            set->content = filled->content;
            if (contents.count > UINT16_MAX) {
                halt_at(compiler, line, "a level cannot have more than %d different cells",
                        UINT16_MAX);
                break;
            }
        }
        cells[i] = set->content;
    }
    level->cells = cells;
    level->contents = contents.items;
    level->content_count = contents.count;
}

static void add_level(Compiler *compiler, LevelParser *levels, Level level) {
    if (levels->levels.count == MAX_LEVELS) {
        halt_at(compiler, compiler->lexer.statement, "a game cannot have more than %d levels",
                MAX_LEVELS);
    }
    level.move_limit = levels->story.move_limit;
    levels->story.move_limit = 0;
    if (level.move_limit && level.world) {
        error_at(compiler, levels->story.limit_word, "a world cannot have a 'move_limit'");
    }
    add_stage(compiler, levels, false, levels->levels.count);
    LIST_PUSH(compiler->arena, &levels->levels, level);
    charge_budget(&compiler->lexer, 4 * (sizeof(Level) + sizeof(Stage)));
}

static void end_level(Compiler *compiler, LevelParser *levels) {
    if (!levels->height) {
        return;
    }
    Level level = {levels->first_row.line, (uint16_t)levels->width,
                   .height = (uint16_t)levels->height};
    if (!levels->has_error && compiler->background && !compiler->lexer.halted) {
        fill_level(compiler, &level, levels->cells.items, levels->first_row);
        charge_budget(&compiler->lexer,
                      levels->glyph_count * (sizeof(ObjectSet) + compiler->sets.word_count));
    }
    add_level(compiler, levels, level);
    levels->height = levels->glyph_count = levels->cells.count = 0;
    levels->has_error = levels->is_ragged = false;
}

static void warn_of_unplayed_music(Compiler *compiler, const LevelParser *levels) {
    if (levels->unplayed_music.size && levels->music != NO_MUSIC) {
        warn_at(compiler, levels->unplayed_music,
                "this music is never heard: no level or message comes right after it");
    }
}

// ---- Lines that start with a keyword ----

// "message" text
static void parse_message_line(LevelParser *levels, Token word) {
    Compiler *compiler = levels->compiler;
    if (is_letter(decode_character(compiler->lexer.at).code)) {
        warn_at(compiler, token_end(word), "a space should follow 'message'");
    }
    const Token text = take_rest_of_line(&compiler->lexer);
    add_stage(compiler, levels, true, add_message_with_picture(compiler, &levels->story, text));
}

// "music" (file | "off")
static void parse_music_line(LevelParser *levels, Token word) {
    end_quiz(levels);
    warn_of_unplayed_music(levels->compiler, levels);
    levels->unplayed_music = word;
    levels->music = parse_music(levels->compiler, word);
}

static void parse_map_line(LevelParser *levels, Token word) {
    add_level(levels->compiler, levels, parse_map(levels->compiler, &levels->maps, word));
}
static void parse_world_line(LevelParser *levels, Token word) {
    add_level(levels->compiler, levels, parse_world(levels->compiler, levels->music, word));
}

const LevelKeyword LEVEL_KEYWORDS[] = {
    {"message", "Shows the rest of the line between levels.", parse_message_line},
    {"music", "Changes the song for what follows, or stops it with `off`.", parse_music_line},
    {"section", "Starts a named group of levels.", parse_section_line},
    {"picture", "Shows a PNG file with the next message or question.", parse_picture_line},
    {"map", "Makes a level of a Tiled map.", parse_map_line},
    {"world", "Makes one level of a Tiled world of joined maps.", parse_world_line},
    {"move_limit", "Limits the moves in the next level.", parse_move_limit_line},
    {"question", "Asks a question once the level above is won.", parse_question_line},
    {"right", "Gives the question's right answer.", parse_answer_line},
    {"wrong", "Gives the question's wrong answer.", parse_answer_line},
    {"success", "Sets the text shown when a quiz is passed.", parse_result_line},
    {"failure", "Sets the text shown when a quiz is failed.", parse_result_line},
};

const uint32_t LEVEL_KEYWORD_COUNT = COUNT_OF(LEVEL_KEYWORDS);

// Returns whether a line that starts with `word` uses it as a keyword. A row of a level may spell a
// word such as "music", and may even go on after a space if the level is so narrow that the row is
// cut there. The line is a row whenever it can be one.
static bool is_keyword_line(Compiler *compiler, const LevelParser *levels, const char *word) {
    const Token line = compiler->lexer.statement;
    const uint32_t length = (uint32_t)strlen(word);
    if (line.size > length && !starts_with_space(line.text + length)) {
        return false;
    }
    const bool continues_level = levels->height && !compiler->lexer.follows_blank_line;
    const uint32_t cells = continues_level && levels->width < line.size ? levels->width : line.size;
    bool is_row = cells <= length;
    for (uint32_t i = 0; i < cells && is_row; i++) {
        is_row = find_name(compiler, (Token){line.text + i, 1, line.line})->in_levels;
    }
    return !is_row;
}

// Returns the keyword that starts the statement, or null. As in PuzzleScript, `message` is always
// one, even with no space after it.
static const LevelKeyword *find_keyword(Compiler *compiler, const LevelParser *levels) {
    const Token line = compiler->lexer.statement;
    const char initial = ascii_lower(line.text[0]);
    for (const LevelKeyword *each = LEVEL_KEYWORDS; each < LEVEL_KEYWORDS + LEVEL_KEYWORD_COUNT;
         each++) {
        if (each->name[0] == initial && token_starts_with(line, each->name) &&
            (each->parse == parse_message_line || is_keyword_line(compiler, levels, each->name))) {
            return each;
        }
    }
    return NULL;
}

// A row has no spaces, so a word that a space follows was probably meant as a keyword.
static bool skip_unknown_keyword(Compiler *compiler, const LevelParser *levels) {
    const Token line = compiler->lexer.statement;
    const Token word = take_letters(&compiler->lexer);
    rewind_to(&compiler->lexer, word);
    const bool has_argument = word.size < line.size && starts_with_space(line.text + word.size);
    if (!has_argument || (levels->height && word.size >= levels->width)) {
        return false;
    }
    if (token_is(word, "credits")) {
        error_at(compiler, word, "'credits' belongs in the prelude, before OBJECTS");
        return true;
    }
    if (resembles_any(word, WORDS(LEVEL_KEYWORDS))) {
        error_at(compiler, word, "there is no command called '%s'", excerpt(word).text);
        suggest_word(&compiler->lexer, word, WORDS(LEVEL_KEYWORDS));
        return true;
    }
    return report_foreign_level_keyword(compiler, word);
}

void parse_levels(Compiler *compiler) {
    const Token heading = compiler->lexer.statement;
    LevelParser levels = {.compiler = compiler, .music = compiler->game->title_music};
    while (next_statement(compiler)) {
        const LevelKeyword *keyword = find_keyword(compiler, &levels);
        if (keyword || compiler->lexer.follows_blank_line) {
            end_level(compiler, &levels);
        }
        if (keyword) {
            keyword->parse(&levels, take_bytes(&compiler->lexer, (uint32_t)strlen(keyword->name)));
        } else if (!skip_unknown_keyword(compiler, &levels)) {
            parse_row(compiler, &levels);
        }
    }
    end_level(compiler, &levels);
    end_quiz(&levels);
    warn_of_unplayed_music(compiler, &levels);
    finish_story(compiler, &levels.story, levels.stages.count);
    if (!levels.stages.count && !compiler->lexer.comment_depth) {
        error_at(compiler, heading, "the game has no levels");
    }
    Game *game = compiler->game;
    game->levels = levels.levels.items;
    game->level_count = levels.levels.count;
    game->stages = levels.stages.items;
    game->stage_count = levels.stages.count;
}
