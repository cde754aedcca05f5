// Reads the board as a player sees it, which is as the last finished turn left it. The renderers
// call these for every frame, so most of them deal with up to 32 cells of a column at once.
#pragma once

#include "runtime/rules/engine.h"

// An object's plane, laid out as in PackLevel.
const uint8_t *engine_object_plane(const Engine *engine, uint32_t object);
// Bit n says whether the object is at (x, y + n). Bits below the level's bottom edge mean nothing.
uint32_t engine_object_column(const Engine *engine, uint32_t object, uint32_t x, uint32_t y);
// False only if the object is nowhere on the board.
bool engine_may_have_object(const Engine *engine, uint32_t object);
// Finds the topmost player in the leftmost column that has one. Returns false if there is none.
bool engine_find_player(const Engine *engine, uint32_t *x, uint32_t *y);

// For each object, the part of the level in which it can ever be.
static inline const PackExtent *level_object_extents(const Pack *pack, const PackLevel *level) {
    return pack_at(pack, level->extents);
}

// The extent of some cells inside the level: those in the columns from `left` to `right`, and in
// each row y + n for which bit n of `rows` is set.
static inline PackExtent extent_of_cells(const PackLevel *level, uint32_t left, uint32_t right,
                                         uint32_t y, uint32_t rows) {
    const uint32_t shift = level->band_shift;
    return (PackExtent){rows << y % 32 | rows >> (32 - y % 32) % 32,
                        (2U << (right >> shift)) - (1U << (left >> shift))};
}

// False only if the two have no cell in common.
static inline bool extents_may_overlap(const PackExtent *a, PackExtent b) {
    return a->bands & b.bands && a->rows & b.rows;
}

// Some cells of a column, as masks that are worked out once and then tested against many objects.
typedef struct {
    Word zones;
    uint32_t word;
    Word cells[2]; // in that word and the next
} ColumnProbe;

// Bit n of `rows` selects the cell (x, y + n), which must be inside the level.
ColumnProbe engine_column_probe(const Engine *engine, uint32_t x, uint32_t y, uint32_t rows);
// Returns the first probe, from `probe` on, that has the object in one of its cells; or `end`.
const ColumnProbe *engine_find_object(const Engine *engine, uint32_t object,
                                      const ColumnProbe *probe, const ColumnProbe *end);

// A cell is dirty if it has changed since engine_clear_dirty_cells(). All are dirty in a new level.
// The bits are numbered as in engine_object_column().
uint32_t engine_dirty_column(const Engine *engine, uint32_t x, uint32_t y);
bool engine_has_dirty_cells(const Engine *engine);
void engine_clear_dirty_cells(Engine *engine);
