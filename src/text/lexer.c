// The source is copied once, and each line is ended with a zero when it is reached, so tokens and
// diagnostics point into the copy. Comments nest and run across lines.
#include <string.h>

#include "src/text/lexer.h"
#include "src/text/normalize.h"

void lexer_start(Lexer *lexer, const char *source, size_t size) {
    const size_t skipped = byte_order_mark_size(source, size);
    lexer->source = size ? source + skipped : "";
    lexer->source_size = size - skipped;
    // The zero in front stops a search back for the start of the first line.
    char *text = ARENA_NEW(lexer->diagnostics->arena, char, size + 2) + 1;
    lexer->at = lexer->line_end = lexer->next_line = memcpy(text, lexer->source, size - skipped);
    lexer->bad_byte = find_bad_byte(text, size - skipped);
}

void lexer_end_lookahead(const Lexer *lexer, const Lexer *copy) {
    char *text = lexer->next_line;
    memcpy(text, lexer->source,
           copy->next_line ? (size_t)(copy->next_line - text) : lexer->source_size);
}

// Returns where a `//` comment starts in the line that has just been loaded, or null.
static const char *find_slash_comment(const Lexer *lexer) {
    const LexerHooks *hooks = &lexer->hooks;
    uint32_t depth = lexer->comment_depth;
    Token first = {0};
    const char *after_spaces = NULL;
    for (const char *at = lexer->line_start; at < lexer->line_end; at++) {
        const Token rest = {at, (uint32_t)(lexer->line_end - at), lexer->line};
        if (*at == '(' || depth > 0) {
            depth += (uint32_t)((*at == '(') - (*at == ')'));
        } else if (starts_with_space(at)) {
            after_spaces = at + spaces_size(at);
            at = after_spaces - 1;
        } else if (!first.text || at == after_spaces || at[-1] == ')' ||
                   (lexer->word_ends && strchr(lexer->word_ends, at[-1]))) {
            first = first.text ? first : rest;
            if (hooks->keeps_slashes && hooks->keeps_slashes(hooks->context, first, rest)) {
                return NULL;
            }
            if (at[0] == '/' && at[1] == '/') {
                return at;
            }
        }
    }
    return NULL;
}

// Lines end with LF, CR LF or CR.
static bool load_line(Lexer *lexer) {
    char *start = lexer->next_line;
    if (!start || lexer->halted) {
        return false;
    }
    char *end = start + strcspn(start, "\r\n");
    lexer->next_line = *end ? end + 1 + (end[0] == '\r' && end[1] == '\n') : NULL;
    *end = '\0';
    lexer->line++;
    lexer->line_start = lexer->at = start;
    lexer->line_end = end;
    if (lexer->bad_byte && lexer->bad_byte <= end) {
        const char *bad = lexer->bad_byte;
        lexer_report(lexer, SEVERITY_ERROR, (Token){bad, 1, lexer->line}, "%s",
                     describe_bad_byte(lexer->diagnostics->arena, bad));
        lexer->halted = true;
        lexer_advise(lexer, ENCODING_ADVICE);
    } else if (end - start > MAX_LINE_BYTES) {
        lexer_report(lexer, SEVERITY_ERROR, (Token){start, 0, lexer->line},
                     "this line is longer than the limit of %d bytes", MAX_LINE_BYTES);
        lexer->halted = true;
    } else {
        const char *slashes = strstr(start, "//") ? find_slash_comment(lexer) : NULL;
        lexer->had_slash_comment = slashes;
        if (slashes) {
            start[slashes - start] = '\0';
            lexer->line_end = slashes;
        }
    }
    return !lexer->halted;
}

static void skip_spaces(Lexer *lexer) {
    for (Character next = decode_character(lexer->at); is_space(next.code);
         next = decode_character(lexer->at)) {
        lexer->at += next.size;
    }
}

