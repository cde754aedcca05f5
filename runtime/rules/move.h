// A move is one thing that a player does: a kind, and a cell for the kinds that point at one. The
// engine, replays, stored solutions and the solver all use this type, and only move.c knows how a
// move is written as text.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "runtime/base/direction.h"

// The first five are numbered as the motions that they give the player.
typedef enum {
    MOVE_UP,
    MOVE_DOWN,
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_ACTION,
    MOVE_TICK, // one step of a real-time game's clock
    MOVE_UNDO,
    MOVE_RESTART,
    MOVE_FLY,
    MOVE_KIND_COUNT,
} MoveKind;

enum {
    MOVE_TEXT_SIZE = 2, // room for any one move as text, with its terminator
};

typedef struct {
    MoveKind kind;
    uint16_t column; // both are 0 in a move that points at nothing
    uint16_t row;
} Move;

// Reads the move that `*text` starts with, in either letter case, and steps over it. Returns false,
// and leaves `*text` alone, if no move starts there.
bool move_parse(const char **text, Move *move);
// Writes the move in lower case, with a terminator, and returns its length.
uint32_t move_print(Move move, char text[MOVE_TEXT_SIZE]);

static inline Move move_of_kind(MoveKind kind) {
    return (Move){.kind = kind};
}

static inline bool move_is_direction(MoveKind kind) {
    return kind < MOVE_ACTION;
}
