// Plays moves with no screen and no waiting: `again` chains run to their end.
#pragma once

#include "runtime/game/game.h"

// These are counts, not times, so that every machine cuts a move short at the same place.
enum {
    REPLAY_LONGEST_CHAIN = 20000,
    REPLAY_MOST_DOORS_A_MOVE = 100,
    REPLAY_MOST_TIMES_ASKED_A_MOVE = 200000,
    REPLAY_MOST_TIMES_ASKED_A_TURN = 20000,
};

typedef struct {
    void *context;
    // Hears what the moves cause, but not what starting the level does. May be null.
    void (*on_event)(void *context, EngineEvent event, uint32_t value);
    // Called for each board that a player would see, those of the start too. May be null.
    void (*on_board)(void *context);
    // True cuts a move short, as if it were endless. May be null.
    bool (*is_out_of_time)(void *context);
    // For profiling; both or neither. on_turn() gets the clock ticks of each turn of the moves.
    uint32_t (*clock)(void *context);
    void (*on_turn)(void *context, uint32_t ticks);
} ReplayHooks;

typedef struct {
    GameState *game;
    ReplayHooks hooks;
    bool endless; // a rule loop or an `again` chain had to be cut short
    bool is_listening;
    uint32_t times_asked; // whether to give up, in this move
    uint32_t times_asked_before_turn;
} Replay;

// Takes over the hooks of an initialised game, and starts a level, counting from 0.
void replay_start(Replay *replay, GameState *game, ReplayHooks hooks, uint32_t level,
                  const char *seed);
void replay_move(Replay *replay, Move move);
// Plays the moves that `text` spells until they end or the level is won, and returns how many it
// played.
uint32_t replay_moves(Replay *replay, const char *text);
