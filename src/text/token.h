// A token is a piece of one line of a source. Parsers read them, and diagnostics point at them.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A zeroed Token stands for the file as a whole.
typedef struct {
    const char *text; // points into the lexer's copy of the source, where a zero ends each line
    uint32_t size;
    uint32_t line;
} Token;

// A view of an array of lower-case words, or of a table whose rows each start with such a word.
typedef struct {
    const void *rows;
    uint32_t count;
    uint32_t row_size;
} WordList;

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define WORDS_FROM(first, count) ((WordList){first, count, sizeof *(first)})
#define WORDS(array) WORDS_FROM(array, COUNT_OF(array))
#define NOT_FOUND UINT32_MAX

// A token's text, cut short enough for a message.
typedef struct {
    char text[48];
} TokenExcerpt;

static inline const char *word_at(WordList words, uint32_t index) {
    return *(const char *const *)((const char *)words.rows + (size_t)index * words.row_size);
}

// Wraps a string that is not part of a source, so it has no line.
Token token_of(const char *text);
TokenExcerpt excerpt(Token token);
// These three ignore letter case; `word` is lower-case ASCII.
bool token_starts_with(Token token, const char *word);
bool token_is(Token token, const char *word);
uint32_t token_index(Token token, WordList words);

// Returns the value of a number that is not negative. Returns -1 if the token is anything else.
double parse_number(Token value);

Token token_trim(Token token);
Token token_after(Token token, uint32_t bytes);
// Returns the token that runs from the start of `first` to the end of `last`.
Token token_span(Token first, Token last);
// Returns the empty token just past the end of `token`.
Token token_end(Token token);
