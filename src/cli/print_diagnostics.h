// Diagnostics for a terminal: the place, the message, the source line, a caret and the fix.
#pragma once

#include "src/text/diagnostic.h"

void print_diagnostics(const char *path, const Diagnostics *diagnostics);
