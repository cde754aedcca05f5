// What editors do to a text file, and its readers overlook or report alike.
#pragma once

#include "src/base/arena.h"

#define ENCODING_ADVICE "save it as plain text with the encoding UTF-8"

// 3 if the text starts with one, and else 0.
size_t byte_order_mark_size(const char *text, size_t size);
// Past any byte order mark and blank space. `text` ends with a zero, as for those below.
const char *skip_margin(const char *text);
// With no byte order mark, LF for every line end, and a space for a tab or a no-break space. It is
// a copy only if it differs, and `size` is then made its size.
const char *plain_text(Arena *arena, const char *text, size_t *size);
const char *plain_string(Arena *arena, const char *text);
// The message for the byte that find_bad_byte() has found.
const char *describe_bad_byte(Arena *arena, const char *bad);
