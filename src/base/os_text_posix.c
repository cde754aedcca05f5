// The text functions of os.h. They use the C library's Unicode tables, through a locale of their
// own that is opened on first use, because most games are ASCII and never need it.
#include <locale.h>
#include <strings.h>
#include <wchar.h>
#include <wctype.h>

#include "src/base/os.h"

int os_compare_caseless(const char *a, const char *b) {
    return strcasecmp(a, b);
}

int os_compare_caseless_n(const char *a, const char *b, size_t max_size) {
    return strncasecmp(a, b, max_size);
}

// If two threads arrive first together, each opens a locale, and either one will do.
static locale_t utf8_locale(void) {
    static _Atomic(locale_t) locale;
    if (!locale) {
        locale = (locale_t)check_allocation(newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0));
    }
    return locale;
}

bool os_is_alphanumeric(uint32_t code) {
    return iswalnum_l((wint_t)code, utf8_locale());
}

uint32_t os_to_lower(uint32_t code) {
    return (uint32_t)towlower_l((wint_t)code, utf8_locale());
}

int os_character_width(uint32_t code) {
    const locale_t previous = uselocale(utf8_locale());
    const int width = wcwidth((wchar_t)code);
    uselocale(previous);
    return width;
}
