// Writes one rule's segments, and has the planes that it depends on wake it.
#pragma once

#include "src/pack/rules/shape.h"

typedef struct {
    PlaneTable *table;
    Buffer *pack;
    // Lists that each segment reuses.
    LIST(PackTerm) terms;
    LIST(PackEdit) edits;
} SegmentWriter;

// Fills in the segments of `out`, whose flags are set already. `number` is the rule's own.
void segments_write(SegmentWriter *writer, const RuleShape *shape, uint32_t number, PackRule *out);
