// A game that PuzzleScript's editor has exported as a web page.
#pragma once

#include "src/base/arena.h"

typedef struct {
    const char *text;
    size_t size;
    const char *problem; // why a page has no game to give, or null
} GameText;

// The game's text in a file: the source that it holds if it is a web page, and else all of it.
GameText extract_game_text(const char *file, size_t size, Arena *arena);
