// Looks form a tree whose edges are objects, kept in a chained hash table.
#include "runtime/draw/looks.h"

#include <string.h>

void looks_clear(Looks *looks) {
    looks->count = LOOK_EMPTY + 1;
    looks->pictures[LOOK_EMPTY] = (CellPicture){0};
    memset(looks->buckets, LOOK_EMPTY, sizeof looks->buckets);
}

Look looks_stack(Looks *looks, const Pack *pack, Look below, uint32_t object) {
    uint8_t *bucket = &looks->buckets[(below * 33U + object) % LOOK_BUCKETS];
    for (Look look = *bucket; look != LOOK_EMPTY; look = looks->keys[look].bucket_next) {
        if (looks->keys[look].top_object == object && looks->keys[look].below == below) {
            return look;
        }
    }
    if (looks->count == LOOK_CAPACITY) {
        return LOOK_CAPACITY;
    }
    Look look = (Look)looks->count++;
    looks->keys[look] = (LookKey){(uint16_t)object, (uint8_t)below, *bucket};
    *bucket = (uint8_t)look;
    looks->pictures[look] = looks->pictures[below];
    cell_overlay(&looks->pictures[look], pack, object);
    return look;
}
