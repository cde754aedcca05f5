// One walk for each format, which claims the bytes of each part in turn. Offsets are those of the
// formats' own documents.
#include "src/assets/sound/module_layout.h"

#include <ctype.h>
#include <inttypes.h>

#include "src/assets/sound/fields.h"

enum {
    MOD_SIGNATURE_AT = 1080,
    MOD_ORDERS = 128,
    // ModPlug's packed samples: a table, and then four bits a sample.
    ADPCM_TABLE_BYTES = 16,
    IT_BLOCK_BYTES = 0x8000,
};

typedef struct {
    const File *file;
    Arena *arena;
    const char *problem; // the first
} Walk;

static uint64_t number(const Walk *walk, uint64_t at, uint32_t bytes) {
    return file_number(walk->file, at, bytes);
}

// Returns the end of the part. `index` counts from 1, or is 0 for a part that is one of a kind.
static uint64_t claim(Walk *walk, uint64_t at, uint64_t size, const char *part, uint64_t index) {
    if (size && at + size > walk->file->size && !walk->problem) {
        const char *name = index ? arena_format(walk->arena, "%s %" PRIu64, part, index) : part;
        walk->problem = arena_format(walk->arena,
                                     "the module is cut off or damaged: %s runs to byte %" PRIu64
                                     ", but the file has %zu",
                                     name, at + size, walk->file->size);
    }
    return at + size;
}

static void require(Walk *walk, uint64_t value, uint64_t most, const char *what) {
    if ((!value || value > most) && !walk->problem) {
        walk->problem = arena_format(
            walk->arena, "the module is damaged: its %s is %" PRIu64 ", not from 1 to %" PRIu64,
            what, value, most);
    }
}

static uint64_t adpcm_bytes(uint64_t samples) {
    return ADPCM_TABLE_BYTES + (samples + 1) / 2;
}

// Zero if there is no signature.
static uint32_t mod_channels(const File *file) {
    static const struct {
        char text[5]; // '#' is a digit of the count
        uint32_t channels;
    } SIGNATURES[] = {{"M.K.", 4}, {"M!K!", 4}, {"M&K!", 4}, {"N.T.", 4}, {"OKTA", 8},
                      {"OCTA", 8}, {"CD#1", 0}, {"FLT#", 0}, {"TDZ#", 0}, {"FA0#", 0},
                      {"#CHN", 0}, {"##CH", 0}, {"##CN", 0}};
    for (size_t i = 0; i < sizeof SIGNATURES / sizeof *SIGNATURES; i++) {
        uint32_t channels = SIGNATURES[i].channels;
        bool matches = true;
        for (uint32_t j = 0; j < 4; j++) {
            const int found = (int)file_number(file, MOD_SIGNATURE_AT + j, 1);
            const bool is_digit = SIGNATURES[i].text[j] == '#';
            matches &= is_digit ? isdigit(found) != 0 : found == SIGNATURES[i].text[j];
            channels = is_digit ? channels * 10 + (uint32_t)found % 16 : channels;
        }
        if (matches) {
            return channels;
        }
    }
    return 0;
}

// The first MODs have 15 samples and no signature, so they are known by their volumes and length.
static bool is_early_mod(const File *file) {
    bool is_plausible = file_number(file, 470, 1) - 1 < MOD_ORDERS;
    for (uint32_t i = 0; i < 15; i++) {
        is_plausible &= file_number(file, 44 + 30 * i, 1) == 0;
        is_plausible &= file_number(file, 45 + 30 * i, 1) <= 64;
    }
    return is_plausible;
}

static uint64_t mod_pattern_count(const Walk *walk, uint64_t orders, uint64_t order_count) {
    uint64_t last = 0;
    for (uint64_t i = 0; i < order_count; i++) {
        const uint64_t pattern = number(walk, orders + i, 1);
        last = pattern > last && pattern < MOD_ORDERS ? pattern : last;
    }
    return last + 1;
}

static uint64_t mod_sample_bytes(const Walk *walk, uint32_t sample) {
    const uint64_t at = 42 + 30 * sample;
    const uint64_t words = number(walk, at, 1) << 8 | number(walk, at + 1, 1);
    return words > 1 ? 2 * words : 0; // one word marks an empty sample, and may not be stored
}

