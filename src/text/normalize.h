// Editors save text with different byte order marks, line ends and spaces. These functions let
// every reader treat them alike.
#pragma once

#include "src/base/arena.h"

#define ENCODING_ADVICE "save it as plain text with the encoding UTF-8"

// Returns 3 if the text starts with a byte order mark, and otherwise 0.
size_t byte_order_mark_size(const char *text, size_t size);
// Skips any byte order mark and white space. Here and below, `text` ends with a zero.
const char *skip_leading_space(const char *text);
// Returns the text with no byte order mark, LF for every line end, and a space for each tab or
// no-break space. It makes a copy only if it has to, and updates `size`.
const char *normalize_text(Arena *arena, const char *text, size_t *size);
const char *normalize_string(Arena *arena, const char *text);
// Returns the error message for a byte that find_bad_byte() has found.
const char *describe_bad_byte(Arena *arena, const char *bad);
