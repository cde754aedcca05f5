// What the parts of the song parser share.
//
// Blocks may come in any order, so all of them are read before any name is looked up. The sequence
// is then rendered, row by row, into the events of a Song.
#pragma once

#include "src/assets/music/tracker/tracker.h"
#include "src/text/lexer.h"

enum {
    MAX_SONG_BYTES = 2 << 20,
    MAX_COLUMNS = PACK_VOICES,
    MAX_PATTERNS = 1000,
    MAX_OWN_INSTRUMENTS = 200,
    MAX_ENVELOPE_STEPS = 2000,
    TICKS_PER_BEAT = 16,
    FULL_VOLUME = 16,
    MIN_TEMPO = 20,
    MAX_TEMPO = 999,
};

typedef enum {
    NOTE_NONE,
    NOTE_KEY,
    NOTE_DRUM,
    NOTE_OFF,
    NOTE_CUT,
} NoteKind;

typedef enum {
    EFFECT_NONE,
    EFFECT_VOLUME,
    EFFECT_DELAY,
    EFFECT_BEND,
    EFFECT_TEMPO,
    EFFECT_INSTRUMENT,
} EffectKind;

// One cell of a pattern. Cells that do nothing are not kept.
typedef struct {
    Token note_text;
    Token effect_text;
    uint16_t tick;
    uint16_t value; // the effect's argument
    uint8_t column;
    uint8_t note;   // a NoteKind
    uint8_t effect; // an EffectKind
    uint8_t key;
} PatternCell;

typedef struct {
    Token name;
    LIST(PatternCell) entries;
    uint32_t ticks;
    bool is_played;
} SongPattern;

typedef struct {
    Token name;
    uint8_t number; // its index among the Song's instruments
} NamedInstrument;

typedef struct {
    Lexer lexer;
    Arena *arena;
    const File *file;
    SampleSource samples;
    Song *song;
    double tempo;
    LIST(NamedInstrument) instruments;
    LIST(SongPattern) patterns;
    Token sequence_heading; // empty if there is no sequence
    LIST(Token) sequence_words;
} SongParser;

// ---- Words and lines ----

// Moves to the next line of the block that starts at `heading`. Returns false after its `end`.
bool next_block_line(SongParser *parser, Token heading);
// Takes the next word on this line, or returns an empty token. A brace is a word by itself.
Token next_song_word(SongParser *parser);
// Takes the rest of the line, and returns it without any comment.
Token take_song_line(SongParser *parser);

bool same_name(Token a, Token b);
bool parse_integer(Token token, int32_t *value);
// Returns the token's value. If that is not a number in the range, reports it and returns `min`.
int32_t expect_integer(SongParser *parser, Token token, const char *what, int32_t min, int32_t max);
// Reads a note such as C#4 as a MIDI key. Returns false if the token is not a note.
bool read_key(Token token, uint8_t *key);

// ---- Blocks ----

void parse_instrument(SongParser *parser, Token name);
// Returns the instrument's number, first adding it to the Song if it is a built-in one. Reports a
// name that is unknown.
uint8_t find_instrument(SongParser *parser, Token name);

void parse_pattern(SongParser *parser, Token name);
SongPattern *find_pattern(const SongParser *parser, Token name);
// Returns what a cell would take this text for, after its colon.
EffectKind effect_kind(Token text);

typedef struct {
    LIST(const SongPattern *) patterns;
    uint32_t loop; // the index at which the loop starts, or NOT_FOUND if the song is played once
} PlayOrder;

void render_song(SongParser *parser, const PlayOrder *order);