static void walk_mod(Walk *walk) {
    const uint32_t channels = mod_channels(walk->file);
    const uint32_t samples = channels ? 31 : 15;
    const uint64_t orders = 22 + 30 * samples;
    uint64_t at = claim(walk, 0, orders + MOD_ORDERS + (channels ? 4 : 0), "the header", 0);
    const uint64_t length = number(walk, orders - 2, 1);
    require(walk, length, MOD_ORDERS, "song length");

    // Orders past the song's end name patterns that are stored too, unless they are litter. An
    // FLT8 pattern is two of four channels, and orders name the first.
    const bool is_paired = file_has_text(walk->file, MOD_SIGNATURE_AT, "FLT8");
    const uint64_t pattern_bytes = 256 * (uint64_t)(channels && !is_paired ? channels : 4);
    uint64_t unlittered = at + pattern_bytes * mod_pattern_count(walk, orders, length);
    for (uint32_t i = 0; i < samples; i++) {
        unlittered += mod_sample_bytes(walk, i);
    }
    const bool has_litter = walk->file->size - unlittered <= 2 * (uint64_t)samples;
    const uint64_t patterns = mod_pattern_count(walk, orders, has_litter ? length : MOD_ORDERS);
    at = claim(walk, at, (patterns + is_paired) * pattern_bytes, "the last pattern", 0);
    for (uint32_t i = 0; i < samples; i++) {
        const uint64_t size = mod_sample_bytes(walk, i);
        const bool is_packed = size && file_has_text(walk->file, at, "ADPCM");
        at = claim(walk, at, is_packed ? 5 + adpcm_bytes(size) : size, "sample", i + 1);
    }
}

// Returns the end of the instrument's samples.
static uint64_t walk_xm_instrument(Walk *walk, uint64_t start, uint64_t index) {
    const uint64_t size = number(walk, start, 4);
    const uint64_t headers = claim(walk, start, size < 4 ? 4 : size, "instrument", index);
    const uint64_t samples = size < 29 ? 0 : number(walk, start + 27, 2);
    uint64_t at = claim(walk, headers, 40 * samples, "instrument", index);
    for (uint64_t i = 0; i < samples && !walk->problem; i++) {
        const uint64_t bytes = number(walk, headers + 40 * i, 4);
        const bool is_packed = number(walk, headers + 40 * i + 17, 1) == 0xAD;
        at = claim(walk, at, is_packed ? adpcm_bytes(bytes) : bytes, "instrument", index);
    }
    return at;
}

static void walk_xm(Walk *walk) {
    claim(walk, 0, 80, "the header", 0);
    uint64_t at = claim(walk, 60, number(walk, 60, 4), "the header", 0);
    require(walk, number(walk, 64, 2), 256, "song length");
    require(walk, number(walk, 68, 2), 127, "number of channels");
    if (number(walk, 58, 2) < 0x0104 && !walk->problem) {
        walk->problem = "the module is an XM older than version 1.04; save it again in a tracker";
    }
    for (uint64_t i = 0; i < number(walk, 70, 2) && !walk->problem; i++) {
        claim(walk, at, 9, "pattern", i + 1);
        at = claim(walk, at, number(walk, at, 4) + number(walk, at + 7, 2), "pattern", i + 1);
    }
    for (uint64_t i = 0; i < number(walk, 72, 2) && !walk->problem; i++) {
        at = walk_xm_instrument(walk, at, i + 1);
    }
}

static void walk_s3m_sample(Walk *walk, uint64_t header, uint64_t index) {
    claim(walk, header, 80, "sample", index);
    if (header && number(walk, header, 1) == 1) {
        const uint64_t at =
            16 * (number(walk, header + 13, 1) << 16 | number(walk, header + 14, 2));
        const uint64_t flags = number(walk, header + 31, 1);
        const uint64_t size = number(walk, header + 16, 4) << (flags >> 1 & 1) << (flags >> 2 & 1);
        const bool is_packed = number(walk, header + 30, 1) == 4;
        claim(walk, at, is_packed ? adpcm_bytes(size) : size, "sample", index);
    }
}

