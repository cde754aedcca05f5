// Compiles a source: decides its dialect, finds its headings, and calls each section's parser.
#include <string.h>

#include "src/lang/compile.h"
#include "src/lang/compiler.h"
#include "src/lang/exported_page.h"

uint32_t add_message(Compiler *compiler, Token text) {
    LIST_PUSH(compiler->arena, &compiler->messages,
              arena_string(compiler->arena, text.text, text.size));
    charge_budget(&compiler->lexer, text.size + 8 * sizeof(char *));
    return compiler->messages.count - 1;
}

// ---- Sections ----

static const struct {
    const char *word;
    const char *title;
    void (*parse)(Compiler *compiler);
} SECTIONS[SECTION_END] = {
    [SECTION_PRELUDE] = {"", "", parse_prelude},
    [SECTION_OBJECTS] = {"objects", "OBJECTS", parse_objects},
    [SECTION_LEGEND] = {"legend", "LEGEND", parse_legend},
    [SECTION_SOUNDS] = {"sounds", "SOUNDS", parse_sounds},
    [SECTION_LAYERS] = {"collisionlayers", "COLLISIONLAYERS", parse_layers},
    [SECTION_RULES] = {"rules", "RULES", parse_rules},
    [SECTION_WIN_CONDITIONS] = {"winconditions", "WINCONDITIONS", parse_win_conditions},
    [SECTION_LEVELS] = {"levels", "LEVELS", parse_levels},
};

static void ignore_rest(Compiler *compiler, const char *what) {
    if (more_on_line(&compiler->lexer)) {
        warn_at(compiler, take_until_comment(&compiler->lexer),
                "this text is ignored: only a comment can follow %s", what);
    }
}

// In LEVELS, '=' may be an object, so the row has to be the whole line.
static bool skip_row_of_equals(Compiler *compiler) {
    const char *at = compiler->lexer.at;
    if (*at != '=') {
        return false;
    }
    if (compiler->section == SECTION_LEVELS) {
        for (const char *next = at; *next; next += *next == '=' ? 1 : spaces_size(next)) {
            if (*next != '=' && !starts_with_space(next)) {
                return false;
            }
        }
    }
    take_bytes(&compiler->lexer, (uint32_t)strspn(at, "="));
    ignore_rest(compiler, "a row of '='");
    return true;
}

// Returns whether an unknown line is probably a misspelt heading: it could be nothing else, or it
// stands between two rows of '='.
static bool may_be_heading(Compiler *compiler, Token word, bool follows_equals) {
    const Lexer *lexer = &compiler->lexer;
    if (compiler->section == SECTION_OBJECTS) {
        return follows_equals && lexer->next_line && *lexer->next_line == '=';
    }
    return word.size && !memchr(lexer->statement.text, '=', lexer->statement.size) &&
           !find_name(compiler, word)->in_rules;
}

static Section read_misspelt_heading(Compiler *compiler) {
    const Token line = compiler->lexer.statement;
    const Section expected = (Section)(compiler->section + 1);
    if (report_foreign_section(compiler, line)) {
        compiler->lexer.halted = true;
        return SECTION_END;
    }
    if (!resembles_any(line, WORDS_FROM(&SECTIONS[expected], 1))) {
        return SECTION_PRELUDE;
    }
    error_at(compiler, line, "there is no section called '%s'", excerpt(line).text);
    advise(compiler, "did you mean '%s'?", SECTIONS[expected].title);
    return expected;
}

// Returns the section that the statement names, or SECTION_PRELUDE if it is not a heading.
static Section read_heading(Compiler *compiler, bool follows_equals) {
    const Token word = take_letters(&compiler->lexer);
    for (uint32_t section = SECTION_OBJECTS; section < SECTION_END; section++) {
        if (token_is(word, SECTIONS[section].word)) {
            ignore_rest(compiler, "the name of a section");
            return (Section)section;
        }
    }
    rewind_to(&compiler->lexer, word);
    return may_be_heading(compiler, word, follows_equals) ? read_misspelt_heading(compiler)
                                                          : SECTION_PRELUDE;
}

bool next_statement(Compiler *compiler) {
    bool follows_equals = false;
    compiler->lexer.follows_blank_line = false;
    compiler->next_section = SECTION_END;
    while (lexer_next_line(&compiler->lexer)) {
        const Section section = compiler->section;
        if (compiler->lexer.follows_stray_parenthesis &&
            (section == SECTION_PRELUDE || section >= SECTION_RULES)) {
            advise(compiler, "remove it, or the rest of the line is ignored");
            continue;
        }
        if (skip_row_of_equals(compiler)) {
            follows_equals = true;
            continue;
        }
        const Section heading =
            section == SECTION_LEVELS ? SECTION_PRELUDE : read_heading(compiler, follows_equals);
        if (heading == SECTION_PRELUDE) {
            return true;
        }
        compiler->next_section = heading;
        break;
    }
    return false;
}

