// Compiles a song that is written as text. This file reads the top level and the sequence.
//
//   song  = {"tempo" number | "loudness" number | block}
//   block = "new" ("instrument" name | "pattern" name | "sequence") line... "end"
#include <ctype.h>
#include <string.h>

#include "src/assets/music/tracker/parser.h"
#include "src/base/os.h"

enum {
    MAX_DIGITS = 8,
    MAX_SEQUENCE_LENGTH = 10000,
    DEFAULT_TEMPO = 120,
    MAX_LOUDNESS = 200,
};

// ---- Words and lines ----
//
// Besides the lexer's comments, a word that starts with # begins a comment that ends the line.

static bool starts_comment(const char *text) {
    return text[0] == '#' || (text[0] == '/' && text[1] == '/');
}

static bool has_word(SongParser *parser) {
    if (more_on_line(&parser->lexer) && starts_comment(parser->lexer.at)) {
        take_rest_of_line(&parser->lexer);
    }
    return more_on_line(&parser->lexer);
}

Token next_song_word(SongParser *parser) {
    if (!has_word(parser)) {
        return take_bytes(&parser->lexer, 0);
    }
    const Token word = take_word(&parser->lexer, "{}");
    return word.size ? word : take_character(&parser->lexer);
}

Token take_song_line(SongParser *parser) {
    Token text = next_song_word(parser);
    for (Token word = text; word.size; word = next_song_word(parser)) {
        text = token_span(text, word);
    }
    return text;
}

static void expect_line_end(SongParser *parser) {
    const Token rest = take_song_line(parser);
    if (rest.size) {
        error_at(parser, rest, "'%s' is more than this line can have", excerpt(rest).text);
    }
}

static bool next_song_line(SongParser *parser) {
    while (lexer_next_line(&parser->lexer)) {
        if (has_word(parser)) {
            return true;
        }
    }
    return false;
}

bool next_block_line(SongParser *parser, Token heading) {
    const bool has_line = next_song_line(parser);
    const Token word = has_line ? next_song_word(parser) : (Token){0};
    if (!has_line || token_is(word, "new")) {
        halt_at(parser, heading, "'%s' has no 'end'", excerpt(heading).text);
        advise(parser, has_line ? "add a line that says 'end' before the next 'new'"
                                : "add a line that says 'end'; or is the file cut off?");
        return false;
    }
    if (token_is(word, "end") && !has_word(parser)) {
        return false;
    }
    rewind_to(&parser->lexer, word);
    return true;
}

bool same_name(Token a, Token b) {
    return a.size == b.size && os_compare_caseless_n(a.text, b.text, a.size) == 0;
}

bool parse_integer(Token token, int32_t *value) {
    const bool is_negative = token.size > 0 && token.text[0] == '-';
    const Token digits = token_after(token, is_negative || (token.size && token.text[0] == '+'));
    *value = 0;
    for (uint32_t i = 0; i < digits.size; i++) {
        if (!is_digit(digits.text[i]) || i == MAX_DIGITS) {
            return false;
        }
        *value = *value * 10 + (digits.text[i] - '0') * (is_negative ? -1 : 1);
    }
    return digits.size > 0;
}

