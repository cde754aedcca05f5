// The source is copied once, and each line is ended with a zero when it is reached, so tokens and
// diagnostics point into the copy. Comments nest and run across lines.
#include "src/lang/source/lexer.h"

#include <string.h>

#include "src/lang/compile.h"
#include "src/lang/compiler.h"
#include "src/lang/source/exported_page.h"
#include "src/lang/source/slashes.h"
#include "src/text/saved_text.h"

void lexer_start(Compiler *compiler, const char *source, size_t size) {
    if (size > MAX_SOURCE_BYTES) {
        halt_at(compiler, (Token){0}, "the file is larger than the limit of %d MB",
                MAX_SOURCE_BYTES >> 20);
        return;
    }
    const GameText game = game_text_of(source, size, compiler->arena);
    if (game.problem) {
        halt_at(compiler, (Token){0}, "%s", game.problem);
        return;
    }
    source = game.text;
    size = game.size;
    const size_t skipped = byte_order_mark_size(source, size);
    // The zero in front stops a search back for the start of the first line.
    char *text = ARENA_NEW(compiler->arena, char, size + 2) + 1;
    if (size) {
        memcpy(text, source + skipped, size - skipped);
    }
    compiler->lexer = (Lexer){
        .next_line = text,
        .bad_byte = find_bad_byte(text, size - skipped),
        .line_end = text,
        .at = text,
    };
}

static void refuse_encoding(Compiler *compiler) {
    const char *bad = compiler->lexer.bad_byte;
    halt_at(compiler, (Token){bad, 1, compiler->lexer.line}, "%s",
            describe_bad_byte(compiler->arena, bad));
    advise(compiler, ENCODING_ADVICE);
}

static void cut_slash_comment(Compiler *compiler, char *line) {
    Lexer *lexer = &compiler->lexer;
    const char *slashes = strstr(line, "//") ? find_slashes(compiler) : NULL;
    lexer->had_slash_comment = slashes;
    if (slashes) {
        line[slashes - line] = '\0';
        lexer->line_end = slashes;
    }
}

// Lines end with LF, CR LF or CR.
static bool load_line(Compiler *compiler) {
    Lexer *lexer = &compiler->lexer;
    char *start = lexer->next_line;
    if (!start || compiler->halted) {
        return false;
    }
    char *end = start + strcspn(start, "\r\n");
    lexer->next_line = *end ? end + 1 + (end[0] == '\r' && end[1] == '\n') : NULL;
    *end = '\0';
    lexer->line++;
    lexer->line_start = lexer->at = start;
    lexer->line_end = end;
    if (lexer->bad_byte && lexer->bad_byte <= end) {
        refuse_encoding(compiler);
    } else if (end - start > MAX_LINE_BYTES) {
        halt_at(compiler, (Token){start, 0, lexer->line},
                "this line is longer than the limit of %d bytes", MAX_LINE_BYTES);
    } else {
        cut_slash_comment(compiler, start);
    }
    return !compiler->halted;
}

static void skip_spaces(Lexer *lexer) {
    for (Character next = decode_character(lexer->at); is_space(next.code);
         next = decode_character(lexer->at)) {
        lexer->at += next.size;
    }
}

// Reads to the end of the comment that is open or opens here, or of the line.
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

bool more_before_comment(Compiler *compiler) {
    Lexer *lexer = &compiler->lexer;
    for (skip_spaces(lexer); *lexer->at == ')'; skip_spaces(lexer)) {
        warn_at(compiler, take_bytes(compiler, 1), "this ')' closes no comment");
        lexer->ends_in_stray_parenthesis = !*lexer->at;
    }
    return *lexer->at && *lexer->at != '(' && !compiler->halted;
}

bool more_on_line(Compiler *compiler) {
    while (!more_before_comment(compiler)) {
        if (*compiler->lexer.at != '(') {
            return false;
        }
        skip_comment(&compiler->lexer);
    }
    return true;
}

void ignore_text_after_comment(Compiler *compiler, const char *what) {
    if (more_on_line(compiler)) {
        warn_at(compiler, take_until_comment(compiler),
                "this text is ignored, because a comment ends %s", what);
        advise(compiler, "move the comment to the end of the line");
    }
}

static void leave_line(Lexer *lexer) {
    while (lexer->at < lexer->line_end) {
        lexer->at += strcspn(lexer->at, "(");
        if (*lexer->at) {
            skip_comment(lexer);
        }
    }
}

// A line that holds only a comment is not blank, unless spaces follow the comment.
static bool find_statement(Compiler *compiler) {
    Lexer *lexer = &compiler->lexer;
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
    return more_on_line(compiler);
}

bool lexer_next_line(Compiler *compiler) {
    Lexer *lexer = &compiler->lexer;
    leave_line(lexer);
    while (load_line(compiler)) {
        if (find_statement(compiler)) {
            lexer->statement = take_until_comment(compiler);
            return_to(compiler, lexer->statement);
            return true;
        }
    }
    return false;
}

Token take_bytes(Compiler *compiler, uint32_t size) {
    Lexer *lexer = &compiler->lexer;
    const Token token = {lexer->at, size, lexer->line};
    lexer->at += size;
    return token;
}

Token take_character(Compiler *compiler) {
    const char *at = compiler->lexer.at;
    return take_bytes(compiler, *at ? decode_character(at).size : 0);
}

Token take_letters(Compiler *compiler) {
    const char *at = compiler->lexer.at;
    uint32_t size = 0;
    for (Character next = decode_character(at); is_letter(&compiler->alphabet, next.code);
         next = decode_character(at + size)) {
        size += next.size;
    }
    return take_bytes(compiler, size);
}

static bool ends_word(uint32_t code, const char *stops) {
    if (code >= FIRST_NON_ASCII || (code | 0x20) - 'a' < 26) {
        return is_space(code);
    }
    return is_space(code) || code == '(' || strchr(stops, (int)code);
}

Token take_word(Compiler *compiler, const char *stops) {
    const char *at = compiler->lexer.at;
    uint32_t size = 0;
    for (Character next = decode_character(at); !ends_word(next.code, stops);
         next = decode_character(at + size)) {
        size += next.size;
    }
    return take_bytes(compiler, size);
}

Token take_until_comment(Compiler *compiler) {
    return token_trim(take_bytes(compiler, (uint32_t)strcspn(compiler->lexer.at, "(")));
}

Token take_rest_of_line(Compiler *compiler) {
    const Lexer *lexer = &compiler->lexer;
    return token_trim(take_bytes(compiler, (uint32_t)(lexer->line_end - lexer->at)));
}

void return_to(Compiler *compiler, Token token) {
    compiler->lexer.at = token.text;
}
