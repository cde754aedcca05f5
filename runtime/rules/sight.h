// The board as a player sees it: the state that the last finished turn left.
#pragma once

#include "runtime/rules/engine.h"

// An object's plane, laid out as in PackLevel.
const uint8_t *sight_plane(const Engine *engine, uint32_t object);
// Bit n says whether the object is at (x, y + n), for the cell (x, y) of the level and the 31
// below it. Bits from the level's bottom edge onwards mean nothing.
uint32_t sight_column(const Engine *engine, uint32_t object, uint32_t x, uint32_t y);
// False only if the object is nowhere on the board.
bool sight_may_hold(const Engine *engine, uint32_t object);

// Of each object.
static inline const PackExtent *sight_extents(const Pack *pack, const PackLevel *level) {
    return pack_at(pack, level->extents);
}

// Of the columns from `left` to `right`, and of `rows` from `y` down, all inside the level.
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

// Some cells of a column, made ready for asking about many objects.
typedef struct {
    Word zones;
    uint32_t word;
    Word cells[2]; // in that word and the next
} SightProbe;

// Bit n of `rows` is the cell (x, y + n), which is inside the level.
SightProbe sight_probe(const Engine *engine, uint32_t x, uint32_t y, uint32_t rows);
// The first probe from `probe` on where the object is in some cell, or `end`.
const SightProbe *sight_search(const Engine *engine, uint32_t object, const SightProbe *probe,
                               const SightProbe *end);

// As sight_column(), the cells that have changed since sight_forget_changes(); all, when a level
// starts.
uint32_t sight_changed_column(const Engine *engine, uint32_t x, uint32_t y);
bool sight_has_changes(const Engine *engine);
void sight_forget_changes(Engine *engine);

// The topmost player of the leftmost column that has one. False if there is none.
bool sight_find_player(const Engine *engine, uint32_t *x, uint32_t *y);
