// A writer for each format. Each returns the file's size, and puts the sample last.
#include <math.h>

#include "tests/audio_decoding/fixtures.h"

enum {
    SINE_BYTES = 32,
    SPEED = 6,
    TEMPO = 125,
    LOUDEST = 64,
    C_RATE = 8363,
};

// Effects as MOD and XM number them, and as S3M and IT do.
static const uint8_t DIGITS[] = {0, 0xB, 0xD, 0xF, 0xF};
static const uint8_t LETTERS[] = {0, 'B' - '@', 'C' - '@', 'A' - '@', 'T' - '@'};

static size_t put_sine(uint8_t *bytes, size_t at, bool as_changes) {
    long previous = 0;
    for (uint32_t i = 0; i < SINE_BYTES; i++) {
        const long level = lround(100 * sin(2 * M_PI * i / SINE_BYTES));
        bytes[at++] = (uint8_t)(as_changes ? level - previous : level);
        previous = level;
    }
    return at;
}

static void put_orders(uint8_t *bytes, size_t at) {
    for (uint32_t i = 0; i < TUNE_PATTERNS; i++) {
        bytes[at + i] = (uint8_t)i;
    }
}

static size_t write_mod(uint8_t *bytes, const ModuleSpec *tune) {
    bytes[43] = bytes[49] = SINE_BYTES / 2;
    bytes[45] = LOUDEST;
    bytes[950] = TUNE_PATTERNS;
    bytes[951] = tune->restart;
    put_orders(bytes, 952);
    put_text(bytes, 1080, "M.K.");
    size_t at = 1084;
    for (uint32_t i = 0; i < TUNE_PATTERNS * TUNE_ROWS; i++, at += 16) {
        const Row row = tune->rows[i / TUNE_ROWS][i % TUNE_ROWS];
        const uint32_t period = row.octave ? 856U >> row.octave : 0;
        bytes[at] = (uint8_t)(period >> 8);
        bytes[at + 1] = (uint8_t)period;
        bytes[at + 2] = (uint8_t)((row.octave ? 0x10 : 0) | DIGITS[row.effect]);
        bytes[at + 3] = row.value;
    }
    return put_sine(bytes, at, false);
}

static size_t write_xm(uint8_t *bytes, const ModuleSpec *tune) {
    put_text(bytes, 0, "Extended Module: made                \x1A");
    const uint32_t fields[] = {0x104,         276, 0, TUNE_PATTERNS, tune->restart, 1,
                               TUNE_PATTERNS, 1,   1, SPEED,         TEMPO};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        put(bytes, 58 + 2 * i, fields[i], 2);
    }
    put_orders(bytes, 80);
    size_t at = 336;
    for (uint32_t pattern = 0; pattern < TUNE_PATTERNS; pattern++) {
        bytes[at] = 9;
        bytes[at + 5] = TUNE_ROWS;
        put(bytes, at + 7, 5 * TUNE_ROWS, 2);
        at += 9;
        for (uint32_t i = 0; i < TUNE_ROWS; i++, at += 5) {
            const Row row = tune->rows[pattern][i];
            put(bytes, at, row.octave ? 0x100U | (37 + 12U * row.octave) : 0, 2);
            bytes[at + 3] = DIGITS[row.effect];
            bytes[at + 4] = row.value;
        }
    }
    put(bytes, at, 263, 4);
    bytes[at + 27] = 1;
    bytes[at + 29] = 40;
    at += 263;
    bytes[at] = bytes[at + 8] = SINE_BYTES;
    put(bytes, at + 12, 0x80010000U | LOUDEST, 4); // and looped, and in the middle
    return put_sine(bytes, at + 40, true);
}

