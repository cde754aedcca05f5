// UTF-8 characters: decoding, classes such as letter and space, and letter case.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FIRST_NON_ASCII = 0x80,
    MAX_CHARACTER_BYTES = 4,
};

typedef struct {
    uint32_t code;
    uint32_t size; // in bytes; 0 if they are not UTF-8
} Character;

Character decode_multibyte(const char *text);
// Writes the UTF-8 form of a character that is not ASCII, and returns its size.
uint32_t encode_multibyte(uint32_t code, char *text);

// `text` ends with a zero byte, which is never read past.
static inline Character decode_character(const char *text) {
    const uint8_t byte = (uint8_t)*text;
    return byte < FIRST_NON_ASCII ? (Character){byte, 1} : decode_multibyte(text);
}

static inline bool starts_utf8_character(char byte) {
    return ((uint8_t)byte & 0xC0) != 0x80;
}

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline char ascii_lower(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

bool is_unicode_space(uint32_t code);

static inline bool is_space(uint32_t code) {
    if (code < FIRST_NON_ASCII) {
        return code == ' ' || (code >= '\t' && code <= '\r');
    }
    return is_unicode_space(code);
}

static inline bool starts_with_space(const char *text) {
    return is_space(decode_character(text).code);
}

// Returns the size of the spaces that `text` starts with, up to the end of its first line.
uint32_t spaces_size(const char *text);
// Returns the size of the text before a space, one of the ASCII characters in `stops`, or the end.
uint32_t word_size(const char *text, const char *stops);

bool is_unicode_letter(uint32_t code);

// Returns true for letters and digits of any alphabet, and for the underscore.
static inline bool is_letter(uint32_t code) {
    if (code < FIRST_NON_ASCII) {
        return (code | 0x20) - 'a' < 26 || code - '0' < 10 || code == '_';
    }
    return is_unicode_letter(code);
}

uint32_t count_characters(const char *text, size_t size);
// Returns the first byte that is zero or is not valid UTF-8, or null.
const char *find_bad_byte(const char *text, size_t size);
// Writes valid `text` in lower case, which takes at most twice its size. Returns the size.
uint32_t lower_case(const char *text, uint32_t size, char *lowered);
