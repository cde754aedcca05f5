// Reads the board as a player sees it, which is as the last finished turn left it. The renderers
// call these for every frame, so most of them deal with up to 32 cells of a column at once.
#pragma once

#include "runtime/rules/engine.h"

// An object's plane, laid out as in PackLevel.
const uint8_t *sight_plane(const Engine *engine, uint32_t object);
// Bit n says whether the object is at (x, y + n). Bits below the level's bottom edge mean nothing.
uint32_t sight_column(const Engine *engine, uint32_t object, uint32_t x, uint32_t y);
// False only if the object is nowhere on the board.
bool sight_may_hold(const Engine *engine, uint32_t object);
// Finds the topmost player in the leftmost column that has one. Returns false if there is none.
bool sight_find_player(const Engine *engine, uint32_t *x, uint32_t *y);

// For each object, the part of the level in which it can ever be.
static inline const PackExtent *sight_extents(const Pack *pack, const PackLevel *level) {
    return pack_at(pack, level->extents);
}

// The extent of some cells inside the level: those in the columns from `left` to `right`, and in
// each row y + n for which bit n of `rows` is set.
static inline PackExtent sight_extent_of(const PackLevel *level, uint32_t left, uint32_t right,
                                         uint32_t y, uint32_t rows) {
    const uint32_t shift = level->band_shift;
    return (PackExtent){rows << y % 32 | rows >> (32 - y % 32) % 32,
                        (2U << (right >> shift)) - (1U << (left >> shift))};
}

// False only if the two have no cell in common.
static inline bool sight_may_meet(const PackExtent *a, PackExtent b) {
    return a->bands & b.bands && a->rows & b.rows;
}

// Some cells of a column, as masks that are worked out once and then tested against many objects.
typedef struct {
    Word zones;
    uint32_t word;
    Word cells[2]; // in that word and the next
} SightProbe;

// Bit n of `rows` selects the cell (x, y + n), which must be inside the level.
SightProbe sight_probe(const Engine *engine, uint32_t x, uint32_t y, uint32_t rows);
// Returns the first probe, from `probe` on, that has the object in one of its cells; or `end`.
const SightProbe *sight_search(const Engine *engine, uint32_t object, const SightProbe *probe,
                               const SightProbe *end);

// A cell is dirty if it has changed since sight_forget_changes(). All are dirty in a new level.
// The bits are numbered as in sight_column().
uint32_t sight_changed_column(const Engine *engine, uint32_t x, uint32_t y);
bool sight_has_changes(const Engine *engine);
void sight_forget_changes(Engine *engine);