static void walk_s3m(Walk *walk) {
    const uint64_t samples = number(walk, 34, 2);
    const uint64_t patterns = number(walk, 36, 2);
    const uint64_t table = 96 + number(walk, 32, 2);
    claim(walk, 0, table + 2 * (samples + patterns), "the header", 0);
    require(walk, number(walk, 32, 2), 256, "song length");
    for (uint64_t i = 0; i < samples; i++) {
        walk_s3m_sample(walk, 16 * number(walk, table + 2 * i, 2), i + 1);
    }
    for (uint64_t i = 0; i < patterns; i++) {
        const uint64_t at = 16 * number(walk, table + 2 * (samples + i), 2);
        claim(walk, at, 2, "pattern", i + 1);
        claim(walk, at, at ? number(walk, at, 2) : 0, "pattern", i + 1);
    }
}

static void walk_it_sample(Walk *walk, uint64_t header, uint64_t index) {
    claim(walk, header, 80, "sample", index);
    const uint64_t flags = number(walk, header + 18, 1);
    if (!header || !(flags & 1)) {
        return;
    }
    const uint64_t channels = flags & 4 ? 2 : 1;
    const uint64_t size = number(walk, header + 48, 4) << (flags >> 1 & 1);
    uint64_t at = number(walk, header + 72, 4);
    if (!(flags & 8)) {
        const bool is_packed = number(walk, header + 46, 1) == 0xFF;
        claim(walk, at, is_packed ? adpcm_bytes(size) : size * channels, "sample", index);
        return;
    }
    const uint64_t blocks = (size + IT_BLOCK_BYTES - 1) / IT_BLOCK_BYTES * channels;
    for (uint64_t i = 0; i < blocks && !walk->problem; i++) {
        at = claim(walk, at, 2 + number(walk, at, 2), "sample", index);
    }
}

static void walk_it(Walk *walk) {
    const uint64_t instruments = 192 + number(walk, 32, 2);
    const uint64_t samples = instruments + 4 * number(walk, 34, 2);
    const uint64_t patterns = samples + 4 * number(walk, 36, 2);
    const uint64_t end = claim(walk, 0, patterns + 4 * number(walk, 38, 2), "the header", 0);
    require(walk, number(walk, 32, 2), UINT16_MAX, "song length");
    require(walk, number(walk, 36, 2), 4000, "number of samples");
    for (uint64_t at = instruments; at < samples; at += 4) {
        claim(walk, number(walk, at, 4), 550, "instrument", (at - instruments) / 4 + 1);
    }
    for (uint64_t at = samples; at < patterns; at += 4) {
        walk_it_sample(walk, number(walk, at, 4), (at - samples) / 4 + 1);
    }
    for (uint64_t at = patterns; at < end; at += 4) {
        const uint64_t start = number(walk, at, 4);
        claim(walk, start, start ? 8 + number(walk, start, 2) : 0, "pattern",
              (at - patterns) / 4 + 1);
    }
}

typedef void Walker(Walk *walk);

static Walker *walker_by_signature(const File *file) {
    if (file_has_text(file, 0, "Extended Module: ")) {
        return walk_xm;
    }
    if (file_has_text(file, 0, "IMPM")) {
        return walk_it;
    }
    if (file_has_text(file, 44, "SCRM") && file_number(file, 29, 1) == 16) {
        return walk_s3m;
    }
    return mod_channels(file) ? walk_mod : NULL;
}

// Four letters far into a file could be a text song's, which has no zero in it.
bool module_has_signature(const File *file) {
    return walker_by_signature(file) && !file_has_text(file, 0, "MThd") &&
           memchr(file->bytes, 0, file->size);
}

const char *module_layout_problem(const File *file, Arena *arena) {
    Walker *walker = walker_by_signature(file);
    if (!walker && !is_early_mod(file)) {
        return file->size < MOD_SIGNATURE_AT + 4
                   ? arena_format(arena, "it is cut off, or not a module: it has only %zu bytes",
                                  file->size)
                   : "it is not a MOD, XM, S3M or IT module: it has none of their signatures";
    }
    Walk walk = {.file = file, .arena = arena};
    (walker ? walker : walk_mod)(&walk);
    return walk.problem;
}