int32_t expect_integer(SongParser *parser, Token token, const char *what, int32_t min,
                       int32_t max) {
    int32_t value = 0;
    if (parse_integer(token, &value) && value >= min && value <= max) {
        return value;
    }
    error_at(parser, token, "%s is a whole number from %d to %d%s%s%s", what, min, max,
             token.size ? ", not '" : "", excerpt(token).text, token.size ? "'" : "");
    return min;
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
//   sequence = {name | range} ["{" {name | range} "}" | "stop"]
//   range    = name ":" number "-" number

static void parse_sequence(SongParser *parser, Token heading) {
    parser->sequence_heading = heading;
    while (next_block_line(parser, heading)) {
        for (Token word = next_song_word(parser); word.size; word = next_song_word(parser)) {
            LIST_PUSH(parser->arena, &parser->sequence_words, word);
        }
    }
}

static bool add_pattern(SongParser *parser, PlayOrder *order, Token word, Token name) {
    SongPattern *pattern = find_pattern(parser, name);
    if (!pattern) {
        Token *names = ARENA_NEW(parser->arena, Token, parser->patterns.count);
        for (uint32_t i = 0; i < parser->patterns.count; i++) {
            names[i] = parser->patterns.items[i].name;
        }
        error_at(parser, word, "there is no pattern '%s'", excerpt(name).text);
        suggest_closest(&parser->lexer, name, names, parser->patterns.count, (WordList){0});
        return false;
    }
    if (order->patterns.count == MAX_SEQUENCE_LENGTH) {
        halt_at(parser, word, "the sequence passes the limit of %d patterns", MAX_SEQUENCE_LENGTH);
        return false;
    }
    pattern->is_played = true;
    LIST_PUSH(parser->arena, &order->patterns, pattern);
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

static void add_word(SongParser *parser, PlayOrder *order, Token word) {
    Token stem;
    int32_t first = 0;
    int32_t last = 0;
    if (find_pattern(parser, word) || !read_range(word, &stem, &first, &last)) {
        add_pattern(parser, order, word, word);
        return;
    }
    for (bool succeeded = true; succeeded && first <= last; first++) {
        const char *name = arena_format(parser->arena, "%.*s%d", (int)stem.size, stem.text, first);
        succeeded = add_pattern(parser, order, word, token_of(name));
    }
}

static PlayOrder follow_sequence(SongParser *parser) {
    PlayOrder order = {0};
    Token open = {0};
    bool has_ended = false;
    for (uint32_t i = 0; i < parser->sequence_words.count && !parser->lexer.halted; i++) {
        const Token word = parser->sequence_words.items[i];
        if (has_ended) {
            error_at(parser, word, "this would never be played: the song %s before it",
                     open.size ? "repeats" : "stops");
            break;
        }
        if (token_is(word, "{") && !open.size) {
            open = word;
            order.loop = order.patterns.count;
        } else if (token_is(word, open.size ? "}" : "stop")) {
            has_ended = true;
            order.loop = open.size ? order.loop : NOT_FOUND;
        } else if (token_is(word, "{") || token_is(word, "}") || token_is(word, "stop")) {
            error_at(parser, word,
                     "a sequence ends with one loop, as in 'intro {verse chorus}', "
                     "or with 'stop'");
        } else {
            add_word(parser, &order, word);
        }
    }
    if (open.size && !has_ended) {
        error_at(parser, open, "this loop has no '}'");
    }
    return order;
}

static PlayOrder build_play_order(SongParser *parser) {
    if (parser->patterns.count == 0 && parser->lexer.diagnostics->error_count == 0) {
        halt_at(parser, (Token){0}, "the song has no pattern");
        advise(parser, "a song is text with 'new pattern' in it, a MIDI file or a module");
    }
    PlayOrder order = follow_sequence(parser);
    const bool is_valid = parser->lexer.diagnostics->error_count == 0;
    for (uint32_t i = 0; i < parser->patterns.count; i++) {
        const SongPattern *pattern = &parser->patterns.items[i];
        if (!parser->sequence_heading.size) {
            add_pattern(parser, &order, pattern->name, pattern->name);
        } else if (!pattern->is_played && is_valid) {
            warn_at(parser, pattern->name, "pattern '%s' is not in the sequence",
                    excerpt(pattern->name).text);
        }
    }
    return order;
}

// ---- The top level ----

static void skip_block(SongParser *parser, Token heading) {
    while (next_block_line(parser, heading)) {
        take_song_line(parser);
    }
}

static void parse_block(SongParser *parser, Token opener) {
    static const char *const KINDS[] = {"instrument", "pattern", "sequence"};
    const Token kind = next_song_word(parser);
    const Token name = next_song_word(parser);
    const Token heading = token_span(opener, name.size ? name : kind);
    expect_line_end(parser);
    if (token_index(kind, WORDS(KINDS)) == NOT_FOUND) {
        error_at(parser, kind, "'new' is followed by 'instrument', 'pattern' or 'sequence'");
        suggest_word(&parser->lexer, kind, WORDS(KINDS));
        skip_block(parser, heading);
    } else if (token_is(kind, "sequence") && parser->sequence_heading.size) {
        warn_at(parser, heading, "only the first sequence is played, which is on line %u",
                parser->sequence_heading.line);
        skip_block(parser, heading);
    } else if (token_is(kind, "sequence")) {
        parse_sequence(parser, heading);
    } else if (!name.size) {
        error_at(parser, token_end(kind), "the %s needs a name", excerpt(kind).text);
        skip_block(parser, heading);
    } else if (token_is(kind, "pattern")) {
        parse_pattern(parser, name);
    } else {
        parse_instrument(parser, name);
    }
}

static void parse_tempo(SongParser *parser) {
    const Token word = next_song_word(parser);
    const double tempo = parse_number(word);
    if (tempo >= MIN_TEMPO && tempo <= MAX_TEMPO) {
        parser->tempo = tempo;
    } else {
        error_at(parser, word, "a tempo is from %d to %d beats a minute", MIN_TEMPO, MAX_TEMPO);
    }
    expect_line_end(parser);
}

static void parse_top_level(SongParser *parser) {
    static const char *const OPENERS[] = {"new", "tempo", "loudness"};
    while (next_song_line(parser)) {
        const Token word = next_song_word(parser);
        if (token_is(word, "new")) {
            parse_block(parser, word);
        } else if (token_is(word, "tempo") || token_is(word, "tempo:")) {
            parse_tempo(parser);
        } else if (token_is(word, "loudness") || token_is(word, "loudness:")) {
            const Token value = next_song_word(parser);
            parser->song->loudness =
                expect_integer(parser, value, "loudness", 1, MAX_LOUDNESS) / 1e2;
            expect_line_end(parser);
        } else {
            error_at(parser, word, "'%s' is outside any instrument, pattern or sequence",
                     excerpt(word).text);
            suggest_word(&parser->lexer, word, WORDS(OPENERS));
            advise(parser, "a block starts with a line such as 'new pattern verse'");
            take_song_line(parser);
        }
    }
    if (parser->lexer.comment_depth) {
        error_at(parser, parser->lexer.comment_opener, "this comment has no ')'");
    }
}

static void find_instruments(SongParser *parser) {
    for (uint32_t i = 0; i < parser->patterns.count && !parser->lexer.halted; i++) {
        const SongPattern *pattern = &parser->patterns.items[i];
        for (uint32_t j = 0; j < pattern->entries.count && !parser->lexer.halted; j++) {
            PatternCell *entry = &pattern->entries.items[j];
            if (entry->effect == EFFECT_INSTRUMENT) {
                entry->value = find_instrument(parser, entry->effect_text);
            }
        }
    }
}

bool tracker_compile(const File *file, SampleSource samples, Diagnostics *diagnostics, Song *song) {
    Diagnostics own = {.arena = diagnostics->arena};
    SongParser parser = {{.diagnostics = &own}, own.arena, file, samples, song,
                         .tempo = DEFAULT_TEMPO};
    song->loudness = 1;
    if (file->size > MAX_SONG_BYTES) {
        error_at(&parser, (Token){0}, "the song is larger than the limit of %d MB",
                 MAX_SONG_BYTES >> 20);
    } else {
        lexer_start(&parser.lexer, (const char *)file->bytes, file->size);
        parse_top_level(&parser);
        find_instruments(&parser);
        const PlayOrder order = build_play_order(&parser);
        if (own.error_count == 0) {
            render_song(&parser, &order);
        }
    }
    diagnostics_sort(&own);
    for (uint32_t i = 0; i < own.list.count; i++) {
        own.list.items[i].file = file->path;
        diagnostics_add(diagnostics, own.list.items[i]);
    }
    return own.error_count == 0;
}
