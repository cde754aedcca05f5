// The inline functions of the header handle ASCII, and these handle the rest. So a Unicode locale
// is opened only for a source that has other letters outside its comments and messages. The
// process's own locale is never used.
#include "src/text/text.h"

#include <string.h>

#include "src/base/arena.h"
#include "src/base/os.h"

typedef struct {
    uint32_t first;
    uint32_t last;
} CodeRange;

static const CodeRange UNICODE_SPACES[] = {
    {0xA0, 0xA0},     {0x1680, 0x1680}, {0x2000, 0x200A}, {0x2028, 0x2029},
    {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF},
};

// Superscripts, fractions and circled digits, which Unicode counts as numbers but iswalnum does
// not.
static const CodeRange NUMBER_FORMS[] = {
    {0xB2, 0xB3},     {0xB9, 0xB9},     {0xBC, 0xBE},     {0x2070, 0x2079}, {0x2080, 0x2089},
    {0x2150, 0x2189}, {0x2460, 0x249B}, {0x24EA, 0x24FF}, {0x2776, 0x2793},
};

static bool in_ranges(uint32_t code, const CodeRange *ranges, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (code >= ranges[i].first && code <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

Character decode_multibyte(const char *text) {
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t lead = (uint8_t)text[0];
    if (lead < 0xC2 || lead > 0xF4) {
        return (Character){0};
    }
    const uint32_t size = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t code = lead & (0x7FU >> size);
    for (uint32_t i = 1; i < size; i++) {
        if (starts_utf8_character(text[i])) {
            return (Character){0};
        }
        code = code << 6 | ((uint8_t)text[i] & 0x3FU);
    }
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    const bool is_valid = code >= SMALLEST[size] && code <= 0x10FFFF && !is_surrogate;
    return is_valid ? (Character){code, size} : (Character){0};
}

uint32_t encode_multibyte(uint32_t code, char *text) {
    const uint32_t size = 2U + (code >= 0x800) + (code >= 0x10000);
    for (uint32_t i = size - 1; i > 0; i--) {
        text[i] = (char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    text[0] = (char)(0xF00U >> size | code);
    return size;
}

bool is_unicode_space(uint32_t code) {
    return in_ranges(code, UNICODE_SPACES, sizeof UNICODE_SPACES / sizeof *UNICODE_SPACES);
}

uint32_t spaces_size(const char *text) {
    uint32_t size = 0;
    while (text[size] != '\n' && text[size] != '\r' && starts_with_space(text + size)) {
        size += decode_character(text + size).size;
    }
    return size;
}

uint32_t word_size(const char *text, const char *stops) {
    uint32_t size = 0;
    while (!starts_with_space(text + size) && !strchr(stops, text[size])) {
        size++;
    }
    return size;
}

bool is_unicode_letter(uint32_t code) {
    return os_is_alphanumeric(code) ||
           in_ranges(code, NUMBER_FORMS, sizeof NUMBER_FORMS / sizeof *NUMBER_FORMS);
}

uint32_t count_characters(const char *text, size_t size) {
    uint32_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += starts_utf8_character(text[i]);
    }
    return count;
}

static bool are_eight_ascii_bytes(const char *text) {
    const uint64_t ones = 0x0101010101010101U;
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    return ((bytes | (bytes - ones)) & ones << 7) == 0;
}

const char *find_bad_byte(const char *text, size_t size) {
    for (size_t i = 0; i < size;) {
        if (size - i >= sizeof(uint64_t) && are_eight_ascii_bytes(text + i)) {
            i += sizeof(uint64_t);
            continue;
        }
        const Character character = decode_character(text + i);
        if (character.code == 0) {
            return text + i;
        }
        i += character.size;
    }
    return NULL;
}

uint32_t lower_case(const char *text, uint32_t size, char *lowered) {
    uint32_t written = 0;
    for (; written < size && (uint8_t)text[written] < FIRST_NON_ASCII; written++) {
        lowered[written] = ascii_lower(text[written]);
    }
    for (uint32_t i = written; i < size;) {
        const Character character = decode_character(text + i);
        if (character.code < FIRST_NON_ASCII) {
            lowered[written++] = ascii_lower(text[i]);
        } else {
            // A letter such as the dotted capital I lowers to ASCII. It is left as it is, to stay
            // distinct.
            const uint32_t lower = os_to_lower(character.code);
            written += encode_multibyte(lower < FIRST_NON_ASCII ? character.code : lower,
                                        lowered + written);
        }
        i += character.size;
    }
    return written;
}
