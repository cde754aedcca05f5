#include "src/text/normalize.h"

#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const char NO_BREAK_SPACE[] = "\xC2\xA0";

size_t byte_order_mark_size(const char *text, size_t size) {
    const size_t length = sizeof BYTE_ORDER_MARK - 1;
    return size >= length && memcmp(text, BYTE_ORDER_MARK, length) == 0 ? length : 0;
}

const char *skip_leading_space(const char *text) {
    return text + strspn(text, " \t\r\n\xC2\xA0\xEF\xBB\xBF");
}

const char *normalize_text(Arena *arena, const char *text, size_t *size) {
    const char *end = text + *size;
    text += byte_order_mark_size(text, *size);
    *size = (size_t)(end - text);
    if (!strpbrk(text, "\t\r") && !strstr(text, NO_BREAK_SPACE)) {
        return text;
    }
    char *plain = arena_alloc(arena, *size + 1);
    char *out = plain;
    for (const char *at = text; at < end; at++) {
        const bool is_no_break = at[0] == NO_BREAK_SPACE[0] && at[1] == NO_BREAK_SPACE[1];
        const bool is_pair = is_no_break || (at[0] == '\r' && at[1] == '\n');
        *out++ = (char)(is_no_break || *at == '\t' ? ' ' : *at == '\r' ? '\n' : *at);
        at += is_pair;
    }
    *size = (size_t)(out - plain);
    return plain;
}

const char *normalize_string(Arena *arena, const char *text) {
    size_t size = strlen(text);
    return normalize_text(arena, text, &size);
}

const char *describe_bad_byte(Arena *arena, const char *bad) {
    if (strncmp(bad, "\xFF\xFE", 2) == 0 || strncmp(bad, "\xFE\xFF", 2) == 0) {
        return "the file is in UTF-16, not UTF-8";
    }
    return arena_format(arena, "the file is not UTF-8 text: it has the byte 0x%02X here",
                        (unsigned)(uint8_t)*bad);
}
