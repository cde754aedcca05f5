// A cache of composed cells. A look is a small number for a stack of sprites, so that cells can be
// compared, and their pictures found, without going through their objects again.
#pragma once

#include "runtime/draw/cell.h"

typedef uint16_t Look;

enum {
    LOOK_EMPTY = 0,
    LOOK_CAPACITY = 256, // looks from here on have no picture in the cache
    LOOK_BUCKETS = 256,
};

typedef struct {
    uint16_t top_object;
    uint8_t below;       // the look that top_object lies on
    uint8_t bucket_next; // LOOK_EMPTY ends a bucket
} LookKey;

typedef struct {
    uint32_t count;
    LookKey keys[LOOK_CAPACITY];
    uint8_t buckets[LOOK_BUCKETS];
    CellPicture pictures[LOOK_CAPACITY];
} Looks;

void looks_clear(Looks *looks);
// The look of `object` lying on `below`, or LOOK_CAPACITY if the cache has no room for it.
Look looks_stack(Looks *looks, const Pack *pack, Look below, uint32_t object);
