// What every search does with a state: put the game in it, try each move, and store the states that
// are new. A Strategy, at the end of this file, chooses which state comes next.
#pragma once

#include "src/lang/game.h"
#include "src/solver/search/control.h"
#include "src/solver/search/store.h"

typedef enum {
    SEARCH_RUNNING,
    SEARCH_WON,
    SEARCH_EXHAUSTED,
    SEARCH_STOPPED,
    SEARCH_OUT_OF_MEMORY,
} SearchStatus;

typedef struct {
    const Game *game; // a model of one level
    const Pack *pack;
    const char *seed;
    SearchControl *control;
    double deadline; // may be before the control's
    size_t memory_limit;
    bool counts_draws; // see Stepper
    uint32_t variant;  // each mixes the guided orders differently, for threads that share a level
    Arena *arena;
} SearchPlan;

typedef struct {
    SearchPlan plan;
    Stepper stepper;
    StateStore store;
    Move moves[MOVE_KIND_COUNT]; // a node names one by its place here
    uint32_t move_count;
    uint32_t path_cost_offset; // where a node's extra words have its PathCost
    size_t other_bytes;        // that the strategy holds besides the store
    NodeId expanding;
    SearchStatus status;
    uint32_t winning_move;
    bool has_unknown_moves; // some move's outcome is not known
    uint64_t generated;
    uint64_t reported_generated;
    uint32_t reported_stored;
    uint32_t until_report;
    uint32_t report_interval;
    double reported_at;
} Search;

// Each node gets `extra_words` words for the strategy's use. The search is not to be moved
// afterwards.
void search_open(Search *search, SearchPlan plan, uint32_t extra_words);
void search_close(Search *search);
// Puts the board in a node's state. Returns false if the search has to end instead.
bool search_load_node(Search *search, NodeId node);
// Plays a move from that node, and returns whether it has led anywhere that can be stored.
// stepper_undo_move() comes afterwards either way.
bool search_try_move(Search *search, uint32_t move);
// The node of a state that `move` has led to. Under a move limit, a state that is reached again
// with more moves left gets a new node, since it may now lead further.
NodeId search_store_state(Search *search, PackedState state, uint32_t move, PathCost path_cost,
                          bool *is_new);
// Makes a node the one that `move` leads to from the node being expanded.
static inline void search_set_parent(const Search *search, NodeId id, uint32_t move) {
    Node *node = store_node(&search->store, id);
    node->parent = search->expanding;
    node->move = move & MAX_MOVE_INDEX;
}

// After SEARCH_WON.
const char *search_solution(const Search *search, Arena *arena);

// The order in which states are expanded. A strategy keeps all its progress in memory, so its
// caller can stop between any two calls and go on later.
typedef struct {
    // Opens the search, and returns the strategy's own state, which is in the plan's arena.
    void *(*open)(Search *search, SearchPlan plan);
    // Expands a few dozen states, or fewer if that ends the search.
    void (*advance)(void *state);
    void (*close)(void *state);
} Strategy;

// Nearest first, so that the first win is a shortest one.
extern const Strategy BREADTH_FIRST;
// Several orders by turns, with estimates of the distance to a win on one board.
extern const Strategy GUIDED;
