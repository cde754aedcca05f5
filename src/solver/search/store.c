#include "src/solver/search/store.h"

#include "src/base/os.h"

enum {
    FIRST_SLOT_BITS = 10,
    MAX_SUCCESSORS = MOVE_KIND_COUNT,
};

static size_t slot_count(uint32_t slot_shift) {
    return (size_t)1 << (32 - slot_shift);
}

bool store_open(StateStore *store, size_t memory_limit, uint32_t extra_words) {
    const size_t addressable = (size_t)UINT32_MAX * sizeof(uint32_t);
    *store = (StateStore){
        .end = FIRST_NODE, .extra_words = extra_words, .slot_shift = 32 - FIRST_SLOT_BITS};
    store->reserved = memory_limit < addressable ? memory_limit : addressable;
    store->words = os_reserve_pages(store->reserved);
    store->slots = os_reserve_pages(slot_count(store->slot_shift) * sizeof(HashSlot));
    return store->words && store->slots;
}

void store_close(StateStore *store) {
    os_release_pages(store->words, store->reserved);
    os_release_pages(store->slots, slot_count(store->slot_shift) * sizeof(HashSlot));
}

size_t store_bytes(const StateStore *store) {
    return store->end * sizeof(uint32_t) + slot_count(store->slot_shift) * sizeof(HashSlot);
}

// Slots are in the order of their hashes, so this runs through both tables from end to end.
static bool double_slots(StateStore *store) {
    const size_t count = slot_count(store->slot_shift);
    HashSlot *slots = os_reserve_pages(2 * count * sizeof(HashSlot));
    if (!slots) {
        return false;
    }
    store->slot_shift--;
    for (const HashSlot *old = store->slots; old < store->slots + count; old++) {
        if (old->node) {
            size_t at = old->hash >> store->slot_shift;
            while (slots[at].node) {
                at = (at + 1) & (2 * count - 1);
            }
            slots[at] = *old;
        }
    }
    os_release_pages(store->slots, count * sizeof(HashSlot));
    store->slots = slots;
    return true;
}

bool store_make_room(StateStore *store, uint32_t words, size_t memory_limit) {
    const size_t more = MAX_SUCCESSORS * (sizeof(Node) + (store->extra_words + (size_t)words) * 4);
    const size_t slots = slot_count(store->slot_shift);
    const size_t needed = store_bytes(store) + more;
    if (needed > memory_limit || needed > store->reserved) {
        return false;
    }
    if (store->count < slots / 8 * 5) {
        return true;
    }
    // Where the table cannot grow, it is filled further, and gets slower.
    return (needed + 2 * slots * sizeof(HashSlot) <= memory_limit && double_slots(store)) ||
           store->count < slots / 8 * 7;
}

static bool holds(const StateStore *store, NodeId node, PackedState state) {
    const PackedState held = store_state(store, store_node(store, node));
    uint32_t differences = held.count ^ state.count;
    for (uint32_t i = 0; i < state.count && !differences; i++) {
        differences = held.words[i] ^ state.words[i];
    }
    return !differences;
}

// The state's slot, or the free one that it would get.
ALWAYS_INLINE HashSlot *find_slot(const StateStore *store, PackedState state) {
    const size_t last = slot_count(store->slot_shift) - 1;
    size_t at = state.hash >> store->slot_shift;
    while (store->slots[at].node &&
           (store->slots[at].hash != state.hash || !holds(store, store->slots[at].node, state))) {
        at = (at + 1) & last;
    }
    return &store->slots[at];
}

ALWAYS_INLINE NodeId append(StateStore *store, HashSlot *slot, PackedState state) {
    const NodeId id = store->end;
    Node *node = store_node(store, id);
    *node = (Node){.state_words = state.count & MAX_STATE_WORDS};
    for (uint32_t i = 0; i < state.count; i++) {
        node->words[store->extra_words + i] = state.words[i];
    }
    *slot = (HashSlot){state.hash, id};
    store->end = store_next(store, id);
    return id;
}

NodeId store_add(StateStore *store, PackedState state, bool *is_new) {
    HashSlot *slot = find_slot(store, state);
    *is_new = !slot->node;
    store->count += *is_new;
    return slot->node ? slot->node : append(store, slot, state);
}

NodeId store_add_duplicate(StateStore *store, PackedState state) {
    return append(store, find_slot(store, state), state);
}
