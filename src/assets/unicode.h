// The parts of Unicode that text layout needs: kinds of character, composition and line breaks.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    CHARACTER_NARROW,
    CHARACTER_WIDE,    // belongs to a script that puts no spaces between words
    CHARACTER_OPENING, // a wide bracket, which never ends a line
    CHARACTER_CLOSING, // punctuation that never starts a line
    CHARACTER_DASH,
    CHARACTER_SPACE,
    CHARACTER_MARK, // drawn on the character before it
    CHARACTER_INVISIBLE,
} CharacterKind;

CharacterKind character_kind(uint32_t character);

// Reads one character from UTF-8 text, which must not be at its end, and advances `text`. Accents
// that follow are composed with it where Unicode has a single character for the result. A malformed
// byte gives U+FFFD.
uint32_t read_composed_character(const char **text);

bool may_break_between(CharacterKind before, CharacterKind after);
