// A large map has a million numbers, so those are written without printf.
#include "src/export/c_text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_NUMBER_BYTES = 11, // with its comma
};

typedef char *NumberWriter(char *at, uint32_t number, uint32_t bytes);

void c_print(Buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    const uint32_t start = buffer_reserve(out, size, 1);
    va_start(arguments, format);
    vsnprintf(buffer_at(out, start), size, format, arguments);
    va_end(arguments);
    out->size--;
}

// A question mark could start a trigraph.
void c_string(Buffer *out, const char *text) {
    c_print(out, "\"");
    for (; *text; text++) {
        const uint8_t byte = (uint8_t)*text;
        if (byte < ' ' || byte > '~') {
            c_print(out, "\\%03o", byte);
        } else {
            c_print(out, "%s%c", strchr("\"\\?", byte) ? "\\" : "", byte);
        }
    }
    c_print(out, "\"");
}

static char *write_hex(char *at, uint32_t number, uint32_t bytes) {
    *at++ = '0';
    *at++ = 'x';
    for (uint32_t digit = 2 * bytes; digit--;) {
        *at++ = "0123456789ABCDEF"[number >> 4 * digit & 0xF];
    }
    return at;
}

static char *write_decimal(char *at, uint32_t number, uint32_t bytes) {
    at = number >= 10 ? write_decimal(at, number / 10, bytes) : at;
    *at = (char)('0' + number % 10);
    return at + 1;
}

static uint32_t item_at(CNumbers numbers, uint32_t index) {
    switch (numbers.item_bytes) {
    case 1:
        return ((const uint8_t *)numbers.items)[index];
    case 2:
        return ((const uint16_t *)numbers.items)[index];
    default:
        return ((const uint32_t *)numbers.items)[index];
    }
}

static void write_array(Buffer *out, const char *name, CNumbers numbers, NumberWriter *write) {
    c_print(out, "static const uint%u_t %s[%u] __attribute__((aligned(4))) = {",
            numbers.item_bytes * 8, name, numbers.count);
    for (uint32_t first = 0; first < numbers.count; first += numbers.per_line) {
        c_print(out, "\n    ");
        const uint32_t start = buffer_reserve(out, (size_t)numbers.per_line * MOST_NUMBER_BYTES, 1);
        char *at = buffer_at(out, start);
        for (uint32_t i = first; i < first + numbers.per_line && i < numbers.count; i++) {
            at = write(at, item_at(numbers, i), numbers.item_bytes);
            *at++ = ',';
        }
        out->size = (size_t)(at - (char *)out->bytes);
    }
    c_print(out, "\n};\n\n");
}

void c_hex_array(Buffer *out, const char *name, CNumbers numbers) {
    write_array(out, name, numbers, write_hex);
}

void c_decimal_array(Buffer *out, const char *name, CNumbers numbers) {
    write_array(out, name, numbers, write_decimal);
}

char *c_name(Arena *arena, const char *text) {
    char *name = arena_alloc(arena, strlen(text) + 1);
    char *end = name;
    for (bool has_gap = false; *text; text++) {
        const bool is_kept = (uint8_t)*text < 0x80 && isalnum((uint8_t)*text);
        if (is_kept && has_gap && end > name) {
            *end++ = '_';
        }
        if (is_kept) {
            *end++ = *text;
        }
        has_gap = !is_kept;
    }
    return name;
}
