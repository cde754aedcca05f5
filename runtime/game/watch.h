// The whole state of a game as a row of bits, for a search that jumps from state to state. The
// search hears which bits each move inverts, and inverts them again to go back.
//
// A level's state is the planes of its position. A world's is the positions of all its maps and
// where the hero is, and counts as one long plane in slot 0.
#pragma once

#include "runtime/game/game.h"

typedef struct {
    GameState *game;
    PositionWatcher watcher;
    // The watcher hears of each turn as it is played, with nothing left out. Otherwise it hears at
    // game_watch_update(), and not of a second player.
    bool reports_turns;
    Word *reported; // a world's state, as the watcher last heard of it
} GameWatch;

// The size of the state of the level that has been started.
size_t game_state_words(const GameState *game);
// `room` has that many words, and is all zero.
GameWatch game_watch(GameState *game, PositionWatcher watcher, Word *room);
// To be called after each move, so that the watcher has heard of all that it changed. Returns false
// if the state is one that cannot be come back to, because a world has lost its hero.
bool game_watch_update(const GameWatch *watch);
// Inverts bits, without telling the watcher, and leaves the game ready for a move.
void game_watch_apply(const GameWatch *watch, const PositionChange *changes, uint32_t count);
