// Which dialect a source is in, and what that changes.
//
// Some text that Tesela gives a meaning to is also valid PuzzleScript with another meaning: `//`
// can be part of a title, a name or two cells of a level, and `copy:Wall` can be an object's name.
// A valid PuzzleScript game must keep its meaning. So Tesela's reading applies only if the source
// has something that PuzzleScript cannot read:
//
//   - an option whose row in format/options.h has `is_extension`;
//   - a line of the prelude that starts with `//`; or
//   - an art word in OBJECTS, in a place where it cannot be a name.
//
// One of these, wherever it stands, puts the whole source in the extended dialect.
#include <ctype.h>
#include <string.h>

#include "src/lang/compiler.h"

enum {
    MAX_COLUMN_SEARCHED = 400,
};

// ---- Comments that start with two slashes ----

static bool starts_message(const Compiler *compiler, Token rest, bool is_first) {
    const uint32_t length = (uint32_t)strlen("message");
    if (!token_starts_with(rest, "message")) {
        return false;
    }
    if (compiler->section == SECTION_LEVELS) {
        return is_first;
    }
    return compiler->section == SECTION_RULES && starts_with_space(rest.text + length);
}

// Returns whether the line gives a text that the game keeps, such as its title.
static bool is_text_option(Token line) {
    for (const Option *each = PRELUDE_OPTIONS; each < PRELUDE_OPTIONS + OPTION_COUNT; each++) {
        if ((each->kind == OPTION_TEXT || each->kind == OPTION_URL) && each->storage &&
            token_starts_with(line, each->name)) {
            return true;
        }
    }
    return false;
}

// Returns whether the slashes keep the meaning that they have in PuzzleScript. `first` is the line
// from its first word on.
static bool may_be_puzzlescript(Compiler *compiler, Token first, const char *slashes) {
    const bool is_first = slashes == first.text;
    const bool is_puzzlescript = !compiler->is_extended;
    switch (compiler->section) {
    case SECTION_PRELUDE:
        return is_puzzlescript && is_text_option(first);
    case SECTION_OBJECTS:
        return is_puzzlescript && !is_first;
    case SECTION_LEVELS:
        return find_name_text(compiler, "/")->in_levels &&
               (is_puzzlescript || (is_first && !starts_with_space(slashes + 2)));
    default:
        return find_name_text(compiler, "//")->in_legend ||
               (compiler->section == SECTION_LEGEND && is_first && is_puzzlescript &&
                slashes[2 + spaces_size(slashes + 2)] == '=' && slashes[2] != '=');
    }
}

static bool keeps_slashes(void *context, Token first, Token rest) {
    Compiler *compiler = context;
    if (rest.text[0] != '/' || rest.text[1] != '/') {
        return starts_message(compiler, rest, rest.text == first.text);
    }
    if (compiler->section == SECTION_PRELUDE && rest.text == first.text) {
        note_extension(compiler);
    }
    return may_be_puzzlescript(compiler, first, rest.text);
}

const char *slash_comment_advice(const Compiler *compiler, const char *slashes) {
    const bool needs_space = slashes > compiler->lexer.line_start && isgraph((uint8_t)slashes[-1]);
    if (compiler->is_extended) {
        return needs_space ? "put a space before it, or use (parentheses)" : "use (parentheses)";
    }
    return needs_space ? "put a space before it, and make the file's first line a '//' comment; "
                         "or use (parentheses)"
                       : "to allow it here, make the file's first line a '//' comment; "
                         "or use (parentheses)";
}

// If `token` comes after a `//` that was not read as a comment, the author probably meant one.
static RootCause find_failed_comment(void *context, Token token) {
    const Compiler *compiler = context;
    const Token line = compiler->lexer.statement;
    if (!token.line || token.line != line.line) {
        return (RootCause){0};
    }
    for (uint32_t i = 0; i + 1 < line.size && i < MAX_COLUMN_SEARCHED; i++) {
        const char *at = line.text + i;
        // In a level, two slashes with no space after them are more likely to be cells.
        const bool stands_apart =
            compiler->section == SECTION_LEVELS ? at[1] && at[2] == ' ' : i == 0 || at[-1] != ':';
        if (at[0] == '/' && at[1] == '/' && stands_apart && at <= token.text + token.size + 1) {
            return (RootCause){
                {at, 2, line.line}, SLASH_COMMENT_MESSAGE, slash_comment_advice(compiler, at)};
        }
    }
    return (RootCause){0};
}

// ---- Deciding the dialect ----

void note_extension(Compiler *compiler) {
    if (compiler->found_extension) {
        *compiler->found_extension = compiler->lexer.halted = true;
    }
}

// Whether an art word is a mere name depends on where it stands in its object, so the only sure
// test is a trial parse as plain PuzzleScript. That reads no files, and its results are discarded.
static bool uses_extensions(const Compiler *compiler) {
    Diagnostics diagnostics = {.arena = compiler->arena};
    Game game = {0};
    bool found = false;
    Compiler trial = {compiler->arena, &game, .found_extension = &found, .lexer = compiler->lexer,
                      .files = files_always_failing("")};
    trial.lexer.diagnostics = &diagnostics;
    trial.lexer.hooks.context = &trial;
    parse_prelude(&trial);
    if (trial.next_section == SECTION_OBJECTS && trial.lexer.next_line &&
        mentions_art_word(trial.lexer.next_line)) {
        trial.section = SECTION_OBJECTS;
        parse_objects(&trial);
    }
    lexer_end_lookahead(&compiler->lexer, &trial.lexer);
    return found;
}

