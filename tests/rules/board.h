// Small games that share their objects, with boards drawn as text.
//
//     layers, lowest first:  background   t(arget)   p(layer) c(rate) b(all) w(all)   m(ark)
//
// A cell shows its highest object: '.' is bare background, and a capital is that over a target.
// `thing` is a crate or a ball. Rows are separated by '/'.
#pragma once

#include "tests/support/command.h"

// Any part may be null but the level.
typedef struct {
    const char *prelude;
    const char *sounds;
    const char *rules;
    const char *win;
    const char *level;
    const char *seed;
} GameSpec;

const char *game_spec_source(GameSpec spec);
Outcome game_spec_replay(GameSpec spec, const char *moves);
// The board of a replay's answer.
const char *board_of(Outcome outcome);
// A member of a replay's answer, as compact JSON.
const char *field_of(Outcome outcome, const char *name);

#define assert_board(spec, moves, expected)                                                        \
    assert_string_equal(board_of(game_spec_replay(spec, moves)), expected)
