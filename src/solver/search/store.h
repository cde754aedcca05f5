// Every state that a search has met, each once, with the move that first led to it.
//
// Nodes lie one after another in the order met, so breadth-first search needs no queue. A hash
// table finds them; a hit is confirmed by comparing the states, so none is ever taken for another.
#pragma once

#include "src/solver/model/stepper.h"

// A node's place in the store, in words. The first is the level's start.
typedef uint32_t NodeId;

enum {
    FIRST_NODE = 1,
    MAX_MOVE_INDEX = (1 << 7) - 1,
    MAX_STATE_WORDS = (1 << 24) - 1,
};

typedef struct {
    NodeId parent;
    uint32_t move : 7;
    uint32_t is_expanded : 1;
    uint32_t state_words : 24;
    uint32_t words[]; // the search's own extra words, then the state
} Node;

typedef struct {
    uint32_t hash;
    NodeId node; // 0 in a free slot
} HashSlot;

typedef struct {
    uint32_t *words;
    size_t reserved; // bytes
    NodeId end;
    uint32_t extra_words;
    uint32_t count;
    HashSlot *slots;
    uint32_t slot_shift; // a hash, shifted down by this, is its slot
} StateStore;

bool store_open(StateStore *store, size_t memory_limit, uint32_t extra_words);
void store_close(StateStore *store);
size_t store_bytes(const StateStore *store);
// Makes room for the successors of one state, of `words` at most. False if that would take the
// store past `memory_limit`.
bool store_make_room(StateStore *store, uint32_t words, size_t memory_limit);
// The node of that state. A new one has only its state filled in.
NodeId store_add(StateStore *store, PackedState state, bool *is_new);
// A second node for a state that has one, which store_add() finds from now on.
NodeId store_add_duplicate(StateStore *store, PackedState state);

static inline Node *store_node(const StateStore *store, NodeId node) {
    return (Node *)(store->words + node);
}

static inline PackedState store_state(const StateStore *store, const Node *node) {
    return (PackedState){node->words + store->extra_words, node->state_words, 0};
}

static inline NodeId store_next(const StateStore *store, NodeId node) {
    return node + (uint32_t)(sizeof(Node) / sizeof(uint32_t)) + store->extra_words +
           store_node(store, node)->state_words;
}

static inline void store_prefetch(const StateStore *store, uint32_t hash) {
    __builtin_prefetch(&store->slots[hash >> store->slot_shift]);
}