static size_t write_s3m(uint8_t *bytes, const ModuleSpec *tune) {
    const uint32_t fields[] = {0x101A, 0, 4, 1, TUNE_PATTERNS, 0, 0x1320, 1};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        put(bytes, 28 + 2 * i, fields[i], 2);
    }
    put_text(bytes, 44, "SCRM");
    put(bytes, 48, 0x30000000 | TEMPO << 16 | SPEED << 8 | LOUDEST, 4);
    for (size_t unused = 65; unused < 100; unused++) {
        bytes[unused] = 0xFF;
    }
    put_orders(bytes, 96);
    const size_t header = 112;
    bytes[100] = (uint8_t)(header / 16);
    size_t at = header + 80;
    for (uint32_t pattern = 0; pattern < TUNE_PATTERNS; pattern++, at += 14) {
        put(bytes, 102 + 2 * pattern, at / 16, 2);
        put(bytes, at, 2 + 6 * TUNE_ROWS, 2);
        at += 2;
        for (uint32_t i = 0; i < TUNE_ROWS; i++, at += 6) {
            const Row row = tune->rows[pattern][i];
            bytes[at] = 0xA0;
            put(bytes, at + 1, row.octave ? 0x130U + 16U * row.octave : 0xFF, 2);
            bytes[at + 3] = LETTERS[row.effect];
            bytes[at + 4] = row.value;
        }
    }
    bytes[header] = bytes[header + 31] = 1;
    put(bytes, header + 14, at / 16, 2);
    bytes[header + 16] = bytes[header + 24] = SINE_BYTES;
    bytes[header + 28] = LOUDEST;
    put(bytes, header + 32, C_RATE, 4);
    put_text(bytes, header + 76, "SCRS");
    return put_sine(bytes, at, false);
}

static size_t put_it_pattern(uint8_t *bytes, size_t start, const Row *rows) {
    size_t at = start + 8;
    for (const Row *row = rows; row < rows + TUNE_ROWS; row++, at += 3) {
        put(bytes, at, row->octave ? 0x0B81 : 0x0881, 2);
        put(bytes, at + 2, 0x100U | (48 + 12U * row->octave), 2);
        at += row->octave ? 4 : 2;
        bytes[at] = LETTERS[row->effect];
        bytes[at + 1] = row->value;
    }
    put(bytes, start, TUNE_ROWS << 16 | (at - start - 8), 4);
    return at;
}

static size_t write_it(uint8_t *bytes, const ModuleSpec *tune) {
    put_text(bytes, 0, "IMPM");
    const uint32_t fields[] = {4,     0, 1, TUNE_PATTERNS, 0x214,
                               0x214, 8, 0, 0x3080,        TEMPO << 8 | SPEED};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        put(bytes, 32 + 2 * i, fields[i], 2);
    }
    bytes[64] = 32;
    bytes[128] = LOUDEST;
    put_orders(bytes, 192);
    bytes[195] = 0xFF;
    const size_t header = 212;
    put(bytes, 196, header, 4);
    size_t at = header + 80;
    for (uint32_t pattern = 0; pattern < TUNE_PATTERNS; pattern++) {
        put(bytes, 200 + 4 * pattern, at, 4);
        at = put_it_pattern(bytes, at, tune->rows[pattern]);
    }
    put_text(bytes, header, "IMPS");
    put(bytes, header + 17, LOUDEST << 16 | 0x1100 | LOUDEST, 3);
    bytes[header + 46] = 1;
    bytes[header + 48] = bytes[header + 56] = SINE_BYTES;
    put(bytes, header + 60, C_RATE, 4);
    put(bytes, header + 72, at, 4);
    return put_sine(bytes, at, false);
}

File make_module(ModuleFormat format, const ModuleSpec *tune) {
    static const struct {
        const char *path;
        size_t (*write)(uint8_t *bytes, const ModuleSpec *tune);
    } FORMATS[FORMAT_COUNT] = {{"made.mod", write_mod},
                               {"made.xm", write_xm},
                               {"made.s3m", write_s3m},
                               {"made.it", write_it}};
    uint8_t *bytes = arena_alloc(test_arena(), 8192);
    const size_t size = FORMATS[format].write(bytes, tune);
    return (File){.path = FORMATS[format].path, .bytes = bytes, .size = size};
}

double middle_c(ModuleFormat format) {
    const double amiga_clock = 3546895;
    return (format == FORMAT_MOD ? amiga_clock / 428 : C_RATE) / SINE_BYTES;
}
