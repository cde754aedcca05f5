// The player's progress, in a form that outlasts the author's edits (docs/saves.md).
#pragma once

#include "runtime/game/game.h"
#include "runtime/game/saves/slots.h"

typedef enum {
    POINT_BEFORE_LEVEL, // at the messages that lead to it
    POINT_IN_LEVEL,
    POINT_AFTER_LEVEL, // it was the last, and is won
} ProgressPoint;

typedef struct {
    uint32_t level;
    ProgressPoint point;
    bool has_position; // within the level: a checkpoint, or where an autosave left the game
    bool is_autosave;  // set by saves_read()
} Progress;

// False if there is none. The level is the one in this pack that best matches the one saved.
bool saves_read(const SaveSlots *slots, const Pack *pack, Progress *progress);
// The level at which a save would continue, had an earlier version of the game made it.
uint32_t saves_same_level(const Pack *earlier, uint32_t level, const Pack *pack);
// Puts the level that has just been started in the saved position. Returns false if this version of
// the game cannot take it, and the level must then be started again.
bool saves_resume(const SaveSlots *slots, GameState *game);

void saves_write(SaveSlots *slots, const GameState *game, Progress progress);
void saves_erase(SaveSlots *slots);

// The player's switches for sound, as MUTE_ bits. They and the progress leave each other alone.
uint32_t saves_read_muted(const SaveSlots *slots);
void saves_write_muted(SaveSlots *slots, uint32_t muted);

// For the ticks of the level list. They outlast a new game and the ending.
bool saves_has_won(const SaveSlots *slots, const Pack *pack, uint32_t level);
void saves_write_won(SaveSlots *slots, const Pack *pack, uint32_t level);

uint32_t saves_storage_needed(const Pack *pack);
