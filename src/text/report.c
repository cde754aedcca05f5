// Reports diagnostics at tokens. They are kept few: none is repeated on a line, warnings stop at a
// limit, and too many errors halt the lexer. So the list is short, and a linear search is enough.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "src/text/lexer.h"

enum {
    MAX_ERRORS = 30,
    MAX_WARNINGS = 50,
    MESSAGE_BYTES = 400,
    MAX_WORD_BYTES = 40,
    TOO_DISTANT = MAX_WORD_BYTES,
};

static bool is_duplicate(const Diagnostics *diagnostics, Severity severity, uint32_t line,
                         const char *message) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *earlier = &diagnostics->list.items[i];
        if (earlier->severity == severity && earlier->place.line == line &&
            strcmp(earlier->message, message) == 0) {
            return true;
        }
    }
    return false;
}

SourcePlace locate_token(Token token) {
    if (!token.line) {
        return (SourcePlace){0};
    }
    const char *start = token.text;
    while (start[-1] && start[-1] != '\n') {
        start--;
    }
    const uint32_t column = 1 + count_characters(start, (size_t)(token.text - start));
    return (SourcePlace){{token.line, column, count_characters(token.text, token.size)}, start};
}

static void record_diagnostic(Lexer *lexer, Severity severity, Token token, const char *message) {
    Diagnostics *diagnostics = lexer->diagnostics;
    if (is_duplicate(diagnostics, severity, token.line, message)) {
        charge_budget(lexer, MESSAGE_BYTES);
        return;
    }
    if (severity == SEVERITY_ERROR && diagnostics->error_count == MAX_ERRORS) {
        diagnostics_error(diagnostics, "too many errors to go on");
        lexer->halted = true;
        return;
    }
    if (severity == SEVERITY_WARNING && lexer->warning_count++ == MAX_WARNINGS) {
        diagnostics_warn(diagnostics, "further warnings are left out");
        return;
    }
    diagnostics_at(diagnostics, severity, locate_token(token),
                   arena_string(diagnostics->arena, message, strlen(message)));
    lexer->last_diagnostic = &diagnostics->list.items[diagnostics->list.count - 1];
}

void lexer_report(Lexer *lexer, Severity severity, Token token, const char *format, ...) {
    lexer->last_diagnostic = NULL;
    if (lexer->halted || (severity == SEVERITY_WARNING && lexer->warning_count > MAX_WARNINGS)) {
        charge_budget(lexer, MESSAGE_BYTES);
        return;
    }
    const LexerHooks *hooks = &lexer->hooks;
    const RootCause cause =
        hooks->find_root_cause ? hooks->find_root_cause(hooks->context, token) : (RootCause){0};
    if (cause.message) {
        record_diagnostic(lexer, severity, cause.token, cause.message);
        lexer_advise(lexer, "%s", cause.fix);
        return;
    }
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    record_diagnostic(lexer, severity, token, message);
}

void lexer_advise(Lexer *lexer, const char *format, ...) {
    if (!lexer->last_diagnostic) {
        return;
    }
    char fix[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fix, sizeof fix, format, arguments);
    va_end(arguments);
    lexer->last_diagnostic->fix = arena_string(lexer->diagnostics->arena, fix, strlen(fix));
    lexer->last_diagnostic = NULL;
}

// This is kept out of line so that charge_budget(), which is called very often, stays cheap.
__attribute__((noinline)) static void report_over_budget(Lexer *lexer) {
    const char *too_long = arena_format(
        lexer->diagnostics->arena, "written out in full, the game passes the limit of %d MB here",
        MAX_EXPANDED_BYTES >> 20);
    diagnostics_at(lexer->diagnostics, SEVERITY_ERROR, locate_token(lexer->statement),
                   lexer->budget_used > MAX_EXPANDED_BYTES ? too_long : ARENA_IS_FULL);
    lexer->last_diagnostic = NULL;
    lexer->halted = true;
}

void charge_budget(Lexer *lexer, uint64_t bytes) {
    lexer->budget_used += bytes;
    if ((lexer->budget_used > MAX_EXPANDED_BYTES ||
         !arena_has_room(lexer->diagnostics->arena, 0)) &&
        !lexer->halted) {
        report_over_budget(lexer);
    }
}

// ---- Suggestions ----
//
// "Did you mean" offers the candidate that is the fewest edits away. Swapping two neighbouring
// letters is one edit, and a word is allowed one edit for every three of its letters.

typedef struct {
    Token wanted;
    Token best;
    uint32_t distance;
} Suggestion;

static bool same_letter(char a, char b) {
    return ascii_lower(a) == ascii_lower(b);
}

static uint32_t edit_distance(Token a, Token b) {
    if (a.size > MAX_WORD_BYTES || b.size > MAX_WORD_BYTES) {
        return TOO_DISTANT;
    }
    uint8_t cost[MAX_WORD_BYTES + 1][MAX_WORD_BYTES + 1];
    for (uint32_t i = 0; i <= a.size; i++) {
        for (uint32_t j = 0; j <= b.size; j++) {
            uint32_t best = i + j;
            if (i && j) {
                best = min_u32(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = min_u32(best, cost[i - 1][j - 1] +
                                         (same_letter(a.text[i - 1], b.text[j - 1]) ? 0U : 1U));
            }
            if (i > 1 && j > 1 && same_letter(a.text[i - 1], b.text[j - 2]) &&
                same_letter(a.text[i - 2], b.text[j - 1])) {
                best = min_u32(best, cost[i - 2][j - 2] + 1U);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a.size][b.size];
}

static Suggestion start_suggestion(Token wanted) {
    return (Suggestion){.wanted = wanted,
                        .distance = count_characters(wanted.text, wanted.size) / 3 + 1};
}

// In a tie the longer candidate wins, because letters are more often dropped than added.
static void consider_candidate(Suggestion *suggestion, Token candidate) {
    const Token wanted = suggestion->wanted;
    if (candidate.size > wanted.size + suggestion->distance ||
        wanted.size > candidate.size + suggestion->distance) {
        return;
    }
    const uint32_t distance = edit_distance(wanted, candidate);
    const bool wins_tie = suggestion->best.size && candidate.size > suggestion->best.size;
    if (distance != TOO_DISTANT && distance < suggestion->distance + wins_tie) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

static void consider_words(Suggestion *suggestion, WordList words) {
    for (uint32_t i = 0; i < words.count; i++) {
        consider_candidate(suggestion, token_of(word_at(words, i)));
    }
}

void suggest_closest(Lexer *lexer, Token token, const Token *names, uint32_t name_count,
                     WordList words) {
    if (!lexer->last_diagnostic) {
        return;
    }
    Suggestion suggestion = start_suggestion(token);
    for (uint32_t i = 0; i < name_count; i++) {
        consider_candidate(&suggestion, names[i]);
    }
    consider_words(&suggestion, words);
    if (suggestion.best.size && suggestion.distance) {
        lexer_advise(lexer, "did you mean '%s'?", excerpt(suggestion.best).text);
    }
}

void suggest_word(Lexer *lexer, Token token, WordList words) {
    suggest_closest(lexer, token, NULL, 0, words);
}

bool resembles_any(Token token, WordList words) {
    Suggestion suggestion = start_suggestion(token);
    consider_words(&suggestion, words);
    return suggestion.best.size;
}
