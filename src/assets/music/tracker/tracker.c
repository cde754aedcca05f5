// TRACKER
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "src/assets/music/tracker/score.h"

enum {
    MOST_DIGITS = 8,
    MAX_SEQUENCE_LENGTH = 10000,
    USUAL_TEMPO = 120,
    MOST_LOUDNESS = 200,
};

// ---- Words and lines ----
//
// Beside the language's comments in parentheses, a word that starts with # or // ends its line.

static bool starts_comment(const char *text) {
    return text[0] == '#' || (text[0] == '/' && text[1] == '/');
}

static bool has_word(Score *score) {
    if (more_on_line(&score->lexer) && starts_comment(score->lexer.at)) {
        take_rest_of_line(&score->lexer);
    }
    return more_on_line(&score->lexer);
}

Token next_song_word(Score *score) {
    if (!has_word(score)) {
        return take_bytes(&score->lexer, 0);
    }
    const Token word = take_word(&score->lexer, "{}");
    return word.size ? word : take_character(&score->lexer);
}

Token rest_of_song_line(Score *score) {
    Token text = next_song_word(score);
    for (Token word = text; word.size; word = next_song_word(score)) {
        text = token_span(text, word);
    }
    return text;
}

static void expect_line_end(Score *score) {
    const Token rest = rest_of_song_line(score);
    if (rest.size) {
        error_at(score, rest, "'%s' is more than this line can have", excerpt(rest).text);
    }
}

