// Reads a source text line by line for a parser, and reports what the parser finds wrong. Games and
// songs share it, and it knows the grammar of neither.
//
// The lexer skips comments, which are in (parentheses) or run from `//` to the end of the line. It
// does not split a line into tokens, because what a word may hold depends on where it stands: the
// parser asks for the kind of word that it expects next. A "statement" is the text of one line,
// without the comments before and after it.
#pragma once

#include "src/text/diagnostic.h"
#include "src/text/text.h"
#include "src/text/token.h"

enum {
    MAX_LINE_BYTES = 1 << 18,
    // The most memory that a source may need once all that it abbreviates is written out in full.
    MAX_EXPANDED_BYTES = 96 << 20,
};

// An earlier mistake that explains a diagnostic, and is reported in its place.
typedef struct {
    Token token;
    const char *message; // null if there is no such mistake
    const char *fix;
} RootCause;

// What a grammar may decide for the lexer. Either function may be null.
typedef struct {
    // Called at each word of a line that holds `//`, until it returns true to say that no comment
    // starts there or later. `first` runs from the line's first word, and `rest` from this one.
    bool (*keeps_slashes)(void *context, Token first, Token rest);
    // Called before anything is reported at `token`.
    RootCause (*find_root_cause)(void *context, Token token);
    void *context;
} LexerHooks;

// The parser sets the first three members, zeroes the rest, and calls lexer_start().
typedef struct {
    Diagnostics *diagnostics;
    LexerHooks hooks;
    const char *word_ends; // characters besides ')' that `//` may follow with no space, or null

    const char *source; // the caller's text, of which the lexer reads a copy
    size_t source_size;
    char *next_line;      // null after the last line
    const char *bad_byte; // the first byte that is not UTF-8 text, or null
    const char *line_start;
    const char *line_end;
    const char *at; // the next byte to read
    uint32_t line;
    bool had_slash_comment; // a `//` comment has been cut off this line
    uint32_t comment_depth;
    Token comment_opener;

    // The current statement, and what surrounds it.
    Token statement;
    bool follows_blank_line;
    bool follows_comment; // a comment comes before it on the same line
    bool follows_stray_parenthesis;
    bool ends_in_stray_parenthesis;

    Diagnostic *last_diagnostic; // null if it was left out, or already has its fix
    uint32_t warning_count;
    uint64_t budget_used;
    bool halted; // after an error that makes the rest meaningless, nothing more is read or reported
} Lexer;

// ---- Reading ----

void lexer_start(Lexer *lexer, const char *source, size_t size);
// To look ahead, copy a lexer that has just been started, and read from the copy. This then undoes
// what the copy did to the text that they share.
void lexer_end_lookahead(const Lexer *lexer, const Lexer *copy);
// Skips the rest of this line, and moves to the next statement. Returns false at the end.
bool lexer_next_line(Lexer *lexer);

// Skips spaces and comments, and returns whether the line has more text.
bool more_on_line(Lexer *lexer);
// Skips spaces, and returns whether the line has more text before any comment.
bool more_before_comment(Lexer *lexer);
// Warns if text follows a comment that ended `what`, such as "the rule".
void ignore_text_after_comment(Lexer *lexer, const char *what);

// Each take_ function consumes a token, which may be empty.
Token take_bytes(Lexer *lexer, uint32_t size);
Token take_character(Lexer *lexer);
Token take_letters(Lexer *lexer);
// Stops at a space, a comment or one of the ASCII characters in `stops`.
Token take_word(Lexer *lexer, const char *stops);
// These two trim spaces from the token. To the second, parentheses are plain text.
Token take_until_comment(Lexer *lexer);
Token take_rest_of_line(Lexer *lexer);
// Goes back to read again from the start of `token`, which is on this line with no comment since.
void rewind_to(Lexer *lexer, Token token);

// ---- Reporting ----

#define PRINTF_FORMAT(position) __attribute__((format(printf, position, (position) + 1)))

void lexer_report(Lexer *lexer, Severity severity, Token token, const char *format, ...)
    PRINTF_FORMAT(4);
// Gives the last diagnostic a fix, unless it has one. So the most specific advice is given first.
void lexer_advise(Lexer *lexer, const char *format, ...) PRINTF_FORMAT(2);

// Short forms of those two. `parser` points to any struct that has a member `Lexer lexer`.
#define report_at(parser, ...) lexer_report(&(parser)->lexer, __VA_ARGS__)
#define error_at(parser, ...) report_at(parser, SEVERITY_ERROR, __VA_ARGS__)
#define warn_at(parser, ...) report_at(parser, SEVERITY_WARNING, __VA_ARGS__)
#define halt_at(parser, ...) (error_at(parser, __VA_ARGS__), (parser)->lexer.halted = true)
// Reports an error, and gives false for the caller to return.
#define fail_at(parser, ...) (error_at(parser, __VA_ARGS__), false)
#define advise(parser, ...) lexer_advise(&(parser)->lexer, __VA_ARGS__)

// Advises "did you mean" with the closest of `words`, if one is close to `token`.
void suggest_word(Lexer *lexer, Token token, WordList words);
// The same, choosing among `names` as well.
void suggest_closest(Lexer *lexer, Token token, const Token *names, uint32_t name_count,
                     WordList words);
// Returns whether `token` is one of `words`, or could be a misspelling of one.
bool resembles_any(Token token, WordList words);

SourcePlace locate_token(Token token);

// Counts memory, or an equivalent amount of work, against MAX_EXPANDED_BYTES. Past that limit it
// reports an error and halts, so that no source can exhaust the machine.
void charge_budget(Lexer *lexer, uint64_t bytes);
