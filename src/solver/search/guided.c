// Best-first search by three orderings at once. Every state is in all three frontiers, and they
// take turns, so each carries on from the progress of the others, and none can starve the search.
#include "runtime/base/integers.h"
#include "src/solver/heuristic/heuristic.h"
#include "src/solver/search/search.h"

// ---- Frontiers ----

// A binary heap of the nodes that wait to be expanded: lowest rank first, and among equals the
// oldest.
typedef struct {
    uint64_t *heap; // rank << 32 | node
    size_t count;
    size_t peak_count;
} Frontier;

static void sift_up(uint64_t *heap, size_t at, uint64_t entry) {
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = entry;
}

static void frontier_push(Frontier *frontier, uint32_t rank, NodeId node) {
    sift_up(frontier->heap, frontier->count++, (uint64_t)rank << 32 | node);
    if (frontier->count > frontier->peak_count) {
        frontier->peak_count = frontier->count;
    }
}

// Returns 0 if it is empty. The hole sinks all the way, which needs no unpredictable branch, and
// the last entry rises into it.
static NodeId frontier_pop(Frontier *frontier) {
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
    sift_up(heap, at, heap[count]);
    return first;
}

// ---- Novelty ----

// How much of a state is new, among the states that seem equally far from winning. Trying what is
// new first finds the detours that no estimate of distance would suggest.
typedef enum {
    NOVEL_FACT, // the move has put an object where it has not been
    NOVEL_PAIR, // or has brought two facts together for the first time
    NOVEL_NOTHING,
} Novelty;

// Sets of facts, found by hash. A collision only makes a state seem less new.
typedef struct {
    Arena *arena;
    uint64_t *words;
    uint32_t size_bits; // there are 1 << size_bits words
    uint32_t words_used;
    size_t max_bytes;
} NoveltyTable;

// With the smaller tables that it has outgrown.
static size_t novelty_table_bytes(const NoveltyTable *novelty_table) {
    return (sizeof(uint64_t) << novelty_table->size_bits) / 3 * 4;
}

enum {
    FIRST_SIZE_BITS = 14,
    // Keeps a move that changes very much from costing the square of it.
    MAX_WORDS_PER_MOVE = 256,
};

// A crowded table is swapped for an empty one, four times the size. Forgetting does no harm.
static void make_room(NoveltyTable *novelty_table) {
    if (novelty_table->words_used >> (novelty_table->size_bits - 1) &&
        4 * novelty_table_bytes(novelty_table) <= novelty_table->max_bytes) {
        novelty_table->size_bits += 2;
        novelty_table->words =
            ARENA_NEW(novelty_table->arena, uint64_t, (size_t)1 << novelty_table->size_bits);
        novelty_table->words_used = 0;
    }
}

// Returns the bits that are new.
ALWAYS_INLINE uint64_t mark_seen(NoveltyTable *novelty_table, uint64_t index, uint64_t bits) {
    uint64_t *word = &novelty_table->words[index & (((uint64_t)1 << novelty_table->size_bits) - 1)];
    const uint64_t before = *word;
    *word = before | bits;
    novelty_table->words_used += !before && bits;
    return bits & ~before;
}

// Judges the move that the stepper has just made, and marks its facts as seen in `group`.
// Each fact that the move has made true owns a row of words: one for itself, and then a copy of
// the state's layout, for the facts that it has been seen with.
static Novelty novelty_of(NoveltyTable *novelty_table, const Stepper *stepper, uint32_t group) {
    const uint32_t state_words = (stepper->facts.count + 63) / 64;
    uint64_t new_fact = 0;
    uint64_t new_pair = 0;
    uint32_t budget = MAX_WORDS_PER_MOVE;
    const Word *planes = engine_position(stepper->game.engine)->planes;
    make_room(novelty_table);
    for (uint32_t i = 0; i < stepper->toggled.count; i++) {
        const Fact *fact = &stepper->facts.items[stepper->toggled.items[i]];
        if (!bit_at(planes + fact->slot * stepper->slot_words, fact->cell_index)) {
            continue;
        }
        const uint64_t row = ((fact->hash + group) * 0x9E3779B97F4A7C15U) >> 32;
        new_fact |= mark_seen(novelty_table, row, (uint64_t)1 << (fact->hash % 64));
        for (uint32_t word = 0; word < state_words && budget; word++, budget--) {
            const uint32_t *chunks = &stepper->chunks[2 * word];
            new_pair |=
                mark_seen(novelty_table, row + 1 + word, chunks[0] | (uint64_t)chunks[1] << 32);
        }
    }
    return new_fact ? NOVEL_FACT : new_pair ? NOVEL_PAIR : NOVEL_NOTHING;
}

