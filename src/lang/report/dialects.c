#include "src/lang/report/dialects.h"

#include <string.h>

#include "src/lang/compiler.h"

// Next has all that Plus has, so a word is listed under the first to have it.
typedef struct {
    Words plus;
    Words next;
} Additions;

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
    "again_interval", "background_color", "flickscreen", "key_repeat_interval", "message_text_align",
    "norestart", "noundo", "realtime_interval", "smoothscreen", "text_color", "zoomscreen",
};
static const char *const NEXT_RULE_WORDS[] = {
    "gosub", "lclick", "link", "log", "mclick", "once", "rclick", "reaction",
    "subroutine",
};
static const char *const PLUS_LEVEL_COMMANDS[] = {"goto"};
static const char *const NEXT_LEVEL_COMMANDS[] = {"input", "level", "link", "title"};
static const char *const NEXT_SPRITE_WORDS[] = {"canvas:", "scale:", "text:", "translate:"};
// clang-format on

static bool report_addition(Compiler *compiler, Severity severity, Token word,
                            Additions additions) {
    const bool is_plus = token_index(word, additions.plus) != NOT_FOUND;
    if (!is_plus && token_index(word, additions.next) == NOT_FOUND) {
        return false;
    }
    report_at(compiler, severity, word, "'%s' is a %s feature, " LACKED, excerpt(word).text,
              is_plus ? "PuzzleScript Plus and PuzzleScript Next" : "PuzzleScript Next");
    return true;
}

bool report_foreign_option(Compiler *compiler, Token word) {
    return report_addition(compiler, SEVERITY_ERROR, word,
                           (Additions){WORDS(PLUS_OPTIONS), WORDS(NEXT_OPTIONS)});
}

bool report_foreign_section(Compiler *compiler, Token line) {
    return report_addition(compiler, SEVERITY_ERROR, line,
                           (Additions){.next = WORDS(NEXT_SECTIONS)});
}

static bool report_tag(Compiler *compiler, Severity severity, Token word) {
    report_at(compiler, severity, word,
              "tags, as in '%s', are a PuzzleScript Next feature, " LACKED, excerpt(word).text);
    return true;
}

bool report_foreign_rule_word(Compiler *compiler, Token word) {
    const bool is_effect =
        (token_starts_with(word, "sfx") || token_starts_with(word, "afx")) && word.size > 3;
    if (is_effect && (is_digit(word.text[3]) || word.text[3] == ':')) {
        error_at(compiler, word,
                 "effects other than sfx0 to sfx10 are a PuzzleScript Next feature, " LACKED);
        return true;
    }
    if (word.size > 1 && memchr(word.text, ':', word.size)) {
        return report_tag(compiler, SEVERITY_ERROR, word);
    }
    return report_addition(compiler, SEVERITY_ERROR, word,
                           (Additions){WORDS(PLUS_RULE_WORDS), WORDS(NEXT_RULE_WORDS)});
}

bool report_foreign_level_command(Compiler *compiler, Token word) {
    return report_addition(compiler, SEVERITY_ERROR, word,
                           (Additions){WORDS(PLUS_LEVEL_COMMANDS), WORDS(NEXT_LEVEL_COMMANDS)});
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
    return report_addition(compiler, severity, word, (Additions){.next = WORDS(NEXT_SPRITE_WORDS)});
}

Token find_slash_comment(Compiler *compiler, Token token) {
    enum {
        FARTHEST_COLUMN = 400
    };
    const Token line = compiler->lexer.statement;
    if (!token.line || token.line != line.line) {
        return (Token){0};
    }
    for (uint32_t i = 0; i + 1 < line.size && i < FARTHEST_COLUMN; i++) {
        const char *at = line.text + i;
        // In a level, two slashes that a space does not follow are likelier to be cells.
        const bool stands_apart =
            compiler->section == SECTION_LEVELS ? at[1] && at[2] == ' ' : i == 0 || at[-1] != ':';
        if (at[0] == '/' && at[1] == '/' && stands_apart && at <= token.text + token.size + 1) {
            return (Token){at, 2, line.line};
        }
    }
    return (Token){0};
}
