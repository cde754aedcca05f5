// A song as it is written. Blocks may come in any order, so all are read before any name is looked
// up; then the sequence is performed, row by row, into the Song.
//
// Lines, encodings, diagnostics and suggestions are the language's, through a Compiler of the
// song's own.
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

// Only cells that do something are kept.
typedef struct {
    Token note_text;
    Token effect_text;
    uint16_t tick;
    uint16_t value; // of the effect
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
    uint8_t number; // in the Song
} NamedInstrument;

typedef struct {
    Token heading; // empty if there is no sequence
    LIST(Token) words;
} Sequence;

typedef struct {
    Lexer lexer;
    Arena *arena;
    const File *file;
    SampleSource samples;
    Song *song;
    double tempo;
    LIST(NamedInstrument) instruments;
    LIST(SongPattern) patterns;
    Sequence sequence;
} SongParser;

// ---- Words and lines ----

// The same within a block that starts at `heading`. False after its `end`.
bool next_block_line(SongParser *parser, Token heading);
// The next on this line, or an empty token. A brace is a word by itself.
Token next_song_word(SongParser *parser);
// The rest of the line, less any comment.
Token take_song_line(SongParser *parser);

bool same_name(Token a, Token b);
bool parse_integer(Token token, int32_t *value);
// Reports a token that is not a number in the range, and returns `least` then.
int32_t expect_integer(SongParser *parser, Token token, const char *what, int32_t min, int32_t max);
// A note such as C#4, as a MIDI key.
bool read_key(Token token, uint8_t *key);

// ---- Blocks ----

void parse_instrument(SongParser *parser, Token name);
// Gives its number in the Song, and adds it to that if it is built in. Reports one that is unknown.
uint8_t find_instrument(SongParser *parser, Token name);
// What a column plays until it is told otherwise.
uint8_t default_instrument(SongParser *parser);

void parse_pattern(SongParser *parser, Token name);
SongPattern *find_pattern(const SongParser *parser, Token name);
// Whether a cell would take this for an effect other than an instrument.
bool is_effect_name(Token name);

typedef struct {
    LIST(const SongPattern *) patterns;
    uint32_t loop; // NOT_FOUND if it is played once
} PlayOrder;

void render_song(SongParser *parser, const PlayOrder *order);
