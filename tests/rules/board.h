// Builds and replays small games for the tests of rules. They all have the same objects, and their
// boards are written as text.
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
} RulesGameSpec;

const char *rules_game_source(RulesGameSpec spec);
CommandResult replay_rules_game(RulesGameSpec spec, const char *moves);
// The board of a replay's answer.
const char *board_of(CommandResult result);
// A member of a replay's answer, as compact JSON.
const char *field_of(CommandResult result, const char *name);

#define assert_board(spec, moves, expected)                                                        \
    assert_string_equal(board_of(replay_rules_game(spec, moves)), expected)
