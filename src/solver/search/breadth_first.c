#include "src/solver/search/strategies.h"

enum {
    NODES_A_CALL = 64,
};

typedef struct {
    Search *search;
    NodeId next;
    uint32_t *room; // for the successors of one state
} BreadthFirst;

typedef struct {
    State state;
    uint32_t move;
    Course course;
} Successor;

// All of a node's successors are made before any is looked up, so that the table's memory is
// fetched meanwhile.
static void expand(Search *search, uint32_t *room) {
    Stepper *stepper = &search->stepper;
    Successor successors[MOVE_KIND_COUNT];
    uint32_t count = 0;
    for (uint32_t i = 0; i < search->move_count; i++) {
        if (search_try(search, i)) {
            store_prefetch(&search->store, stepper_hash(stepper));
            stepper->packed = room;
            const State state = stepper_state(stepper);
            successors[count++] = (Successor){state, i, stepper_course(stepper)};
            room += state.count;
        }
        stepper_back(stepper);
    }
    for (const Successor *each = successors; each < successors + count; each++) {
        bool is_new = false;
        search_keep(search, each->state, each->move, each->course, &is_new);
    }
}

static void *open_search(Search *search, SearchPlan plan) {
    search_open(search, plan, 0);
    const size_t words = (size_t)search->move_count * stepper_most_words(&search->stepper);
    const BreadthFirst state = {search, FIRST_NODE, ARENA_NEW(plan.arena, uint32_t, words)};
    return arena_copy(plan.arena, &state, sizeof state);
}

static void advance(void *state) {
    BreadthFirst *order = state;
    Search *search = order->search;
    for (uint32_t i = 0; i < NODES_A_CALL && search->ending == ENDING_NONE; i++) {
        if (order->next == search->store.end) {
            search->ending = ENDING_EXHAUSTED;
        } else if (search_expand(search, order->next)) {
            expand(search, order->room);
            order->next = store_next(&search->store, order->next);
        }
    }
}

static void close_search(void *state) {
    search_close(((BreadthFirst *)state)->search);
}

const Strategy BREADTH_FIRST = {open_search, advance, close_search};
