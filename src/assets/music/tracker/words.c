// Beside the language's comments in parentheses, a word that starts with # or // ends its line.
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "src/assets/music/tracker/score.h"

enum {
    MOST_DIGITS = 8,
};

static bool starts_comment(const char *text) {
    return text[0] == '#' || (text[0] == '/' && text[1] == '/');
}

static bool has_word(Score *score) {
    Compiler *compiler = score->compiler;
    if (more_on_line(compiler) && starts_comment(compiler->lexer.at)) {
        take_rest_of_line(compiler);
    }
    return more_on_line(compiler);
}

Token next_song_word(Score *score) {
    Compiler *compiler = score->compiler;
    if (!has_word(score)) {
        return take_bytes(compiler, 0);
    }
    const Token word = take_word(compiler, "{}");
    return word.size ? word : take_character(compiler);
}

Token rest_of_song_line(Score *score) {
    Token text = next_song_word(score);
    for (Token word = text; word.size; word = next_song_word(score)) {
        text = token_span(text, word);
    }
    return text;
}

void skip_song_line(Score *score) {
    rest_of_song_line(score);
}

void expect_line_end(Score *score) {
    const Token rest = rest_of_song_line(score);
    if (rest.size) {
        error_at(score->compiler, rest, "'%s' is more than this line can have", excerpt(rest).text);
    }
}

bool next_song_line(Score *score) {
    while (lexer_next_line(score->compiler)) {
        score->compiler->lexer.statement = (Token){0}; // or // would be reported as a mistake
        if (has_word(score)) {
            return true;
        }
    }
    return false;
}

bool next_block_line(Score *score, Token heading) {
    const bool has_line = next_song_line(score);
    const Token word = has_line ? next_song_word(score) : (Token){0};
    if (!has_line || token_is(word, "new")) {
        halt_at(score->compiler, heading, "'%s' has no 'end'", excerpt(heading).text);
        advise(score->compiler, has_line ? "add a line that says 'end' before the next 'new'"
                                         : "add a line that says 'end'; or is the file cut off?");
        return false;
    }
    if (token_is(word, "end") && !has_word(score)) {
        return false;
    }
    return_to(score->compiler, word);
    return true;
}

bool same_name(Token a, Token b) {
    return a.size == b.size && strncasecmp(a.text, b.text, a.size) == 0;
}

bool parse_integer(Token token, int32_t *value) {
    const bool is_negative = token.size > 0 && token.text[0] == '-';
    const Token digits = token_after(token, is_negative || (token.size && token.text[0] == '+'));
    *value = 0;
    for (uint32_t i = 0; i < digits.size; i++) {
        if (!is_digit(digits.text[i]) || i == MOST_DIGITS) {
            return false;
        }
        *value = *value * 10 + (digits.text[i] - '0') * (is_negative ? -1 : 1);
    }
    return digits.size > 0;
}

int32_t expect_integer(Score *score, Token token, const char *what, int32_t least, int32_t most) {
    int32_t value = 0;
    if (parse_integer(token, &value) && value >= least && value <= most) {
        return value;
    }
    error_at(score->compiler, token, "%s is a whole number from %d to %d%s%s%s", what, least, most,
             token.size ? ", not '" : "", excerpt(token).text, token.size ? "'" : "");
    return least;
}

bool read_key(Token token, uint8_t *key) {
    static const char LETTERS[] = "c d ef g a b";
    static const char ACCIDENTALS[] = "b-#";
    if (token.size != 3 || !isalpha((uint8_t)token.text[0]) || !is_digit(token.text[2])) {
        return false;
    }
    const char *letter = strchr(LETTERS, ascii_lower(token.text[0]));
    const char *accidental = strchr(ACCIDENTALS, ascii_lower(token.text[1]));
    if (!letter || !accidental) {
        return false;
    }
    const int32_t octave = token.text[2] - '0';
    const ptrdiff_t number =
        12 * (octave + 1) + (letter - LETTERS) + (accidental - ACCIDENTALS - 1);
    *key = (uint8_t)number;
    return number <= HIGHEST_KEY;
}