// Returns whether `section` cannot be read, here or by PuzzleScript, unless `earlier` has been.
static bool depends_on(Section section, Section earlier) {
    return earlier == SECTION_OBJECTS || (earlier == SECTION_LAYERS && section > earlier);
}

static void report_missing(Compiler *compiler, Section section, Section missing) {
    const bool is_error = depends_on(section, missing) || missing == SECTION_SOUNDS;
    report_at(compiler, is_error ? SEVERITY_ERROR : SEVERITY_WARNING, compiler->lexer.statement,
              "the section %s has to come before %s", SECTIONS[missing].title,
              SECTIONS[section].title);
    advise(compiler, "every section needs its heading, even if it is empty: OBJECTS, LEGEND, "
                     "SOUNDS, COLLISIONLAYERS, RULES, WINCONDITIONS, LEVELS");
    if (depends_on(section, missing)) {
        compiler->lexer.halted = true;
    }
}

static void check_order(Compiler *compiler, Section section) {
    const Token heading = compiler->lexer.statement;
    if (compiler->heading_lines[section]) {
        halt_at(compiler, heading, "the section %s has already begun, on line %u",
                SECTIONS[section].title, compiler->heading_lines[section]);
        advise(compiler, "a section comes once, and its name cannot be used for anything else");
    } else if (compiler->is_numbered && section == SECTION_LEGEND) {
        halt_at(compiler, heading, "the section LEGEND has to come before RULES");
    }
    for (uint32_t earlier = compiler->section + 1U; earlier < section; earlier++) {
        if (!compiler->heading_lines[earlier]) {
            report_missing(compiler, section, (Section)earlier);
        }
    }
    compiler->heading_lines[section] = heading.line;
}

static void check_ending(Compiler *compiler) {
    const Lexer *lexer = &compiler->lexer;
    const bool has_levels = compiler->game->stage_count;
    if (lexer->comment_depth) {
        report_at(compiler, has_levels ? SEVERITY_WARNING : SEVERITY_ERROR, lexer->comment_opener,
                  "this comment is never closed, so the rest of the file is ignored");
        advise(compiler, "end it with ')'; each '(' inside it needs its own");
    } else if (compiler->section == SECTION_PRELUDE) {
        error_at(compiler, (Token){0}, "there is no game here: the file has no OBJECTS section");
    } else if (compiler->section != SECTION_LEVELS) {
        error_at(compiler, lexer->statement, "the file ends without a LEVELS section");
    }
}

// source = prelude {heading section}
static void parse_sections(Compiler *compiler) {
    parse_prelude(compiler);
    while (compiler->next_section != SECTION_END) {
        const Section section = compiler->next_section;
        check_order(compiler, section);
        compiler->section = section;
        compiler->lexer.word_ends = section == SECTION_RULES ? "]>" : NULL;
        if (section > SECTION_LAYERS && !compiler->is_numbered && !compiler->lexer.halted) {
            number_objects(compiler);
        }
        if (compiler->lexer.halted) {
            return;
        }
        SECTIONS[section].parse(compiler);
    }
    check_ending(compiler);
}

// ---- The whole compilation ----

static void parse_file_text(Compiler *compiler, const char *file, size_t size) {
    if (size > MAX_SOURCE_BYTES) {
        halt_at(compiler, (Token){0}, "the file is larger than the limit of %d MB",
                MAX_SOURCE_BYTES >> 20);
        return;
    }
    const GameText source = extract_game_text(file, size, compiler->arena);
    if (source.problem) {
        halt_at(compiler, (Token){0}, "%s", source.problem);
        return;
    }
    lexer_start(&compiler->lexer, source.text, source.size);
    decide_dialect(compiler);
    parse_sections(compiler);
}

const Game *lang_compile(const char *source, size_t size, Files files, Diagnostics *diagnostics) {
    return lang_compile_with_readers(source, size, files, (Readers){0}, diagnostics);
}

const Game *lang_compile_with_readers(const char *source, size_t size, Files files, Readers readers,
                                      Diagnostics *diagnostics) {
    Game *game = ARENA_NEW(diagnostics->arena, Game, 1);
    game->title_music = NO_MUSIC;
    for (uint32_t i = 0; i < PACK_SOUND_EVENT_COUNT; i++) {
        game->event_sounds[i] = NO_SOUND;
    }
    Compiler compiler = {
        .arena = diagnostics->arena,
        .game = game,
        .files = files,
        .readers = readers,
        .lexer.diagnostics = diagnostics,
    };
    intern_keywords(&compiler);
    parse_file_text(&compiler, source, size);
    if (compiler.is_numbered && !compiler.lexer.halted) {
        finish_sounds(&compiler);
        warn_of_unused_walk(&compiler);
        report_unusable_symbols(&compiler);
    }
    game->messages = compiler.messages.items;
    game->message_count = compiler.messages.count;
    game->songs = compiler.songs.items;
    game->song_count = compiler.songs.count;
    diagnostics_sort(diagnostics);
    return diagnostics->error_count ? NULL : game;
}
