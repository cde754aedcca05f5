#include "src/assets/file_name.h"

#include <string.h>
#include <wctype.h>

#include "src/assets/unicode.h"
#include "src/text/text.h"

const char *fold_file_name(Arena *arena, const char *name) {
    char *folded = arena_alloc(arena, MAX_CHARACTER_BYTES * strlen(name) + 1);
    Alphabet alphabet = {0};
    for (char *out = folded; *name;) {
        uint32_t code = character_take(&name);
        code = is_space(code) ? ' ' : code;
        code = code < FIRST_NON_ASCII
                   ? code
                   : (uint32_t)towlower_l((wint_t)code, unicode_locale(&alphabet));
        if (code < FIRST_NON_ASCII) {
            *out++ = ascii_lower((char)code);
        } else {
            out += encode_beyond_ascii(code, out);
        }
    }
    alphabet_close(&alphabet);
    return folded;
}
