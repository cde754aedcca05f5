// Builds the source of a small valid game for the compiler's tests. A test adds text to any
// section.
//
//     layers, lowest first:  Background .   Target T   Player P, Crate C, Wall #
//
// `Thing` is Crate or Wall, `Anything` is Target or Crate, and `Stored` (@) is Crate and Target.
#pragma once

#include "src/lang/compile.h"
#include "tests/support/command.h"

// Null parts add nothing. `levels` replaces the level "P.".
typedef struct {
    const char *prelude;
    const char *objects;
    const char *legend;
    const char *sounds;
    const char *layers;
    const char *rules;
    const char *win;
    const char *levels;
} SourceParts;

const char *source_of(SourceParts parts);
// For checking what no command prints. Fails the test if there are errors.
const Game *compile_parts(SourceParts parts);
// The same, written as a pack with rules only.
const Pack *pack_parts(SourceParts parts);
CommandResult check_source(const char *source);
CommandResult replay_source(const char *source, const char *moves);

// A replay's board, with '|' between cells and '/' between rows, and "background" left out.
const char *board_text(CommandResult result);
const char *string_of(const json_t *object, const char *key);

// `text` with every `from` turned into `to`.
const char *replaced(const char *text, const char *from, const char *to);
// `count` copies of `text`, in which each '$' is the number of the copy, from 0.
const char *repeated(const char *text, uint32_t count);

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
