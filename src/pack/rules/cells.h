// The compiled form of a rule's cells. Many rules share a cell, so each is compiled once and
// cached.
//
// Edits rely on what the left side has tested: `[ A ] -> [ B ]` removes A without looking for the
// rest of its layer, and `[ A ] -> [ A ]` does nothing. That is unsafe if an earlier pattern of the
// same rule may have just changed the cell, and then its "stale" variant is used.
#pragma once

#include "src/pack/rules/planes.h"

typedef struct {
    PackEditKind kind;
    uint16_t operand;
} Edit;

typedef LIST(Edit) EditList;

// A set of layers, with one bit for a layer's objects and one for its motion. In a game with more
// than 32 layers some share their bits, which only makes the analysis more cautious.
typedef uint64_t LayerBits;

static inline LayerBits objects_bit(uint32_t layer) {
    return (LayerBits)1 << (layer % 32);
}

static inline LayerBits motion_bit(uint32_t layer) {
    return objects_bit(layer) << 32;
}

typedef struct {
    PlaneList motions; // planes that must have the cell
    PlaneList objects; // planes that must have the cell
    PlaneList forbidden;
    EditList edits;
    LayerBits reads;
    LayerBits writes;
    uint32_t random_count; // how many of its edits draw a random number
    bool destroys_match;   // after its edits, the cell never matches again
} CellCode;

enum {
    CELL_LEFT_SIDE_STALE = 1 << 0,
    CELL_MOTIONLESS = 1 << 1, // in a late rule, where nothing has a motion
    CELL_VARIANTS = 4,
};

typedef struct {
    PlaneTable *table;
    const CellCode **entries; // by cell and variant
    uint16_t *scratch;        // has room for two sets of objects
} CellCodeCache;

CellCodeCache cell_code_cache_create(PlaneTable *table);
// Compiles a cell that can match. Ask for its plain variant before its stale one, because only the
// plain one records which objects can change.
const CellCode *cell_code(CellCodeCache *cache, uint32_t cell, uint32_t variant);

typedef struct {
    const Cell *cell; // null for an ellipsis
    const CellCode *code;
    uint32_t pattern;
} RuleCell;

typedef struct {
    LIST(RuleCell) cells;
    uint32_t ellipsis_count;
    bool has_edits;
    uint32_t random_count;
    bool destroys_match;
    bool is_parallel; // as PACK_RULE_PARALLEL
} RuleAnalysis;

// Fills in `analysis` for a rule, and reuses its list.
void analyse_rule(RuleAnalysis *analysis, const Rule *rule, CellCodeCache *cache, uint32_t variant);
