// Decodes a layer's cells from CSV, or from base64 that is plain or compressed. The size of the
// result is known beforehand, and decompression stops just past it, so a small file cannot fill
// memory.
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "src/assets/tiled/reader.h"

typedef struct {
    uint32_t *cells;
    size_t count;
    size_t found_size; // in bytes; it exceeds the expected size if there is too much data
} CellBuffer;

static bool is_blank(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

// Each decoder returns null, or what is wrong.
static const char *decode_csv(const char *text, const char *end, CellBuffer *out) {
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
            out->found_size = found * sizeof(uint32_t);
            return "has something that is not a tile's number";
        }
        if (found < out->count) {
            out->cells[found] = (uint32_t)number;
        }
        found++;
        may_have_number = false;
    }
    out->found_size = found * sizeof(uint32_t);
    return NULL;
}

static bool decode_base64(const char *text, const char *end, uint8_t *bytes, size_t *size) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[UINT8_MAX + 1] = {0}; // each digit's value plus 1, or 0 for no digit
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

static const char *decompress_zlib(uint8_t *bytes, size_t size, CellBuffer *out) {
    enum {
        ZLIB_OR_GZIP = MAX_WBITS + 32
    };
    z_stream stream = {.avail_in = (uInt)size,
                       .next_out = (Bytef *)out->cells,
                       .avail_out = (uInt)((out->count + 1) * sizeof(uint32_t))};
    stream.next_in = bytes;
    const bool is_complete =
        inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    out->found_size = stream.total_out;
    inflateEnd(&stream);
    return is_complete || !stream.avail_out ? NULL : "has damaged compressed data";
}

static const char *decompress_zstd(const uint8_t *bytes, size_t size, CellBuffer *out) {
    const size_t room = (out->count + 1) * sizeof(uint32_t);
    const size_t result = ZSTD_decompress(out->cells, room, bytes, size);
    const bool is_too_long = ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall;
    out->found_size = is_too_long ? room : ZSTD_isError(result) ? 0 : result;
    return ZSTD_isError(result) && !is_too_long ? "has damaged compressed data" : NULL;
}

// Cells are little-endian, as the host is.
static const char *decode_binary(Arena *arena, const TiledNode *layer, const TiledNode *chunk,
                                 CellBuffer *out) {
    uint8_t *bytes = arena_alloc(arena, chunk->data_size);
    size_t size = 0;
    if (!decode_base64(chunk->data, chunk->data + chunk->data_size, bytes, &size)) {
        return "has a character that is not base64";
    }
    if (attribute_equals(layer, "compression", "zlib") ||
        attribute_equals(layer, "compression", "gzip")) {
        return decompress_zlib(bytes, size, out);
    }
    if (attribute_equals(layer, "compression", "zstd")) {
        return decompress_zstd(bytes, size, out);
    }
    if (!attribute_equals(layer, "compression", "")) {
        return "has a compression other than zlib, gzip and zstd";
    }
    out->cells = (uint32_t *)(void *)bytes;
    out->found_size = size;
    return NULL;
}

uint32_t *decode_cells(TiledReader *reader, const TiledNode *layer, const TiledNode *chunk,
                       size_t count) {
    CellBuffer out = {ARENA_NEW(reader->arena, uint32_t, count + 1), count, 0};
    const char *name = attribute_or_empty(layer, "name");
    const bool is_csv =
        attribute_equals(layer, "encoding", "") || attribute_equals(layer, "encoding", "csv");
    const char *problem = "has an encoding other than csv and base64";
    if (!chunk->data) {
        problem = "has no data";
    } else if (is_csv) {
        problem = decode_csv(chunk->data, chunk->data + chunk->data_size, &out);
    } else if (attribute_equals(layer, "encoding", "base64")) {
        problem = decode_binary(reader->arena, layer, chunk, &out);
    }
    const size_t found = out.found_size / sizeof(uint32_t);
    if (problem && found) {
        tiled_error(reader, chunk, "layer '%.80s' %s, after %zu cells", name, problem, found);
    } else if (problem) {
        tiled_error(reader, chunk, "layer '%.80s' %s", name, problem);
    } else if (out.found_size > count * sizeof(uint32_t)) {
        tiled_error(reader, chunk, "layer '%.80s' has more than the %zu cells of its size", name,
                    count);
    } else if (found < count) {
        tiled_error(reader, chunk, "layer '%.80s' has %zu cells, and its size needs %zu", name,
                    found, count);
    }
    return reader->failed ? NULL : out.cells;
}
