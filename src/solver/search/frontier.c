#include "src/solver/search/frontier.h"

#include "src/base/os.h"

bool frontier_open(Frontier *frontier, size_t memory_limit) {
    *frontier = (Frontier){.heap = pages_reserve(memory_limit), .reserved = memory_limit};
    return frontier->heap;
}

void frontier_close(Frontier *frontier) {
    pages_release(frontier->heap, frontier->reserved);
}

static void rise(uint64_t *heap, size_t at, uint64_t entry) {
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = entry;
}

void frontier_push(Frontier *frontier, uint32_t rank, NodeId node) {
    rise(frontier->heap, frontier->count++, (uint64_t)rank << 32 | node);
    if (frontier->count > frontier->most_held) {
        frontier->most_held = frontier->count;
    }
}

// The hole sinks all the way, which needs no unpredictable branch, and the last entry rises into
// it.
NodeId frontier_pop(Frontier *frontier) {
    if (!frontier->count) {
        return 0;
    }
    uint64_t *heap = frontier->heap;
    const NodeId first = (NodeId)heap[0];
    const size_t count = --frontier->count;
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += (child + 1 < count) & (heap[child + 1] < heap[child]);
        heap[at] = heap[child];
        at = child;
    }
    rise(heap, at, heap[count]);
    return first;
}
