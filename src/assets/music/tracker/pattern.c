// Parses patterns.
//
//   pattern = "new" "pattern" name {row} "end"
//   row     = time {cell}
//   cell    = note ":" effect
#include <ctype.h>
#include <string.h>

#include "src/assets/music/tracker/parser.h"

enum {
    MAX_EFFECT_STEPS = 99, // the longest delay or bend
};

static const char *const DRUM_NAMES[] = {"kik", "snr", "rim", "clp", "hat", "ohh", "tml",
                                         "tmh", "cra", "rid", "shk", "cow", "blk"};
static const uint8_t DRUM_KEYS[] = {36, 38, 37, 39, 42, 46, 43, 48, 49, 51, 70, 56, 76};

typedef struct {
    SongPattern pattern;
    uint32_t column_count; // of its first row
    uint32_t first_line;
    uint32_t end_line; // the line of its END cell, or 0 until that is read
} PatternParser;

static bool is_blank(Token text) {
    return token_is(text, "---") || token_is(text, "...");
}

static void report_bad_note(SongParser *parser, Token text) {
    const bool has_letter = text.size > 0 && strchr("abcdefg", ascii_lower(text.text[0]));
    const bool has_octave = text.size > 1 && is_digit(text.text[text.size - 1]);
    error_at(parser, text, "'%s' is not a note", excerpt(text).text);
    if (has_letter && has_octave && text.size == 2) {
        advise(parser, "did you mean '%c-%c'?", text.text[0], text.text[1]);
    } else if (!has_octave) {
        suggest_word(&parser->lexer, text, WORDS(DRUM_NAMES));
    }
    advise(parser, "write a note from C-0 to B-8 (C#4, Db4), a drum, OFF, CUT or ---");
}

static void read_note(SongParser *parser, PatternCell *entry) {
    const Token text = entry->note_text;
    const uint32_t drum = token_index(text, WORDS(DRUM_NAMES));
    if (read_key(text, &entry->key)) {
        entry->note = NOTE_KEY;
    } else if (drum != NOT_FOUND) {
        entry->note = NOTE_DRUM;
        entry->key = DRUM_KEYS[drum];
    } else if (token_is(text, "off")) {
        entry->note = NOTE_OFF;
    } else if (token_is(text, "cut") || token_is(text, "000")) {
        entry->note = NOTE_CUT;
    } else if (!is_blank(text) && !token_is(text, "end")) {
        report_bad_note(parser, text);
    }
}

EffectKind effect_kind(Token text) {
    int32_t number = 0;
    if (text.size == 0 || is_blank(text) || token_is(text, "end")) {
        return EFFECT_NONE;
    }
    if (parse_integer(text, &number)) {
        return EFFECT_TEMPO;
    }
    static const char LETTERS[] = "vdb";
    const char *letter = strchr(LETTERS, ascii_lower(text.text[0]));
    return letter && parse_integer(token_after(text, 1), &number)
               ? (EffectKind)(EFFECT_VOLUME + (letter - LETTERS))
               : EFFECT_INSTRUMENT;
}

static int32_t effect_value(SongParser *parser, Token text, EffectKind kind) {
    if (kind == EFFECT_NONE || kind == EFFECT_INSTRUMENT) {
        return 0;
    }
    if (kind == EFFECT_TEMPO) {
        return expect_integer(parser, text, "a tempo", MIN_TEMPO, MAX_TEMPO);
    }
    const char *what = kind == EFFECT_VOLUME  ? "a volume"
                       : kind == EFFECT_DELAY ? "a delay"
                                              : "a bend's length";
    return expect_integer(parser, token_after(text, 1), what, 0,
                          kind == EFFECT_VOLUME ? FULL_VOLUME : MAX_EFFECT_STEPS);
}

static void read_cell(SongParser *parser, PatternParser *pattern_parser, Token cell,
                      uint32_t column) {
    const char *colon = memchr(cell.text, ':', cell.size);
    if (!colon || colon == cell.text || colon == cell.text + cell.size - 1) {
        error_at(parser, cell, "'%s' is not a cell, which is NOTE:EFFECT", excerpt(cell).text);
        advise(parser, "write --- for a half that is empty, as in C-4:---");
        return;
    }
    PatternCell entry = {.note_text = {cell.text, (uint32_t)(colon - cell.text), cell.line},
                         .tick = (uint16_t)pattern_parser->pattern.ticks,
                         .column = (uint8_t)column};
    entry.effect_text = token_after(cell, entry.note_text.size + 1);
    read_note(parser, &entry);
    entry.effect = (uint8_t)effect_kind(entry.effect_text);
    entry.value = (uint16_t)effect_value(parser, entry.effect_text, entry.effect);
    if (entry.effect == EFFECT_BEND && entry.note != NOTE_KEY) {
        error_at(parser, cell, "a bend needs the note that it goes to, as in G-4:B04");
    }
    if (token_is(entry.note_text, "end") || token_is(entry.effect_text, "end")) {
        pattern_parser->end_line = cell.line;
    }
    if (entry.note != NOTE_NONE || entry.effect != EFFECT_NONE) {
        LIST_PUSH(parser->arena, &pattern_parser->pattern.entries, entry);
    }
}

