// What every search does with a state: try each move, and store what comes of it.
#pragma once

#include "src/lang/game.h"
#include "src/solver/search/store.h"
#include "src/solver/watch.h"

typedef enum {
    ENDING_NONE,
    ENDING_WON,
    ENDING_EXHAUSTED,
    ENDING_STOPPED,
    ENDING_OUT_OF_MEMORY,
} Ending;

typedef struct {
    const Game *game; // a slice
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
    Store store;
    Move moves[MOVE_KIND_COUNT]; // a node names one by its place here
    uint32_t move_count;
    uint32_t course_note; // where a node's notes have its Course: the parts of it that matter
    size_t other_bytes;   // that the strategy holds besides the store
    NodeId expanding;
    Ending ending;
    uint32_t winning_move;
    bool has_gaps; // some move's outcome is not known
    uint64_t generated;
    uint64_t reported_generated;
    uint32_t reported_stored;
    uint32_t until_report;
    uint32_t report_interval;
    double reported_at;
} Search;

// Each node gets `note_words` for the strategy's use. The search is not to be moved afterwards.
void search_open(Search *search, SearchPlan plan, uint32_t note_words);
void search_close(Search *search);
// Puts the board in a node's state. False if the search has to end instead.
bool search_expand(Search *search, NodeId node);
// Plays a move from that node, and returns whether it has led anywhere that can be stored.
// stepper_back() comes afterwards either way.
bool search_try(Search *search, uint32_t move);
// The node of a state that `move` has led to. Under a move limit, a state that is reached again
// with more moves left gets a new node, since it may now lead further.
NodeId search_keep(Search *search, State state, uint32_t move, Course course, bool *is_new);
// Makes a node the one that `move` leads to from the node being expanded.
static inline void search_adopt(const Search *search, NodeId id, uint32_t move) {
    Node *node = store_node(&search->store, id);
    node->parent = search->expanding;
    node->move = move & MOST_MOVES;
}

// After ENDING_WON.
const char *search_solution(const Search *search, Arena *arena);
