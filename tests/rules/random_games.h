// Seeded random games on the objects of board.h, and a way to play one in this process.
#pragma once

#include "runtime/game/replay.h"
#include "src/base/buffer.h"
#include "tests/rules/board.h"

typedef struct {
    Arena arena;
    Buffer pack;
    GameState game;
    Replay replay;
} ReplaySession;

uint32_t draw_below(uint32_t *state, uint32_t limit);
const char *random_rules(uint32_t *state, uint32_t count);
// With one player, and sides of `max_side` cells or one more.
const char *random_level(uint32_t *state, uint32_t max_side);

// The session is not to be moved afterwards.
void open_session(ReplaySession *session, const char *source, size_t spare_memory);
void close_session(ReplaySession *session);
// Plays the move that a letter spells, even after a win.
void play_letter(ReplaySession *session, char letter);
uint32_t board_hash(const ReplaySession *session);
