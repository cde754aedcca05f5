// Rigid rules mark the motions that they set. If a marked motion is blocked, its group is banned
// and the turn is tried again without it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint8_t *marks; // for each position, a rigid group or 0 for each rigid slot
    uint32_t slot_count;
    uint32_t first_marked; // the marks outside this range of positions are 0
    uint32_t end_marked;
    uint32_t banned; // 1 << rigid group
} Rigid;

static inline uint8_t *rigid_marks(const Rigid *rigid, uint32_t position) {
    return rigid->marks + position * rigid->slot_count;
}

// The marks of a position, about to be written.
static inline uint8_t *rigid_open(Rigid *rigid, uint32_t position) {
    if (rigid->end_marked == 0 || position < rigid->first_marked) {
        rigid->first_marked = position;
    }
    if (position >= rigid->end_marked) {
        rigid->end_marked = position + 1;
    }
    return rigid_marks(rigid, position);
}

static inline void rigid_clear_marks(Rigid *rigid) {
    if (rigid->end_marked) {
        __builtin_memset(rigid_marks(rigid, rigid->first_marked), 0,
                         (rigid->end_marked - rigid->first_marked) * rigid->slot_count);
        rigid->end_marked = 0;
    }
}
