// A position is everything about a board that play can change. It is one block of memory:
//
//     [ planes of the objects that can change ][ the player's planes ][ scalars ]
//
// Each plane is laid out as in PackLevel, and its place in the block is called the object's slot.
// Undo, checkpoints, saves, the maps of a world and the solver all copy, compare and restore this
// block.
//
// A position may be cut short after any plane, and the planes that it lacks are then as the level
// starts. A map that the hero has left is kept without the player's planes and the scalars, which
// travel with the hero. A game with no `checkpoint` keeps no planes for Restart to return to.
#pragma once

#include "format/rules.h"
#include "runtime/rules/word.h"

#define NO_STATUS UINT32_MAX

// The numbers that belong to a position.
typedef struct {
    // The moves that have changed something or, under a move limit, all that were made. They stay 0
    // without PACK_COUNTS_STEPS.
    uint32_t steps;
    uint32_t status;    // the message on the status line, or NO_STATUS
    uint32_t exchanges; // counted by the game layer, to know when one has been undone
} Scalars;

#define SCALARS_AT_START ((Scalars){.status = NO_STATUS})

// Refers to a position's memory, and does not own it.
typedef struct {
    const PackLevel *level;
    Word *planes;
    uint32_t plane_count;
    Scalars *scalars; // null in a position that has none
} Position;

// Some cells of one word of a plane, all of which are inverted.
typedef struct {
    uint32_t slot;
    uint32_t word;
    Word bits;
} PositionChange;

typedef struct {
    void *context;
    void (*on_change)(void *context, uint32_t slot, uint32_t word, Word bits);
} PositionWatcher;

// Saves count a plane in pieces of 32 bits, whatever the size of a Word.
typedef uint32_t Word32 __attribute__((may_alias));

// Makes a position the level's start.
void position_reset(const Pack *pack, const Position *position);
// Copies a position over another of the same level and size.
void position_copy(const Position *to, const Position *from);
// Any plane of the board: from the block if it is there, and otherwise as the level starts.
const Word *position_plane(const Pack *pack, const Position *position, uint32_t plane);
// The first piece from `from` on in which a slot differs from the level's start, or `end`.
uint32_t position_next_difference(const Pack *pack, const Position *position, uint32_t slot,
                                  uint32_t from, uint32_t end);

static inline Word *position_slot(const Position *position, uint32_t slot) {
    return position->planes + slot * (position->level->plane_bytes / sizeof(Word));
}

// Returns PACK_NONE for a plane that no position holds.
static inline uint32_t slot_of_object(const Pack *pack, uint32_t object) {
    return ((const PackPlane *)pack_at(pack, pack_rules(pack)->planes.at))[object].slot;
}

static inline uint32_t object_of_slot(const Pack *pack, uint32_t slot) {
    return ((const uint16_t *)pack_at(pack, pack_rules(pack)->slots.at))[slot];
}

// Returns 0 in a level with no limit. A save may have spent more moves than an edited level allows.
static inline uint32_t moves_left(const PackLevel *level, Scalars scalars) {
    return scalars.steps < level->move_limit ? level->move_limit - scalars.steps : 0;
}