// Reads to the end of the comment that is open or that opens here, or to the end of the line.
static void skip_comment(Lexer *lexer) {
    if (lexer->comment_depth == 0) {
        lexer->comment_opener = (Token){lexer->at, 1, lexer->line};
    }
    do {
        lexer->at += strcspn(lexer->at, "()");
        if (!*lexer->at) {
            return;
        }
        lexer->comment_depth += *lexer->at++ == '(' ? 1 : UINT32_MAX;
    } while (lexer->comment_depth);
}

bool more_before_comment(Lexer *lexer) {
    for (skip_spaces(lexer); *lexer->at == ')'; skip_spaces(lexer)) {
        lexer_report(lexer, SEVERITY_WARNING, take_bytes(lexer, 1), "this ')' closes no comment");
        lexer->ends_in_stray_parenthesis = !*lexer->at;
    }
    return *lexer->at && *lexer->at != '(' && !lexer->halted;
}

bool more_on_line(Lexer *lexer) {
    while (!more_before_comment(lexer)) {
        if (*lexer->at != '(') {
            return false;
        }
        skip_comment(lexer);
    }
    return true;
}

void ignore_text_after_comment(Lexer *lexer, const char *what) {
    if (more_on_line(lexer)) {
        lexer_report(lexer, SEVERITY_WARNING, take_until_comment(lexer),
                     "this text is ignored, because a comment ends %s", what);
        lexer_advise(lexer, "move the comment to the end of the line");
    }
}

static void skip_rest_of_line(Lexer *lexer) {
    while (lexer->at < lexer->line_end) {
        lexer->at += strcspn(lexer->at, "(");
        if (*lexer->at) {
            skip_comment(lexer);
        }
    }
}

// A line that holds only a comment is not blank, unless spaces follow the comment.
static bool find_statement(Lexer *lexer) {
    lexer->follows_comment = lexer->ends_in_stray_parenthesis = false;
    for (skip_spaces(lexer); lexer->comment_depth || *lexer->at == '('; skip_spaces(lexer)) {
        skip_comment(lexer);
        lexer->follows_comment = true;
        if (!*lexer->at) {
            return false;
        }
    }
    lexer->follows_blank_line |= !*lexer->at && !lexer->had_slash_comment;
    lexer->follows_stray_parenthesis = *lexer->at == ')';
    return more_on_line(lexer);
}

bool lexer_next_line(Lexer *lexer) {
    skip_rest_of_line(lexer);
    while (load_line(lexer)) {
        if (find_statement(lexer)) {
            lexer->statement = take_until_comment(lexer);
            rewind_to(lexer, lexer->statement);
            return true;
        }
    }
    return false;
}

Token take_bytes(Lexer *lexer, uint32_t size) {
    const Token token = {lexer->at, size, lexer->line};
    lexer->at += size;
    return token;
}

Token take_character(Lexer *lexer) {
    const char *at = lexer->at;
    return take_bytes(lexer, *at ? decode_character(at).size : 0);
}

Token take_letters(Lexer *lexer) {
    const char *at = lexer->at;
    uint32_t size = 0;
    for (Character next = decode_character(at); is_letter(next.code);
         next = decode_character(at + size)) {
        size += next.size;
    }
    return take_bytes(lexer, size);
}

static bool ends_word(uint32_t code, const char *stops) {
    if (code >= FIRST_NON_ASCII || (code | 0x20) - 'a' < 26) {
        return is_space(code);
    }
    return is_space(code) || code == '(' || strchr(stops, (int)code);
}

Token take_word(Lexer *lexer, const char *stops) {
    const char *at = lexer->at;
    uint32_t size = 0;
    for (Character next = decode_character(at); !ends_word(next.code, stops);
         next = decode_character(at + size)) {
        size += next.size;
    }
    return take_bytes(lexer, size);
}

Token take_until_comment(Lexer *lexer) {
    return token_trim(take_bytes(lexer, (uint32_t)strcspn(lexer->at, "(")));
}

Token take_rest_of_line(Lexer *lexer) {
    return token_trim(take_bytes(lexer, (uint32_t)(lexer->line_end - lexer->at)));
}

void rewind_to(Lexer *lexer, Token token) {
    lexer->at = token.text;
}
