// `//` comments. They start at the beginning of a line or after a space, and never in a message.
#pragma once

#include "src/lang/source/token.h"

// Where one starts in the line that the lexer has just loaded, or null.
const char *find_slashes(Compiler *compiler);
