// Tells the kinds of recording apart, and checks that a tracker module is complete. Module players
// accept a truncated file and play silence for what is missing, so its length is first checked
// against its own tables. Each format has a function that goes through the file's parts in turn.
// The offsets are those in the formats' own documents.
#include "src/assets/sound/sound_file.h"

#include <ctype.h>
#include <inttypes.h>

#include "src/assets/file_name.h"
#include "src/assets/sound/clip.h"

enum {
    MOD_SIGNATURE_OFFSET = 1080,
    MOD_ORDERS = 128,
    // ModPlug's packed samples: a table, and then four bits a sample.
    ADPCM_TABLE_BYTES = 16,
    IT_BLOCK_BYTES = 0x8000,
};

typedef struct {
    const File *file;
    Arena *arena;
    const char *problem; // the first that was found
} ModuleCheck;

static uint64_t read_field(const ModuleCheck *check, uint64_t at, uint32_t bytes) {
    return file_number(check->file, at, bytes);
}

// Checks that a part lies inside the file, and returns its end. `index` counts from 1, or is 0 for
// a part of which there is only one.
static uint64_t require_bytes(ModuleCheck *check, uint64_t at, uint64_t size, const char *part,
                              uint64_t index) {
    if (size && at + size > check->file->size && !check->problem) {
        const char *name = index ? arena_format(check->arena, "%s %" PRIu64, part, index) : part;
        check->problem = arena_format(check->arena,
                                      "the module is cut off or damaged: %s runs to byte %" PRIu64
                                      ", but the file has %zu",
                                      name, at + size, check->file->size);
    }
    return at + size;
}

static void require_range(ModuleCheck *check, uint64_t value, uint64_t max, const char *what) {
    if ((!value || value > max) && !check->problem) {
        check->problem = arena_format(
            check->arena, "the module is damaged: its %s is %" PRIu64 ", not from 1 to %" PRIu64,
            what, value, max);
    }
}

static uint64_t adpcm_bytes(uint64_t samples) {
    return ADPCM_TABLE_BYTES + (samples + 1) / 2;
}

// Returns the number of channels that a MOD's signature gives, or 0 if it has no signature.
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
            const int found = (int)file_number(file, MOD_SIGNATURE_OFFSET + j, 1);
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

static uint64_t mod_pattern_count(const ModuleCheck *check, uint64_t orders, uint64_t order_count) {
    uint64_t last = 0;
    for (uint64_t i = 0; i < order_count; i++) {
        const uint64_t pattern = read_field(check, orders + i, 1);
        last = pattern > last && pattern < MOD_ORDERS ? pattern : last;
    }
    return last + 1;
}

static uint64_t mod_sample_bytes(const ModuleCheck *check, uint32_t sample) {
    const uint64_t at = 42 + 30 * sample;
    const uint64_t words = read_field(check, at, 1) << 8 | read_field(check, at + 1, 1);
    return words > 1 ? 2 * words : 0; // one word marks an empty sample, and may not be stored
}

static void check_mod(ModuleCheck *check) {
    const uint32_t channels = mod_channels(check->file);
    const uint32_t samples = channels ? 31 : 15;
    const uint64_t orders = 22 + 30 * samples;
    uint64_t at =
        require_bytes(check, 0, orders + MOD_ORDERS + (channels ? 4 : 0), "the header", 0);
    const uint64_t length = read_field(check, orders - 2, 1);
    require_range(check, length, MOD_ORDERS, "song length");

    // Entries of the order list past the song's end may be garbage, or may name patterns that are
    // stored too. The file's size tells which. An FLT8 pattern is stored as two patterns of four
    // channels, and the order list names the first.
    const bool is_paired = file_has_text(check->file, MOD_SIGNATURE_OFFSET, "FLT8");
    const uint64_t pattern_bytes = 256 * (uint64_t)(channels && !is_paired ? channels : 4);
    uint64_t size_without_extras = at + pattern_bytes * mod_pattern_count(check, orders, length);
    for (uint32_t i = 0; i < samples; i++) {
        size_without_extras += mod_sample_bytes(check, i);
    }
    const bool has_garbage_orders =
        check->file->size - size_without_extras <= 2 * (uint64_t)samples;
    const uint64_t patterns =
        mod_pattern_count(check, orders, has_garbage_orders ? length : MOD_ORDERS);
    at = require_bytes(check, at, (patterns + is_paired) * pattern_bytes, "the last pattern", 0);
    for (uint32_t i = 0; i < samples; i++) {
        const uint64_t size = mod_sample_bytes(check, i);
        const bool is_packed = size && file_has_text(check->file, at, "ADPCM");
        at = require_bytes(check, at, is_packed ? 5 + adpcm_bytes(size) : size, "sample", i + 1);
    }
}

