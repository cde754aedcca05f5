// Accents are composed with the generated Unicode tables, and letter case comes from the C library.
#include "src/assets/file_name.h"

#include <string.h>

#include "src/assets/unicode.h"
#include "src/base/os.h"
#include "src/text/text.h"

const char *fold_file_name(Arena *arena, const char *name) {
    char *folded = arena_alloc(arena, MAX_CHARACTER_BYTES * strlen(name) + 1);
    for (char *out = folded; *name;) {
        uint32_t code = read_composed_character(&name);
        code = is_space(code) ? ' ' : code;
        code = code < FIRST_NON_ASCII ? code : os_to_lower(code);
        if (code < FIRST_NON_ASCII) {
            *out++ = ascii_lower((char)code);
        } else {
            out += encode_multibyte(code, out);
        }
    }
    return folded;
}

bool word_is_listed(const char *word, const char *list) {
    for (size_t length; (length = strcspn(list, " ")); list += length + (list[length] == ' ')) {
        if (os_compare_caseless_n(word, list, length) == 0 && !word[length]) {
            return true;
        }
    }
    return false;
}

bool has_extension(const char *name, const char *extensions) {
    const char *dot = strrchr(name, '.');
    return dot && word_is_listed(dot + 1, extensions);
}
