// All that has been played in the present level: enough to reach the same position again.
#pragma once

#include "runtime/game/saves/saves.h"
#include "src/cli/player/save_file.h"

// Zeroed, it is empty.
typedef struct {
    Buffer moves;    // as text, with a terminator that its size does not count
    Memory save;     // of the position that they start from; empty for the level's start
    uint32_t starts; // how many levels have been started
} Journal;

// Empties it. With `is_from_save`, it begins where a save of the game would continue.
void journal_start(Journal *journal, const GameState *game, bool is_from_save);
void journal_add(Journal *journal, Move move);
// Puts a game that has just started the level where the journal begins. False if it cannot.
bool journal_restore(Journal *journal, GameState *game);
void journal_free(Journal *journal);

static inline const char *journal_moves(const Journal *journal) {
    return journal->moves.size ? buffer_at(&journal->moves, 0) : "";
}

static inline bool journal_is_empty(const Journal *journal) {
    return journal->moves.size == 0 && journal->save.size == 0;
}
