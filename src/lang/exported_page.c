// Finds the game in a page that PuzzleScript has exported. Every export since April 2014 has a
// script with `sourceCode = "..."`, where the string is JSON. The engine's own code may have such
// statements too, so the longest is taken.
#include "src/lang/exported_page.h"

#include <string.h>

#include "src/base/os.h"

#ifdef __wasm__
#include "platform/web/wasm.h"
#include "src/text/text.h"
#else
#include <yajl/yajl_parse.h>
#endif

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
        if (length <= size - at && os_compare_caseless_n(file + at, OPENINGS[i], length) == 0) {
            return true;
        }
    }
    return false;
}

// The string that is assigned at `at`, with its quotes. Empty if there is none, or it is not
// closed.
static GameText assigned_string(const char *at) {
    at += strspn(at, SPACES);
    if (*at++ != '=') {
        return (GameText){0};
    }
    at += strspn(at, SPACES);
    if (*at != '"') {
        return (GameText){0};
    }
    const char *end = at + 1;
    while (*end && *end != '"') {
        end += end[0] == '\\' && end[1] ? 2 : 1;
    }
    return *end ? (GameText){.text = at, .size = (size_t)(end + 1 - at)} : (GameText){0};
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

// decode_string() is given a copy of the JSON string, which it overwrites with the text: no escape
// is shorter than what it stands for. It returns the text's size, or 0 if the string is not JSON.
#ifdef __wasm__

// The browser's JSON.parse().
IMPORTED(size_t, parse_json_string, char *string, size_t size);

// The browser would replace bytes that are not UTF-8, so those are left for the caller to report.
static size_t decode_string(char *string, size_t size) {
    return find_bad_byte(string, size) ? size : parse_json_string(string, size);
}

#else

// Whether `at` starts an escape from \uD000 to \uDFFF whose second digit is one of `digits`.
static bool is_surrogate(const char *at, const char *digits) {
    return os_compare_caseless_n(at, "\\ud", 3) == 0 && !memchr(at, 0, 6) && strchr(digits, at[3]);
}

// A browser reads half of a surrogate pair as U+FFFD, where yajl gives '?' or invalid UTF-8.
static void replace_lone_surrogates(char *string) {
    for (char *at = string; (at = strchr(at, '\\')); at += 2) {
        if (is_surrogate(at, "89abAB") && is_surrogate(at + 6, "cdefCDEF")) {
            at += 6;
        } else if (is_surrogate(at, "89abcdefABCDEF")) {
            memcpy(at + 2, (const char[]){'f', 'f', 'f', 'd'}, 4);
        }
    }
}

static int keep_string(void *context, const unsigned char *text, size_t size) {
    GameText *decoded = context;
    memmove((char *)decoded->text, text, size);
    decoded->size = size;
    return true;
}

static size_t decode_string(char *string, size_t size) {
    static const yajl_callbacks CALLBACKS = {.yajl_string = keep_string};
    GameText decoded = {.text = string};
    replace_lone_surrogates(string);
    yajl_handle parser = check_allocation(yajl_alloc(&CALLBACKS, NULL, &decoded));
    // The lexer reports text that is not UTF-8, with its line in the game.
    yajl_config(parser, yajl_dont_validate_strings, 1);
    yajl_parse(parser, (const unsigned char *)string, size);
    yajl_free(parser);
    return decoded.size;
}

#endif

GameText extract_game_text(const char *file, size_t size, Arena *arena) {
    if (!is_page(file, size)) {
        return (GameText){.text = file, .size = size};
    }
    const char *page = arena_string(arena, file, size);
    const GameText string = longest_source(page);
    char *text = string.size ? arena_string(arena, string.text, string.size) : NULL;
    const size_t text_size = text ? decode_string(text, string.size) : 0;
    if (!text_size) {
        const bool is_ours = strstr(page, "name=\"generator\" content=\"Tesela\"");
        return (GameText){
            .problem = is_ours ? "this page was made by Tesela, and does not hold the game's source"
                               : "this web page holds no game's source: use the text of the game, "
                                 "or a page that "
                                 "PuzzleScript's Export has saved since April 2014"};
    }
    text[text_size] = '\0';
    return (GameText){.text = text, .size = text_size};
}
