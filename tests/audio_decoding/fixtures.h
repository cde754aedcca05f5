// Builds small WAV files, tracker modules and game sources for the tests of the audio decoders.
#pragma once

#include <stdbool.h>

#include "src/base/files.h"
#include "tests/support/command.h"

// Writes a little-endian number.
static inline void put(uint8_t *bytes, size_t at, uint64_t number, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        bytes[at + i] = (uint8_t)(number >> 8 * i);
    }
}

// Writes text without its terminator.
static inline void put_text(uint8_t *bytes, size_t at, const char *text) {
    while (*text) {
        bytes[at++] = (uint8_t)*text++;
    }
}

// A sine. Fields left zero give a quarter of a second of 440 Hz at half scale, in 16 bits, mono,
// at 44,100 Hz.
typedef struct {
    double pitch;
    double level;
    uint32_t frames;
    uint32_t rate;
    uint32_t bits;
    uint32_t channels;
    bool is_float;
    bool is_extensible;
    bool has_odd_chunk; // before the sound
    bool forgets_padding;
    uint32_t loop_first;
    uint32_t loop_last; // 0 for no loop
} WavSpec;

File make_wav(WavSpec order);

typedef enum {
    FORMAT_MOD,
    FORMAT_XM,
    FORMAT_S3M,
    FORMAT_IT,
    FORMAT_COUNT,
} ModuleFormat;

typedef enum {
    EFFECT_NONE,
    EFFECT_JUMP,
    EFFECT_BREAK,
    EFFECT_SPEED,
    EFFECT_TEMPO,
} Effect;

typedef struct {
    uint8_t octave; // 1 for middle C, 2 for the C above; 0 for no note
    Effect effect;
    uint8_t value;
} Row;

enum {
    TUNE_PATTERNS = 3,
    TUNE_ROWS = 64,
};

// One channel that plays its patterns in turn on an endless sine, at 0.12 seconds a row.
typedef struct {
    Row rows[TUNE_PATTERNS][TUNE_ROWS];
    uint8_t restart; // MOD and XM only
} ModuleSpec;

File make_module(ModuleFormat format, const ModuleSpec *tune);
// In Hz.
double middle_c(ModuleFormat format);

// A game that has these lines in its prelude, its SOUNDS and its LEVELS. 'P' is the player.
const char *make_game_source(const char *prelude, const char *sounds, const char *levels);
// Puts the file in the scratch folder, under `name`, and returns its path.
const char *saved(const char *name, File file);
