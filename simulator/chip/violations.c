#include "simulator/chip/common.h"

#include <stdarg.h>
#include <stdio.h>

void complain(Complaints *complaints, Cycles time, const char *format, ...) {
    for (uint32_t i = 0; i < complaints->formats.count; i++) {
        if (complaints->formats.items[i] == format) {
            return;
        }
    }
    LIST_PUSH(&complaints->arena, &complaints->formats, format);
    char line[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    complaints->text =
        arena_format(&complaints->arena, "%sat %.6f s: %s\n",
                     complaints->text ? complaints->text : "", seconds_of(time), line);
}