// ---- The search ----

typedef enum {
    ORDER_CLOSEST,        // by the estimate, and a little by the moves made
    ORDER_MOST_NOVEL,     // by novelty, then by the estimate
    ORDER_FEWEST_ACTIONS, // by the estimate and the actions taken, so that walking about is free
    ORDER_COUNT,
} Ordering;

typedef struct {
    uint32_t turns[ORDER_COUNT]; // nodes that each order expands in a row
    uint32_t cost_of_unmet;      // as a distance
    bool groups_by_distance;     // what is new is judged among fewer states
} OrderingMix;

static const OrderingMix MIXES[] = {
    {{24, 32, 8}, 4, false},
    {{4, 16, 44}, 1, true},
    {{8, 56, 0}, 16, false},
    {{48, 8, 8}, 0, true},
};

enum {
    // One step of an object outweighs this many of the player on the way to it.
    PLAYER_STEPS_PER_OBJECT_STEP = 4,
    MAX_COST = (1 << 24) - 1,
    // The distance maps and the novelty table each get this fraction of the memory at most.
    TABLE_SHARE = 16,
    MAX_TABLE_BYTES = 32 << 20,
};

typedef struct {
    uint16_t moves;
    uint16_t actions; // moves that changed more than the player
} PathCounts;

typedef struct {
    Search *search;
    const OrderingMix *mix;
    Goals goals;
    NoveltyTable novelty_table;
    Frontier frontiers[ORDER_COUNT];
    bool *is_player; // by slot
    uint32_t turn;
} GuidedSearch;

static PathCounts *path_counts_of(const Search *search, NodeId node) {
    return (PathCounts *)store_node(&search->store, node)->words;
}

static uint16_t count_up(uint16_t count, bool wanted) {
    return (uint16_t)(count + (wanted && count < UINT16_MAX));
}

static bool is_action(const GuidedSearch *guided) {
    const Stepper *stepper = &guided->search->stepper;
    for (uint32_t i = 0; i < stepper->changes.count; i++) {
        if (!guided->is_player[stepper->changes.items[i].slot]) {
            return true;
        }
    }
    return false;
}

// The game is in the node's state.
static void push_to_frontiers(GuidedSearch *guided, NodeId node, PathCounts counts) {
    const Estimate estimate = estimate_board(&guided->goals);
    const uint32_t work = estimate.distance + estimate.unmet * guided->mix->cost_of_unmet;
    const uint32_t steps = work * PLAYER_STEPS_PER_OBJECT_STEP + estimate.player_distance;
    const uint32_t cost = min_u32(steps, MAX_COST);
    const Novelty novelty = novelty_of(&guided->novelty_table, &guided->search->stepper,
                                       guided->mix->groups_by_distance ? work : estimate.unmet);
    *path_counts_of(guided->search, node) = counts;
    frontier_push(&guided->frontiers[ORDER_CLOSEST], 2 * cost + counts.moves, node);
    frontier_push(&guided->frontiers[ORDER_MOST_NOVEL], novelty * (MAX_COST + 1U) + cost, node);
    frontier_push(&guided->frontiers[ORDER_FEWEST_ACTIONS], work + counts.actions, node);
}

