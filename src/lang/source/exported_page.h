// A game that PuzzleScript's editor has exported as a web page.
#pragma once

#include "src/base/arena.h"

typedef struct {
    const char *text;
    size_t size;
    const char *problem; // why no source could be found in a page, or null
} GameText;

// Returns the source that a file holds if it is a web page, and otherwise the whole file.
GameText game_text_of(const char *file, size_t size, Arena *arena);