// Returns the end of the instrument's samples.
static uint64_t check_xm_instrument(ModuleCheck *check, uint64_t start, uint64_t index) {
    const uint64_t size = read_field(check, start, 4);
    const uint64_t headers = require_bytes(check, start, size < 4 ? 4 : size, "instrument", index);
    const uint64_t samples = size < 29 ? 0 : read_field(check, start + 27, 2);
    uint64_t at = require_bytes(check, headers, 40 * samples, "instrument", index);
    for (uint64_t i = 0; i < samples && !check->problem; i++) {
        const uint64_t bytes = read_field(check, headers + 40 * i, 4);
        const bool is_packed = read_field(check, headers + 40 * i + 17, 1) == 0xAD;
        at = require_bytes(check, at, is_packed ? adpcm_bytes(bytes) : bytes, "instrument", index);
    }
    return at;
}

static void check_xm(ModuleCheck *check) {
    require_bytes(check, 0, 80, "the header", 0);
    uint64_t at = require_bytes(check, 60, read_field(check, 60, 4), "the header", 0);
    require_range(check, read_field(check, 64, 2), 256, "song length");
    require_range(check, read_field(check, 68, 2), 127, "number of channels");
    if (read_field(check, 58, 2) < 0x0104 && !check->problem) {
        check->problem = "the module is an XM older than version 1.04; save it again in a tracker";
    }
    for (uint64_t i = 0; i < read_field(check, 70, 2) && !check->problem; i++) {
        require_bytes(check, at, 9, "pattern", i + 1);
        at = require_bytes(check, at, read_field(check, at, 4) + read_field(check, at + 7, 2),
                           "pattern", i + 1);
    }
    for (uint64_t i = 0; i < read_field(check, 72, 2) && !check->problem; i++) {
        at = check_xm_instrument(check, at, i + 1);
    }
}

static void check_s3m_sample(ModuleCheck *check, uint64_t header, uint64_t index) {
    require_bytes(check, header, 80, "sample", index);
    if (header && read_field(check, header, 1) == 1) {
        const uint64_t at =
            16 * (read_field(check, header + 13, 1) << 16 | read_field(check, header + 14, 2));
        const uint64_t flags = read_field(check, header + 31, 1);
        const uint64_t size = read_field(check, header + 16, 4)
                              << (flags >> 1 & 1) << (flags >> 2 & 1);
        const bool is_packed = read_field(check, header + 30, 1) == 4;
        require_bytes(check, at, is_packed ? adpcm_bytes(size) : size, "sample", index);
    }
}

static void check_s3m(ModuleCheck *check) {
    const uint64_t samples = read_field(check, 34, 2);
    const uint64_t patterns = read_field(check, 36, 2);
    const uint64_t table = 96 + read_field(check, 32, 2);
    require_bytes(check, 0, table + 2 * (samples + patterns), "the header", 0);
    require_range(check, read_field(check, 32, 2), 256, "song length");
    for (uint64_t i = 0; i < samples; i++) {
        check_s3m_sample(check, 16 * read_field(check, table + 2 * i, 2), i + 1);
    }
    for (uint64_t i = 0; i < patterns; i++) {
        const uint64_t at = 16 * read_field(check, table + 2 * (samples + i), 2);
        require_bytes(check, at, 2, "pattern", i + 1);
        require_bytes(check, at, at ? read_field(check, at, 2) : 0, "pattern", i + 1);
    }
}