void decide_dialect(Compiler *compiler) {
    compiler->lexer.hooks = (LexerHooks){keeps_slashes, find_failed_comment, compiler};
    compiler->is_extended = uses_extensions(compiler);
}

// ---- Other dialects ----

// The words that PuzzleScript Plus and PuzzleScript Next add, so that a source written for them can
// be told so. Next has all that Plus has, and a word is listed under the first to have it.
typedef struct {
    WordList plus;
    WordList next;
} ForeignWords;

// clang-format off
static const char *const PLUS_OPTIONS[] = {
    "case_sensitive", "continue_is_level_select", "custom_font", "font_size",
    "keyhint_color", "level_select_lock", "level_select_solve_symbol",
    "level_select_unlocked_ahead", "level_select_unlocked_rollover", "local_radius",
    "message_text_align", "mouse_drag", "mouse_left", "mouse_rdrag", "mouse_right", "mouse_rup",
    "mouse_up", "nokeyboard", "runtime_metadata_twiddling", "runtime_metadata_twiddling_debug",
    "sitelock_hostname_whitelist", "sitelock_origin_whitelist", "skip_title_screen",
    "smoothscreen_debug", "text_controls", "text_message_continue", "title_color",
    "author_color", "tween_easing", "tween_snap",
};
static const char *const NEXT_OPTIONS[] = {
    "allow_undo_level", "debug_switch", "enable_pause", "export_options",
    "game_uri", "load_images", "mouse_clicks", "puzzlescript",
    "auto_level_titles", "level_title_style", "show_level_title_in_menu",
};
static const char *const NEXT_SECTIONS[] = {"tags", "mappings"};
static const char *const PLUS_RULE_WORDS[] = {
    "global", "goto", "nosave", "quit", "undo",
    // The options that a rule may set
    "again_interval", "background_color", "flickscreen", "key_repeat_interval",
    "message_text_align", "norestart", "noundo", "realtime_interval", "smoothscreen", "text_color",
    "zoomscreen",
};
static const char *const NEXT_RULE_WORDS[] = {
    "gosub", "lclick", "link", "log", "mclick", "once", "rclick", "reaction",
    "subroutine",
};
static const char *const PLUS_LEVEL_KEYWORDS[] = {"goto"};
static const char *const NEXT_LEVEL_KEYWORDS[] = {"input", "level", "link", "title"};
static const char *const NEXT_SPRITE_WORDS[] = {"canvas:", "scale:", "text:", "translate:"};
// clang-format on

static bool report_foreign_word(Compiler *compiler, Severity severity, Token word,
                                ForeignWords foreign) {
    const bool is_plus = token_index(word, foreign.plus) != NOT_FOUND;
    if (!is_plus && token_index(word, foreign.next) == NOT_FOUND) {
        return false;
    }
    report_at(compiler, severity, word, "'%s' is a %s feature, " UNSUPPORTED_SUFFIX,
              excerpt(word).text,
              is_plus ? "PuzzleScript Plus and PuzzleScript Next" : "PuzzleScript Next");
    return true;
}

bool report_foreign_option(Compiler *compiler, Token word) {
    return report_foreign_word(compiler, SEVERITY_ERROR, word,
                               (ForeignWords){WORDS(PLUS_OPTIONS), WORDS(NEXT_OPTIONS)});
}

bool report_foreign_section(Compiler *compiler, Token line) {
    return report_foreign_word(compiler, SEVERITY_ERROR, line,
                               (ForeignWords){.next = WORDS(NEXT_SECTIONS)});
}

static bool report_tag(Compiler *compiler, Severity severity, Token word) {
    report_at(compiler, severity, word,
              "tags, as in '%s', are a PuzzleScript Next feature, " UNSUPPORTED_SUFFIX,
              excerpt(word).text);
    return true;
}

bool report_foreign_rule_word(Compiler *compiler, Token word) {
    const bool is_effect =
        (token_starts_with(word, "sfx") || token_starts_with(word, "afx")) && word.size > 3;
    if (is_effect && (is_digit(word.text[3]) || word.text[3] == ':')) {
        error_at(compiler, word,
                 "effects other than sfx0 to sfx10 are a PuzzleScript Next "
                 "feature, " UNSUPPORTED_SUFFIX);
        return true;
    }
    if (word.size > 1 && memchr(word.text, ':', word.size)) {
        return report_tag(compiler, SEVERITY_ERROR, word);
    }
    return report_foreign_word(compiler, SEVERITY_ERROR, word,
                               (ForeignWords){WORDS(PLUS_RULE_WORDS), WORDS(NEXT_RULE_WORDS)});
}

bool report_foreign_level_keyword(Compiler *compiler, Token word) {
    return report_foreign_word(
        compiler, SEVERITY_ERROR, word,
        (ForeignWords){WORDS(PLUS_LEVEL_KEYWORDS), WORDS(NEXT_LEVEL_KEYWORDS)});
}

bool report_foreign_sprite_word(Compiler *compiler, Token word, bool is_valid) {
    const Severity severity = is_valid ? SEVERITY_WARNING : SEVERITY_ERROR;
    const char *colon = memchr(word.text, ':', word.size);
    if (!colon || word.size == 1) {
        return false;
    }
    if (colon == word.text) {
        return report_tag(compiler, severity, word);
    }
    word.size = (uint32_t)(colon - word.text) + 1;
    return report_foreign_word(compiler, severity, word,
                               (ForeignWords){.next = WORDS(NEXT_SPRITE_WORDS)});
}
