#include "src/text/token.h"

#include <stdlib.h>
#include <string.h>

#include "src/text/text.h"

Token token_of(const char *text) {
    return (Token){text, (uint32_t)strlen(text), 0};
}

TokenExcerpt excerpt(Token token) {
    static const char CUT[] = "...";
    TokenExcerpt result = {{0}};
    size_t size = token.size;
    if (size >= sizeof result.text) {
        size = sizeof result.text - sizeof CUT;
        while (!starts_utf8_character(token.text[size])) {
            size--;
        }
        memcpy(result.text + size, CUT, sizeof CUT);
    }
    memcpy(result.text, token.text, size);
    return result;
}

static uint32_t common_prefix(Token token, const char *word) {
    uint32_t size = 0;
    while (size < token.size && ascii_lower(token.text[size]) == word[size]) {
        size++;
    }
    return size;
}

bool token_starts_with(Token token, const char *word) {
    return word[common_prefix(token, word)] == '\0';
}

bool token_is(Token token, const char *word) {
    return common_prefix(token, word) == token.size && word[token.size] == '\0';
}

uint32_t token_index(Token token, WordList words) {
    const char initial = (char)(token.size ? ascii_lower(*token.text) : '\0');
    for (uint32_t i = 0; i < words.count; i++) {
        if (*word_at(words, i) == initial && token_is(token, word_at(words, i))) {
            return i;
        }
    }
    return NOT_FOUND;
}

Token token_trim(Token token) {
    while (token.size && starts_with_space(token.text)) {
        token = token_after(token, decode_character(token.text).size);
    }
    while (token.size) {
        uint32_t last = token.size - 1;
        while (!starts_utf8_character(token.text[last])) {
            last--;
        }
        if (!starts_with_space(token.text + last)) {
            break;
        }
        token.size = last;
    }
    return token;
}

double parse_number(Token value) {
    char *end = NULL;
    const double number = value.size ? strtod(value.text, &end) : -1;
    return end == value.text + value.size && number >= 0 ? number : -1;
}

Token token_after(Token token, uint32_t bytes) {
    return (Token){token.text + bytes, token.size - bytes, token.line};
}

Token token_span(Token first, Token last) {
    return (Token){first.text, (uint32_t)(last.text + last.size - first.text), first.line};
}

Token token_end(Token token) {
    return token_after(token, token.size);
}
