// Breadth-first search. The store keeps nodes in the order found, so it is its own queue.
#include "src/solver/search/search.h"

enum {
    NODES_PER_CALL = 64,
};

typedef struct {
    Search *search;
    NodeId next;
    uint32_t *room; // for the successors of one state
} BreadthFirstSearch;

typedef struct {
    PackedState state;
    uint32_t move;
    PathCost path_cost;
} Successor;

// All of a node's successors are made before any is looked up, so that the table's memory is
// fetched meanwhile.
static void expand(Search *search, uint32_t *room) {
    Stepper *stepper = &search->stepper;
    Successor successors[MOVE_KIND_COUNT];
    uint32_t count = 0;
    for (uint32_t i = 0; i < search->move_count; i++) {
        if (search_try_move(search, i)) {
            store_prefetch(&search->store, stepper_hash(stepper));
            stepper->packed = room;
            const PackedState state = stepper_state(stepper);
            successors[count++] = (Successor){state, i, stepper_path_cost(stepper)};
            room += state.count;
        }
        stepper_undo_move(stepper);
    }
    for (const Successor *each = successors; each < successors + count; each++) {
        bool is_new = false;
        search_store_state(search, each->state, each->move, each->path_cost, &is_new);
    }
}

static void *open_search(Search *search, SearchPlan plan) {
    search_open(search, plan, 0);
    const size_t words = (size_t)search->move_count * stepper_max_state_words(&search->stepper);
    const BreadthFirstSearch state = {search, FIRST_NODE, ARENA_NEW(plan.arena, uint32_t, words)};
    return arena_copy(plan.arena, &state, sizeof state);
}

static void advance(void *state) {
    BreadthFirstSearch *order = state;
    Search *search = order->search;
    for (uint32_t i = 0; i < NODES_PER_CALL && search->status == SEARCH_RUNNING; i++) {
        if (order->next == search->store.end) {
            search->status = SEARCH_EXHAUSTED;
        } else if (search_load_node(search, order->next)) {
            expand(search, order->room);
            order->next = store_next(&search->store, order->next);
        }
    }
}

static void close_search(void *state) {
    search_close(((BreadthFirstSearch *)state)->search);
}

const Strategy BREADTH_FIRST = {open_search, advance, close_search};
