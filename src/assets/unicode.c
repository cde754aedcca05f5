// Decodes UTF-8 and composes accents from the generated tables, so that the compiler needs no
// Unicode library where it runs.
#include "src/assets/unicode.h"

#include "src/assets/font_tables.h"

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    FIRST_COMBINING_CHARACTER = 0x300,
    FIRST_TAG = 0xE0000, // tags and variation selectors
    LAST_TAG = 0xE0FFF,
};

CharacterKind character_kind(uint32_t character) {
    if (character < CHARACTER_KINDS_COUNT) {
        return (CharacterKind)character_kinds[character];
    }
    return character >= FIRST_TAG && character <= LAST_TAG ? CHARACTER_INVISIBLE : CHARACTER_WIDE;
}

static uint32_t decode(const char **text) {
    const uint8_t first = (uint8_t)(*text)[0];
    (*text)++;
    if (first < 0xC0) {
        return first < 0x80 ? first : REPLACEMENT_CHARACTER;
    }
    uint32_t following = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
    uint32_t character = first & (0x3FU >> following);
    for (; following > 0; following--, (*text)++) {
        const uint8_t byte = (uint8_t)(*text)[0];
        if ((byte & 0xC0) != 0x80) {
            return REPLACEMENT_CHARACTER;
        }
        character = character << 6 | (byte & 0x3FU);
    }
    return character;
}

uint32_t read_composed_character(const char **text) {
    uint32_t character = decode(text);
    while (**text != '\0') {
        const char *after = *text;
        const uint32_t next = decode(&after);
        if (next < FIRST_COMBINING_CHARACTER) {
            break;
        }
        const LookupEntry *composed =
            lookup_find(compositions, compositions_count, lookup_key(character, next));
        if (composed == NULL) {
            break;
        }
        character = composed->value;
        *text = after;
    }
    return character;
}

bool may_break_between(CharacterKind before, CharacterKind after) {
    if (after == CHARACTER_SPACE || after == CHARACTER_MARK || after == CHARACTER_CLOSING ||
        before == CHARACTER_OPENING) {
        return false;
    }
    if (before == CHARACTER_SPACE) {
        return true;
    }
    return after != CHARACTER_DASH && (before == CHARACTER_DASH || before == CHARACTER_WIDE ||
                                       after == CHARACTER_WIDE || after == CHARACTER_OPENING);
}
