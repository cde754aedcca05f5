// Every export since April 2014 has a script with `sourceCode = "..."`, where the string is JSON.
// The engine's own code may have such statements too, so the longest is taken.
#include "src/lang/source/exported_page.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "src/text/text.h"

enum {
    ESCAPE_SIZE = 6, // of \uXXXX
    FIRST_HIGH_SURROGATE = 0xD800,
    FIRST_LOW_SURROGATE = 0xDC00,
    SURROGATES = 0x400, // of each kind
    REPLACEMENT_CHARACTER = 0xFFFD,
};

static const char SPACES[] = " \t\r\n";

static bool is_page(const char *file, size_t size) {
    static const char *const OPENINGS[] = {"<!doctype html", "<html", "<!--"};
    static const char LEADING[] = " \t\r\n\xEF\xBB\xBF"; // the last are a byte order mark
    size_t at = 0;
    while (at < size && file[at] && strchr(LEADING, file[at])) {
        at++;
    }
    for (size_t i = 0; i < sizeof OPENINGS / sizeof *OPENINGS; i++) {
        const size_t length = strlen(OPENINGS[i]);
        if (length <= size - at && strncasecmp(file + at, OPENINGS[i], length) == 0) {
            return true;
        }
    }
    return false;
}

// The inside of the string that is assigned at `at`. Empty if there is none, or it is not closed.
static GameText assigned_string(const char *at) {
    at += strspn(at, SPACES);
    if (*at++ != '=') {
        return (GameText){0};
    }
    at += strspn(at, SPACES);
    if (*at++ != '"') {
        return (GameText){0};
    }
    const char *end = at;
    while (*end && *end != '"') {
        end += end[0] == '\\' && end[1] ? 2 : 1;
    }
    return *end ? (GameText){.text = at, .size = (size_t)(end - at)} : (GameText){0};
}

static GameText longest_source(const char *page) {
    static const char NAME[] = "sourceCode";
    GameText longest = {0};
    for (const char *at = strstr(page, NAME); at; at = strstr(at + 1, NAME)) {
        const GameText string = assigned_string(at + strlen(NAME));
        longest = string.size > longest.size ? string : longest;
    }
    return longest;
}

// The number in a \uXXXX at `at`, or 0.
static uint32_t escaped_unit(const char *at) {
    char digits[ESCAPE_SIZE - 1] = {0};
    if (at[0] != '\\' || at[1] != 'u') {
        return 0;
    }
    memcpy(digits, at + 2, strnlen(at + 2, sizeof digits - 1));
    const bool is_whole = strspn(digits, "0123456789abcdefABCDEF") == sizeof digits - 1;
    return is_whole ? (uint32_t)strtoul(digits, NULL, 16) : 0;
}

// The character that the escape at `at` stands for, and the escape's size.
static Character unescape(const char *at) {
    static const char LETTERS[] = "bfnrtv";
    static const char CONTROLS[] = "\b\f\n\r\t\v";
    const uint32_t unit = escaped_unit(at);
    if (!unit) {
        const char *letter = strchr(LETTERS, at[1]);
        return (Character){(uint8_t)(letter ? CONTROLS[letter - LETTERS] : at[1]), 2};
    }
    const uint32_t high = unit - FIRST_HIGH_SURROGATE;
    const uint32_t low = escaped_unit(at + ESCAPE_SIZE) - FIRST_LOW_SURROGATE;
    if (high < SURROGATES && low < SURROGATES) {
        return (Character){0x10000 + high * SURROGATES + low, 2 * ESCAPE_SIZE};
    }
    return (Character){high < 2 * SURROGATES ? REPLACEMENT_CHARACTER : unit, ESCAPE_SIZE};
}

// No escape is shorter than what it stands for.
static GameText decode_string(GameText string, Arena *arena) {
    char *text = arena_alloc(arena, string.size + 1);
    size_t size = 0;
    for (const char *at = string.text; at < string.text + string.size;) {
        const Character next = *at == '\\' ? unescape(at) : (Character){(uint8_t)*at, 1};
        if (next.size >= ESCAPE_SIZE && next.code >= FIRST_NON_ASCII) {
            size += encode_beyond_ascii(next.code, text + size);
        } else {
            text[size++] = (char)next.code;
        }
        at += next.size;
    }
    return (GameText){.text = text, .size = size};
}

static const char *why_no_game(const char *page) {
    if (strstr(page, "name=\"generator\" content=\"Tesela\"")) {
        return "this page was made by Tesela, and does not hold the game's source";
    }
    return "this web page holds no game's source: use the text of the game, or a page that "
           "PuzzleScript's Export has saved since April 2014";
}

GameText game_text_of(const char *file, size_t size, Arena *arena) {
    if (!is_page(file, size)) {
        return (GameText){.text = file, .size = size};
    }
    const char *page = arena_string(arena, file, size);
    const GameText string = longest_source(page);
    return string.size ? decode_string(string, arena) : (GameText){.problem = why_no_game(page)};
}
