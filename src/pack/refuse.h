// An error about the game as a whole, for the steps that follow the language.
#pragma once

#include "src/lang/diagnostic.h"

static inline void diagnostics_refuse(Diagnostics *diagnostics, const char *message) {
    LIST_PUSH(diagnostics->arena, &diagnostics->list,
              (Diagnostic){.severity = SEVERITY_ERROR, .message = message});
    diagnostics->error_count++;
}
