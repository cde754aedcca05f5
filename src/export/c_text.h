// Writing C source. What an author typed reaches it only as a string or a cleaned name.
#pragma once

#include "src/base/arena.h"
#include "src/base/buffer.h"

typedef struct {
    const void *items;
    uint32_t count;
    uint32_t item_bytes; // 1, 2 or 4
    uint32_t per_line;
} CNumbers;

void c_print(Buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
// A string literal with the same bytes as `text`.
void c_string(Buffer *out, const char *text);
// A static array, aligned for copying by words. Both are at least one item long.
void c_hex_array(Buffer *out, const char *name, CNumbers numbers);
void c_decimal_array(Buffer *out, const char *name, CNumbers numbers);
// ASCII letters and digits, with one '_' for each run of anything else between them. May be "".
char *c_name(Arena *arena, const char *text);