static void keep_successor(GuidedSearch *guided, uint32_t move, PathCounts before) {
    Search *search = guided->search;
    Stepper *stepper = &search->stepper;
    bool is_new = false;
    store_prefetch(&search->store, stepper_hash(stepper));
    const NodeId node = search_store_state(search, stepper_state(stepper), move,
                                           stepper_path_cost(stepper), &is_new);
    const uint16_t moves = count_up(before.moves, true);
    if (is_new) {
        push_to_frontiers(guided, node,
                          (PathCounts){moves, count_up(before.actions, is_action(guided))});
    } else if (moves < path_counts_of(search, node)->moves && !stepper->uses_chance &&
               !stepper_move_limit(stepper)) {
        // This is a short cut for any solution that passes through the node.
        path_counts_of(search, node)->moves = moves;
        search_set_parent(search, node, move);
    }
}

static void expand(GuidedSearch *guided, NodeId node) {
    Search *search = guided->search;
    search->other_bytes =
        novelty_table_bytes(&guided->novelty_table) + guided->goals.layout.map_bytes;
    for (Ordering order = 0; order < ORDER_COUNT; order++) {
        search->other_bytes += guided->frontiers[order].peak_count * sizeof(uint64_t);
    }
    if (!search_load_node(search, node)) {
        return;
    }
    store_node(&search->store, node)->is_expanded = 1;
    const PathCounts before = *path_counts_of(search, node);
    for (uint32_t i = 0; i < search->move_count; i++) {
        if (search_try_move(search, i)) {
            keep_successor(guided, i, before);
        }
        stepper_undo_move(&search->stepper);
    }
}

// Gives the next order its turn.
static void advance(void *state) {
    GuidedSearch *guided = state;
    const Ordering order = (Ordering)(guided->turn++ % ORDER_COUNT);
    Search *search = guided->search;
    for (uint32_t left = guided->mix->turns[order]; left && search->status == SEARCH_RUNNING;) {
        const NodeId node = frontier_pop(&guided->frontiers[order]);
        if (!node) {
            search->status = SEARCH_EXHAUSTED;
        } else if (!store_node(&search->store, node)->is_expanded) {
            expand(guided, node);
            left--;
        }
    }
}

static void prepare(GuidedSearch *guided, SearchPlan plan) {
    const size_t share = plan.memory_limit / TABLE_SHARE;
    const size_t table_bytes = share < MAX_TABLE_BYTES ? share : MAX_TABLE_BYTES;
    uint64_t *words = ARENA_NEW(plan.arena, uint64_t, 1U << FIRST_SIZE_BITS);
    guided->novelty_table = (NoveltyTable){plan.arena, words, FIRST_SIZE_BITS, 0, table_bytes};
    goals_find(&guided->goals, plan.game, &guided->search->stepper.game, table_bytes, plan.arena);
    guided->is_player = ARENA_NEW(plan.arena, bool, plan.game->object_count);
    for (uint32_t i = 0; i < plan.game->player.set.count; i++) {
        const uint32_t slot = slot_of_object(plan.pack, plan.game->player.set.objects[i]);
        if (slot != PACK_NONE) {
            guided->is_player[slot] = true;
        }
    }
}

static void *open_search(Search *search, SearchPlan plan) {
    GuidedSearch *guided = ARENA_NEW(plan.arena, GuidedSearch, 1);
    guided->search = search;
    guided->mix = &MIXES[plan.variant % (sizeof MIXES / sizeof *MIXES)];
    search_open(search, plan, sizeof(PathCounts) / sizeof(uint32_t));
    for (Ordering order = 0; order < ORDER_COUNT && search->status == SEARCH_RUNNING; order++) {
        // A node takes more room in the store than in a frontier, so the store fills first.
        guided->frontiers[order].heap = os_reserve_pages(search->store.reserved);
        if (!guided->frontiers[order].heap) {
            search->status = SEARCH_OUT_OF_MEMORY;
        }
    }
    if (search->status == SEARCH_RUNNING) {
        prepare(guided, plan);
        push_to_frontiers(guided, FIRST_NODE, (PathCounts){0});
    }
    return guided;
}

static void close_search(void *state) {
    GuidedSearch *guided = state;
    for (Ordering order = 0; order < ORDER_COUNT; order++) {
        os_release_pages(guided->frontiers[order].heap, guided->search->store.reserved);
    }
    search_close(guided->search);
}

const Strategy GUIDED = {open_search, advance, close_search};