static bool next_song_line(Score *score) {
    while (lexer_next_line(&score->lexer)) {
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
        halt_at(score, heading, "'%s' has no 'end'", excerpt(heading).text);
        advise(score, has_line ? "add a line that says 'end' before the next 'new'"
                               : "add a line that says 'end'; or is the file cut off?");
        return false;
    }
    if (token_is(word, "end") && !has_word(score)) {
        return false;
    }
    return_to(&score->lexer, word);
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
    error_at(score, token, "%s is a whole number from %d to %d%s%s%s", what, least, most,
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

// ---- The sequence ----
//
// The order of the patterns: names, ranges such as verse:1-4, and braces round the part that
// repeats.

static void parse_sequence(Score *score, Token heading) {
    score->sequence.heading = heading;
    while (next_block_line(score, heading)) {
        for (Token word = next_song_word(score); word.size; word = next_song_word(score)) {
            LIST_PUSH(score->arena, &score->sequence.words, word);
        }
    }
}

static void report_unknown(Score *score, Token word, Token name) {
    const char **names = ARENA_NEW(score->arena, const char *, score->patterns.count);
    for (uint32_t i = 0; i < score->patterns.count; i++) {
        const Token known = score->patterns.items[i].name;
        names[i] = arena_string(score->arena, known.text, known.size);
    }
    error_at(score, word, "there is no pattern '%s'", excerpt(name).text);
    suggest_word(&score->lexer, name, WORDS_FROM(names, score->patterns.count));
}

static bool add_pattern(Score *score, Order *order, Token word, Token name) {
    SongPattern *pattern = find_pattern(score, name);
    if (!pattern) {
        report_unknown(score, word, name);
        return false;
    }
    if (order->patterns.count == MAX_SEQUENCE_LENGTH) {
        halt_at(score, word, "the sequence passes the limit of %d patterns", MAX_SEQUENCE_LENGTH);
        return false;
    }
    pattern->is_played = true;
    LIST_PUSH(score->arena, &order->patterns, pattern);
    return true;
}

// Splits verse:1-4 into "verse:", 1 and 4.
static bool read_range(Token word, Token *stem, int32_t *first, int32_t *last) {
    const char *colon = memchr(word.text, ':', word.size);
    *stem = (Token){word.text, colon ? (uint32_t)(colon - word.text) + 1 : word.size, word.line};
    const Token numbers = token_after(word, stem->size);
    const char *dash = memchr(numbers.text, '-', numbers.size);
    const Token start = {numbers.text, dash ? (uint32_t)(dash - numbers.text) : 0, word.line};
    return parse_integer(start, first) &&
           parse_integer(token_after(numbers, start.size + 1), last) && *first <= *last;
}

static void add_word(Score *score, Order *order, Token word) {
    Token stem;
    int32_t first = 0;
    int32_t last = 0;
    if (find_pattern(score, word) || !read_range(word, &stem, &first, &last)) {
        add_pattern(score, order, word, word);
        return;
    }
    for (bool goes_on = true; goes_on && first <= last; first++) {
        const char *name = arena_format(score->arena, "%.*s%d", (int)stem.size, stem.text, first);
        goes_on = add_pattern(score, order, word, token_of(name));
    }
}

static Order follow_sequence(Score *score) {
    const Sequence *sequence = &score->sequence;
    Order order = {0};
    Token open = {0};
    bool is_over = false;
    for (uint32_t i = 0; i < sequence->words.count && !score->lexer.halted; i++) {
        const Token word = sequence->words.items[i];
        if (is_over) {
            error_at(score, word, "this would never be played: the song %s before it",
                     open.size ? "repeats" : "stops");
            break;
        }
        if (token_is(word, "{") && !open.size) {
            open = word;
            order.loop = order.patterns.count;
        } else if (token_is(word, open.size ? "}" : "stop")) {
            is_over = true;
            order.loop = open.size ? order.loop : NOT_FOUND;
        } else if (token_is(word, "{") || token_is(word, "}") || token_is(word, "stop")) {
            error_at(score, word,
                     "a sequence ends with one loop, as in 'intro {verse chorus}', "
                     "or with 'stop'");
        } else {
            add_word(score, &order, word);
        }
    }
    if (open.size && !is_over) {
        error_at(score, open, "this loop has no '}'");
    }
    return order;
}

static Order arrange(Score *score) {
    if (score->patterns.count == 0 && score->lexer.diagnostics->error_count == 0) {
        halt_at(score, (Token){0}, "the song has no pattern");
        advise(score, "a song is text with 'new pattern' in it, a MIDI file or a module");
    }
    Order order = follow_sequence(score);
    const bool is_sound = score->lexer.diagnostics->error_count == 0;
    for (uint32_t i = 0; i < score->patterns.count; i++) {
        const SongPattern *pattern = &score->patterns.items[i];
        if (!score->sequence.heading.size) {
            add_pattern(score, &order, pattern->name, pattern->name);
        } else if (!pattern->is_played && is_sound) {
            warn_at(score, pattern->name, "pattern '%s' is not in the sequence",
                    excerpt(pattern->name).text);
        }
    }
    return order;
}

// ---- The top level ----
//
// The top level of a song: its settings, and the heading of each block.

static void skip_block(Score *score, Token heading) {
    while (next_block_line(score, heading)) {
        rest_of_song_line(score);
    }
}

static void parse_block(Score *score, Token opener) {
    static const char *const KINDS[] = {"instrument", "pattern", "sequence"};
    const Token kind = next_song_word(score);
    const Token name = next_song_word(score);
    const Token heading = token_span(opener, name.size ? name : kind);
    expect_line_end(score);
    if (token_index(kind, WORDS(KINDS)) == NOT_FOUND) {
        error_at(score, kind, "'new' is followed by 'instrument', 'pattern' or 'sequence'");
        suggest_word(&score->lexer, kind, WORDS(KINDS));
        skip_block(score, heading);
    } else if (token_is(kind, "sequence") && score->sequence.heading.size) {
        warn_at(score, heading, "only the first sequence is played, which is on line %u",
                score->sequence.heading.line);
        skip_block(score, heading);
    } else if (token_is(kind, "sequence")) {
        parse_sequence(score, heading);
    } else if (!name.size) {
        error_at(score, token_end(kind), "the %s needs a name", excerpt(kind).text);
        skip_block(score, heading);
    } else if (token_is(kind, "pattern")) {
        parse_pattern(score, name);
    } else {
        parse_instrument(score, name);
    }
}

static void parse_tempo(Score *score) {
    const Token word = next_song_word(score);
    char *end = NULL;
    const double tempo = word.size ? strtod(word.text, &end) : 0;
    if (end == word.text + word.size && tempo >= SLOWEST_TEMPO && tempo <= FASTEST_TEMPO) {
        score->tempo = tempo;
    } else {
        error_at(score, word, "a tempo is from %d to %d beats a minute", SLOWEST_TEMPO,
                 FASTEST_TEMPO);
    }
    expect_line_end(score);
}

static void parse_top_level(Score *score) {
    static const char *const OPENERS[] = {"new", "tempo", "loudness"};
    while (next_song_line(score)) {
        const Token word = next_song_word(score);
        if (token_is(word, "new")) {
            parse_block(score, word);
        } else if (token_is(word, "tempo") || token_is(word, "tempo:")) {
            parse_tempo(score);
        } else if (token_is(word, "loudness") || token_is(word, "loudness:")) {
            const Token value = next_song_word(score);
            score->song->loudness =
                expect_integer(score, value, "loudness", 1, MOST_LOUDNESS) / 1e2;
            expect_line_end(score);
        } else {
            error_at(score, word, "'%s' is outside any instrument, pattern or sequence",
                     excerpt(word).text);
            suggest_word(&score->lexer, word, WORDS(OPENERS));
            advise(score, "a block starts with a line such as 'new pattern verse'");
            rest_of_song_line(score);
        }
    }
    if (score->lexer.comment_depth) {
        error_at(score, score->lexer.comment_opener, "this comment has no ')'");
    }
}

static void find_instruments(Score *score) {
    for (uint32_t i = 0; i < score->patterns.count && !score->lexer.halted; i++) {
        const SongPattern *pattern = &score->patterns.items[i];
        for (uint32_t j = 0; j < pattern->entries.count && !score->lexer.halted; j++) {
            Entry *entry = &pattern->entries.items[j];
            if (entry->effect == EFFECT_INSTRUMENT) {
                entry->value = find_instrument(score, entry->effect_text);
            }
        }
    }
}

static void compile(Score *score, const Diagnostics *diagnostics) {
    if (score->file->size > MAX_SONG_BYTES) {
        error_at(score, (Token){0}, "the song is larger than the limit of %d MB",
                 MAX_SONG_BYTES >> 20);
        return;
    }
    lexer_start(&score->lexer, (const char *)score->file->bytes, score->file->size);
    parse_top_level(score);
    find_instruments(score);
    const Order order = arrange(score);
    if (diagnostics->error_count == 0) {
        perform(score, &order);
    }
}

bool tracker_compile(const File *file, SampleSource samples, Diagnostics *diagnostics, Song *song) {
    Diagnostics own = {.arena = diagnostics->arena};
    Score score = {{.diagnostics = &own}, own.arena, file, samples, song, .tempo = USUAL_TEMPO};
    song->loudness = 1;
    compile(&score, &own);
    diagnostics_sort(&own);
    alphabet_close(&score.lexer.alphabet);
    for (uint32_t i = 0; i < own.list.count; i++) {
        own.list.items[i].file = file->path;
        diagnostics_add(diagnostics, own.list.items[i]);
    }
    return own.error_count == 0;
}
