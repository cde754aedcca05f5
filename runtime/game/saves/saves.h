// The player's progress, in a form that outlasts the author's edits (docs/saves.md).
#pragma once

#include "runtime/game/game.h"
#include "runtime/game/saves/slots.h"

// ---- Whose save it is ----

typedef enum {
    SAVE_FOREIGN, // another game's, or none at all
    SAVE_RELATED, // it may be of another version of this game, and only the player can say
    SAVE_OWN,
} SaveKinship;

// Opens the newest of the saves in a storage that are most akin to this game, and says how akin
// that is. Whatever is written afterwards has this game's id, and goes to the other slot first.
SaveKinship saves_find(SaveSlots *slots, Storage storage, const Pack *pack);

// ---- Progress ----

typedef enum {
    POINT_BEFORE_LEVEL, // at the messages that lead to it
    POINT_IN_LEVEL,
    POINT_AFTER_LEVEL, // it was the last, and is won
} ProgressPoint;

typedef struct {
    uint32_t level;
    ProgressPoint point;
    uint32_t seed;     // that the level was started with, or 0
    uint32_t moves;    // played in the level, to tell which of two saves is further
    bool has_position; // within the level: a checkpoint, or where an autosave left the game
    bool is_autosave;  // set by saves_read()
    bool is_outdated;  // likewise: it was saved with other objects or another level
} Progress;

typedef enum {
    RESUME_FAILED,  // the level must be started again
    RESUME_PARTIAL, // an edit has made part of the position impossible
    RESUME_WHOLE,
} ResumeResult;

// False if there is none. The level is the one in this pack that best matches the one saved.
bool saves_read(const SaveSlots *slots, const Pack *pack, Progress *progress);
// The level at which a save would continue, had an earlier version of the game made it.
uint32_t saves_same_level(const Pack *earlier, uint32_t level, const Pack *pack);
// Puts the level that has just been started in the saved position.
ResumeResult saves_resume(const SaveSlots *slots, GameState *game);

void saves_write(SaveSlots *slots, const GameState *game, Progress progress);
void saves_erase(SaveSlots *slots);
// Replaces the progress with that of another save, and adds that save's ticks.
void saves_copy_progress(SaveSlots *slots, const SaveSlots *from, const Pack *pack);
// This changes whenever the progress does.
uint32_t saves_progress_checksum(const SaveSlots *slots);

// ---- The player's switches, which they and the progress leave alone ----

// MUTE_ bits.
uint32_t saves_read_muted(const SaveSlots *slots);
void saves_write_muted(SaveSlots *slots, uint32_t muted);

// ---- The ticks of the level list, which outlast a new game and the ending ----

bool saves_has_won(const SaveSlots *slots, const Pack *pack, uint32_t level);
void saves_write_won(SaveSlots *slots, const Pack *pack, uint32_t level);
// Whether a save has a tick that `than` lacks, or any tick if that is null. After an edit, this is
// far quicker than asking about each level.
bool saves_has_more_ticks(const SaveSlots *slots, const SaveSlots *than, const Pack *pack);
// Adds the ticks of another save.
void saves_add_ticks(SaveSlots *slots, const SaveSlots *from, const Pack *pack);
// Brings the ticks up to date after an edit, and returns whether it has removed a level with one.
bool saves_drop_lost_ticks(SaveSlots *slots, const Pack *pack);

// ---- Sizes of storage ----

// Every save of the game fits in this.
uint32_t saves_storage_needed(const Pack *pack);
// And in this it has room to say exactly which cells have changed, which lets it outlast more
// edits.
uint32_t saves_storage_wanted(const Pack *pack);
