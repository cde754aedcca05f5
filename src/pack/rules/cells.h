// One cell of a rule as terms and edits on planes. Many rules share a cell, so each is done once.
//
// Edits use what the left side says of the cell: `[ A ] -> [ B ]` takes A out without looking for
// the rest of its layer, and `[ A ] -> [ A ]` does nothing. A blind cell cannot trust its left
// side, because an earlier pattern of the same rule may have just changed it.
#pragma once

#include "src/pack/rules/planes.h"

typedef struct {
    PackEditKind kind;
    uint16_t operand;
} Edit;

typedef LIST(Edit) EditList;

// A bit for a layer's objects and one for its motion. Layers share bits, in games with over 32.
typedef uint64_t LayerBits;

static inline LayerBits objects_bit(uint32_t layer) {
    return (LayerBits)1 << (layer % 32);
}

static inline LayerBits motion_bit(uint32_t layer) {
    return objects_bit(layer) << 32;
}

typedef struct {
    PlaneList motions; // required
    PlaneList objects; // required
    PlaneList forbidden;
    EditList edits;
    LayerBits reads;
    LayerBits writes;
    uint32_t random_count; // its edits that choose at random
    bool destroys_match;   // its edits always leave a cell that it does not match
} CellCode;

enum {
    CELL_LEFT_SIDE_STALE = 1 << 0,
    CELL_MOTIONLESS = 1 << 1, // in a late rule, where nothing has a motion
    CELL_VARIANTS = 4,
};

typedef struct {
    PlaneTable *table;
    const CellCode **cache; // by cell and variant
    uint16_t *scratch;      // room for two sets
} CellCodeCache;

CellCodeCache cell_code_cache_create(PlaneTable *table);
// For a cell that can match. The plain variant must be asked for before the blind one, as it is
// from that one that the table learns which objects can change.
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

// Reuses the shape's list.
void analyse_rule(RuleAnalysis *analysis, const Rule *rule, CellCodeCache *cache, uint32_t variant);