// The beat is a digit or a letter up to Z, and the tick within it is hexadecimal.
static bool read_time(SongParser *parser, PatternParser *pattern_parser, Token word) {
    static const char DIGITS[] = "0123456789abcdefghijklmnopqrstuvwxyz";
    const char *beat = word.size == 2 ? strchr(DIGITS, ascii_lower(word.text[0])) : NULL;
    const char *tick = beat ? memchr(DIGITS, ascii_lower(word.text[1]), TICKS_PER_BEAT) : NULL;
    if (!tick) {
        error_at(parser, word, "a row starts with its time, and '%s' is not one",
                 excerpt(word).text);
        advise(parser, "write the beat (0-9, A-Z) and then the 16th of it (0-9, A-F): 18");
        return false;
    }
    const uint32_t ticks = (uint32_t)((beat - DIGITS) * TICKS_PER_BEAT + (tick - DIGITS));
    if (ticks < pattern_parser->pattern.ticks) {
        const uint32_t before = pattern_parser->pattern.ticks;
        error_at(parser, word, "time goes backwards: the row before is at %c%X",
                 toupper(DIGITS[before / TICKS_PER_BEAT]), before % TICKS_PER_BEAT);
    }
    pattern_parser->pattern.ticks = ticks;
    return true;
}

static void read_row(SongParser *parser, PatternParser *pattern_parser) {
    Token last = next_song_word(parser);
    if (pattern_parser->end_line) {
        error_at(parser, last, "this row comes after the END on line %u", pattern_parser->end_line);
        pattern_parser->end_line = 0;
    }
    if (!read_time(parser, pattern_parser, last)) {
        return;
    }
    uint32_t count = 0;
    for (Token cell = next_song_word(parser); cell.size; cell = next_song_word(parser), count++) {
        if (count == MAX_COLUMNS) {
            error_at(parser, cell, "a pattern has at most %d columns", MAX_COLUMNS);
            return;
        }
        read_cell(parser, pattern_parser, cell, count);
        last = cell;
    }
    if (pattern_parser->column_count == 0) {
        pattern_parser->column_count = count;
        pattern_parser->first_line = last.line;
    } else if (count != pattern_parser->column_count) {
        error_at(parser, token_end(last), "this row has %u cell%s, and the one on line %u has %u",
                 count, count == 1 ? "" : "s", pattern_parser->first_line,
                 pattern_parser->column_count);
        advise(parser, "a cell that does nothing is ---:---");
    }
}

SongPattern *find_pattern(const SongParser *parser, Token name) {
    for (uint32_t i = 0; i < parser->patterns.count; i++) {
        if (same_name(parser->patterns.items[i].name, name)) {
            return &parser->patterns.items[i];
        }
    }
    return NULL;
}

void parse_pattern(SongParser *parser, Token name) {
    const SongPattern *earlier = find_pattern(parser, name);
    if (earlier) {
        error_at(parser, name, "there is a pattern '%s' already, on line %u", excerpt(name).text,
                 earlier->name.line);
    } else if (parser->patterns.count >= MAX_PATTERNS) {
        halt_at(parser, name, "the song passes the limit of %d patterns", MAX_PATTERNS);
    }
    const uint32_t errors = parser->lexer.diagnostics->error_count;
    PatternParser pattern_parser = {.pattern.name = name};
    while (next_block_line(parser, name)) {
        read_row(parser, &pattern_parser);
        take_song_line(parser);
    }
    if (!pattern_parser.end_line && errors == parser->lexer.diagnostics->error_count) {
        error_at(parser, name, "pattern '%s' has no END, which gives its length",
                 excerpt(name).text);
        advise(parser, "add a last row with a cell END:---, at 40 for four beats");
    }
    if (!earlier) {
        LIST_PUSH(parser->arena, &parser->patterns, pattern_parser.pattern);
    }
}
