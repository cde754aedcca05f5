// The little that setting text needs to know about Unicode.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    CHARACTER_NARROW,
    CHARACTER_WIDE,    // of a script that puts no spaces between words
    CHARACTER_OPENING, // a wide bracket, which never ends a line
    CHARACTER_CLOSING, // punctuation that never starts a line
    CHARACTER_DASH,
    CHARACTER_SPACE,
    CHARACTER_MARK, // drawn on the character before it
    CHARACTER_INVISIBLE,
} CharacterKind;

CharacterKind character_kind(uint32_t character);

// Takes one character from UTF-8 text that has not ended, together with the accents after it that
// Unicode has a single character for. A malformed byte gives U+FFFD.
uint32_t character_take(const char **text);

bool may_break_between(CharacterKind before, CharacterKind after);
