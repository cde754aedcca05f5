// A layer's encodings: CSV, or base64 that is plain or compressed. The size of the result is known
// beforehand, and nothing is decompressed beyond it.
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "src/assets/tiled/reader.h"

typedef struct {
    uint32_t *cells;
    size_t count;
    size_t found; // in bytes; more than there is room for if the data goes on
} Decoding;

static bool is_blank(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

// Each decoder returns null, or what is wrong.
static const char *decode_csv(const char *text, const char *end, Decoding *out) {
    size_t found = 0;
    for (bool may_have_number = true; text < end && found <= out->count;) {
        while (*text == ' ' && text + 1 < end) {
            text++;
        }
        if (is_blank(*text) || (*text == ',' && !may_have_number)) {
            may_have_number |= *text++ != ' ';
            continue;
        }
        const char *start = text;
        uint64_t number = 0;
        for (; text < end && *text >= '0' && *text <= '9' && number <= UINT32_MAX; text++) {
            number = number * 10 + (uint64_t)(*text - '0');
        }
        if (text == start || number > UINT32_MAX) {
            out->found = found * sizeof(uint32_t);
            return "has something that is not a tile's number";
        }
        if (found < out->count) {
            out->cells[found] = (uint32_t)number;
        }
        found++;
        may_have_number = false;
    }
    out->found = found * sizeof(uint32_t);
    return NULL;
}

static bool decode_base64(const char *text, const char *end, uint8_t *bytes, size_t *size) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[UINT8_MAX + 1] = {0}; // each one more than it stands for
    for (uint8_t i = 0; DIGITS[i]; i++) {
        values[(uint8_t)DIGITS[i]] = (uint8_t)(i + 1);
    }
    const uint8_t *start = bytes;
    for (uint32_t bits = 0, bit_count = 0; text < end; text++) {
        const uint32_t value = values[(uint8_t)*text];
        if (value) {
            bits = bits << 6 | (value - 1);
            bit_count += 6;
        } else if (!is_blank(*text) && *text != '=') {
            return false;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            *bytes++ = (uint8_t)(bits >> bit_count);
        }
    }
    *size = (size_t)(bytes - start);
    return true;
}

static const char *inflate_cells(uint8_t *bytes, size_t size, Decoding *out) {
    enum {
        ZLIB_OR_GZIP = MAX_WBITS + 32
    };
    z_stream stream = {.avail_in = (uInt)size,
                       .next_out = (Bytef *)out->cells,
                       .avail_out = (uInt)((out->count + 1) * sizeof(uint32_t))};
    stream.next_in = bytes;
    const bool is_whole =
        inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    out->found = stream.total_out;
    inflateEnd(&stream);
    return is_whole || !stream.avail_out ? NULL : "has damaged compressed data";
}

static const char *unzstd_cells(const uint8_t *bytes, size_t size, Decoding *out) {
    const size_t room = (out->count + 1) * sizeof(uint32_t);
    const size_t result = ZSTD_decompress(out->cells, room, bytes, size);
    const bool goes_on = ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall;
    out->found = goes_on ? room : ZSTD_isError(result) ? 0 : result;
    return ZSTD_isError(result) && !goes_on ? "has damaged compressed data" : NULL;
}

// Cells are little-endian, as the host is.
static const char *decode_binary(Arena *arena, const Node *layer, const Node *holder,
                                 Decoding *out) {
    uint8_t *bytes = arena_alloc(arena, holder->data_size);
    size_t size = 0;
    if (!decode_base64(holder->data, holder->data + holder->data_size, bytes, &size)) {
        return "has a character that is not base64";
    }
    if (has_text(layer, "compression", "zlib") || has_text(layer, "compression", "gzip")) {
        return inflate_cells(bytes, size, out);
    }
    if (has_text(layer, "compression", "zstd")) {
        return unzstd_cells(bytes, size, out);
    }
    if (!has_text(layer, "compression", "")) {
        return "has a compression other than zlib, gzip and zstd";
    }
    out->cells = (uint32_t *)(void *)bytes;
    out->found = size;
    return NULL;
}

uint32_t *decode_cells(Reader *reader, const Node *layer, const Node *holder, size_t count) {
    Decoding out = {ARENA_NEW(reader->arena, uint32_t, count + 1), count, 0};
    const char *name = text_or_empty(layer, "name");
    const bool is_csv = has_text(layer, "encoding", "") || has_text(layer, "encoding", "csv");
    const char *problem = "has an encoding other than csv and base64";
    if (!holder->data) {
        problem = "has no data";
    } else if (is_csv) {
        problem = decode_csv(holder->data, holder->data + holder->data_size, &out);
    } else if (has_text(layer, "encoding", "base64")) {
        problem = decode_binary(reader->arena, layer, holder, &out);
    }
    const size_t found = out.found / sizeof(uint32_t);
    if (problem && found) {
        refuse(reader, holder, "layer '%.80s' %s, after %zu cells", name, problem, found);
    } else if (problem) {
        refuse(reader, holder, "layer '%.80s' %s", name, problem);
    } else if (out.found > count * sizeof(uint32_t)) {
        refuse(reader, holder, "layer '%.80s' has more than the %zu cells of its size", name,
               count);
    } else if (found < count) {
        refuse(reader, holder, "layer '%.80s' has %zu cells, and its size needs %zu", name, found,
               count);
    }
    return reader->failed ? NULL : out.cells;
}
