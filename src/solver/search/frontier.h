// Nodes that wait to be expanded, lowest rank first, and among equals the oldest.
#pragma once

#include "src/solver/search/store.h"

typedef struct {
    uint64_t *heap; // rank << 32 | node
    size_t count;
    size_t most_held;
    size_t reserved; // bytes
} Frontier;

bool frontier_open(Frontier *frontier, size_t memory_limit);
void frontier_close(Frontier *frontier);
void frontier_push(Frontier *frontier, uint32_t rank, NodeId node);
// 0 if it is empty.
NodeId frontier_pop(Frontier *frontier);

static inline size_t frontier_bytes(const Frontier *frontier) {
    return frontier->most_held * sizeof(uint64_t);
}
