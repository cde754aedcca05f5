// Logs each kind of violation once, with the simulated time at which it first happened.
#include "simulator/chip/common.h"

#include <stdarg.h>
#include <stdio.h>

void report_violation(ViolationLog *violations, Cycles time, const char *format, ...) {
    for (uint32_t i = 0; i < violations->formats.count; i++) {
        if (violations->formats.items[i] == format) {
            return;
        }
    }
    LIST_PUSH(&violations->arena, &violations->formats, format);
    char line[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    violations->text =
        arena_format(&violations->arena, "%sat %.6f s: %s\n",
                     violations->text ? violations->text : "", seconds_of(time), line);
}