static void check_it_sample(ModuleCheck *check, uint64_t header, uint64_t index) {
    require_bytes(check, header, 80, "sample", index);
    const uint64_t flags = read_field(check, header + 18, 1);
    if (!header || !(flags & 1)) {
        return;
    }
    const uint64_t channels = flags & 4 ? 2 : 1;
    const uint64_t size = read_field(check, header + 48, 4) << (flags >> 1 & 1);
    uint64_t at = read_field(check, header + 72, 4);
    if (!(flags & 8)) {
        const bool is_packed = read_field(check, header + 46, 1) == 0xFF;
        require_bytes(check, at, is_packed ? adpcm_bytes(size) : size * channels, "sample", index);
        return;
    }
    const uint64_t blocks = (size + IT_BLOCK_BYTES - 1) / IT_BLOCK_BYTES * channels;
    for (uint64_t i = 0; i < blocks && !check->problem; i++) {
        at = require_bytes(check, at, 2 + read_field(check, at, 2), "sample", index);
    }
}

static void check_it(ModuleCheck *check) {
    const uint64_t instruments = 192 + read_field(check, 32, 2);
    const uint64_t samples = instruments + 4 * read_field(check, 34, 2);
    const uint64_t patterns = samples + 4 * read_field(check, 36, 2);
    const uint64_t end =
        require_bytes(check, 0, patterns + 4 * read_field(check, 38, 2), "the header", 0);
    require_range(check, read_field(check, 32, 2), UINT16_MAX, "song length");
    require_range(check, read_field(check, 36, 2), 4000, "number of samples");
    for (uint64_t at = instruments; at < samples; at += 4) {
        require_bytes(check, read_field(check, at, 4), 550, "instrument",
                      (at - instruments) / 4 + 1);
    }
    for (uint64_t at = samples; at < patterns; at += 4) {
        check_it_sample(check, read_field(check, at, 4), (at - samples) / 4 + 1);
    }
    for (uint64_t at = patterns; at < end; at += 4) {
        const uint64_t start = read_field(check, at, 4);
        require_bytes(check, start, start ? 8 + read_field(check, start, 2) : 0, "pattern",
                      (at - patterns) / 4 + 1);
    }
}

typedef void FormatChecker(ModuleCheck *check);

static FormatChecker *checker_by_signature(const File *file) {
    if (file_has_text(file, 0, "Extended Module: ")) {
        return check_xm;
    }
    if (file_has_text(file, 0, "IMPM")) {
        return check_it;
    }
    if (file_has_text(file, 44, "SCRM") && file_number(file, 29, 1) == 16) {
        return check_s3m;
    }
    return mod_channels(file) ? check_mod : NULL;
}

const char *module_layout_problem(const File *file, Arena *arena) {
    FormatChecker *checker = checker_by_signature(file);
    if (!checker && !is_early_mod(file)) {
        return file->size < MOD_SIGNATURE_OFFSET + 4
                   ? arena_format(arena, "it is cut off, or not a module: it has only %zu bytes",
                                  file->size)
                   : "it is not a MOD, XM, S3M or IT module: it has none of their signatures";
    }
    ModuleCheck check = {.file = file, .arena = arena};
    (checker ? checker : check_mod)(&check);
    return check.problem;
}

RecordingKind recording_kind(const File *file) {
    if (file_has_text(file, 0, "RIFF") && file_has_text(file, 8, "WAVE")) {
        return RECORDING_WAV;
    }
    // A MOD's signature is four letters far into the file, which a text song might have by chance.
    // But text has no zero bytes.
    const bool has_signature = checker_by_signature(file) && !file_has_text(file, 0, "MThd") &&
                               memchr(file->bytes, 0, file->size);
    if (has_signature || has_extension(file->path, "mod xm s3m it")) {
        return RECORDING_MODULE;
    }
    return has_extension(file->path, "wav") ? RECORDING_WAV : RECORDING_NONE;
}
