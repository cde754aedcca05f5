// Best-first search by three orders at once. Every state is in all three frontiers, and they take
// turns, so each carries on from the progress of the others, and none can starve the search.
#include "src/solver/guide/estimate.h"
#include "src/solver/guide/novelty.h"
#include "src/solver/search/frontier.h"
#include "src/solver/search/strategies.h"

typedef enum {
    ORDER_CLOSEST,      // by the estimate, and a little by the moves made
    ORDER_NEWEST,       // by novelty, then by the estimate
    ORDER_FEWEST_DEEDS, // by the estimate and the deeds done, for which walking about is free
    ORDER_COUNT,
} Order;

typedef struct {
    uint32_t turns[ORDER_COUNT]; // nodes that each order expands in a row
    uint32_t cost_of_unmet;      // as a distance
    bool groups_by_distance;     // what is new is judged among fewer states
} Mix;

static const Mix MIXES[] = {
    {{24, 32, 8}, 4, false},
    {{4, 16, 44}, 1, true},
    {{8, 56, 0}, 16, false},
    {{48, 8, 8}, 0, true},
};

enum {
    // One step of an object outweighs this many of the player on the way to it.
    STEPS_A_DISTANCE = 4,
    MOST_COST = (1 << 24) - 1,
    // Distances and sightings each get this fraction of the memory at most.
    TABLE_SHARE = 16,
    MOST_TABLE_BYTES = 32 << 20,
};

typedef struct {
    uint16_t moves;
    uint16_t deeds; // moves that changed more than the player
} Notes;

typedef struct {
    Search *search;
    const Mix *mix;
    Goals goals;
    Sightings sightings;
    Frontier frontiers[ORDER_COUNT];
    bool *is_player; // by slot
    uint32_t turn;
} Guided;

static Notes *notes_of(const Search *search, NodeId node) {
    return (Notes *)store_node(&search->store, node)->words;
}

static uint16_t one_more(uint16_t count, bool wanted) {
    return (uint16_t)(count + (wanted && count < UINT16_MAX));
}

static bool is_deed(const Guided *guided) {
    const Stepper *stepper = &guided->search->stepper;
    for (uint32_t i = 0; i < stepper->flips.count; i++) {
        if (!guided->is_player[stepper->flips.items[i].slot]) {
            return true;
        }
    }
    return false;
}

// The board is in the node's state.
static void enlist(Guided *guided, NodeId node, Notes notes) {
    const Estimate estimate = estimate_board(&guided->goals);
    const uint32_t work = estimate.distance + estimate.unmet * guided->mix->cost_of_unmet;
    const uint32_t steps = work * STEPS_A_DISTANCE + estimate.approach;
    const uint32_t cost = steps < MOST_COST ? steps : MOST_COST;
    const Novelty novelty = novelty_of(&guided->sightings, &guided->search->stepper,
                                       guided->mix->groups_by_distance ? work : estimate.unmet);
    *notes_of(guided->search, node) = notes;
    frontier_push(&guided->frontiers[ORDER_CLOSEST], 2 * cost + notes.moves, node);
    frontier_push(&guided->frontiers[ORDER_NEWEST], novelty * (MOST_COST + 1U) + cost, node);
    frontier_push(&guided->frontiers[ORDER_FEWEST_DEEDS], work + notes.deeds, node);
}

static void keep_successor(Guided *guided, uint32_t move, Notes before) {
    Search *search = guided->search;
    Stepper *stepper = &search->stepper;
    bool is_new = false;
    store_prefetch(&search->store, stepper_hash(stepper));
    const NodeId node =
        search_keep(search, stepper_state(stepper), move, stepper_course(stepper), &is_new);
    const uint16_t moves = one_more(before.moves, true);
    if (is_new) {
        enlist(guided, node, (Notes){moves, one_more(before.deeds, is_deed(guided))});
    } else if (moves < notes_of(search, node)->moves && !stepper_uses_chance(stepper) &&
               !stepper_move_limit(stepper)) {
        notes_of(search, node)->moves = moves; // a short cut, for any solution that passes here
        search_adopt(search, node, move);
    }
}

static void expand(Guided *guided, NodeId node) {
    Search *search = guided->search;
    search->other_bytes = sightings_bytes(&guided->sightings) + guided->goals.terrain.field_bytes;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        search->other_bytes += frontier_bytes(&guided->frontiers[order]);
    }
    if (!search_expand(search, node)) {
        return;
    }
    store_node(&search->store, node)->is_expanded = 1;
    const Notes before = *notes_of(search, node);
    for (uint32_t i = 0; i < search->move_count; i++) {
        if (search_try(search, i)) {
            keep_successor(guided, i, before);
        }
        stepper_back(&search->stepper);
    }
}

// Gives the next order its turn.
static void advance(void *state) {
    Guided *guided = state;
    const Order order = (Order)(guided->turn++ % ORDER_COUNT);
    Search *search = guided->search;
    for (uint32_t left = guided->mix->turns[order]; left && search->ending == ENDING_NONE;) {
        const NodeId node = frontier_pop(&guided->frontiers[order]);
        if (!node) {
            search->ending = ENDING_EXHAUSTED;
        } else if (!store_node(&search->store, node)->is_expanded) {
            expand(guided, node);
            left--;
        }
    }
}

static void prepare(Guided *guided, SearchPlan plan) {
    const size_t share = plan.memory_limit / TABLE_SHARE;
    const size_t table_bytes = share < MOST_TABLE_BYTES ? share : MOST_TABLE_BYTES;
    guided->sightings = sightings_new(table_bytes, plan.arena);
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
    Guided *guided = ARENA_NEW(plan.arena, Guided, 1);
    guided->search = search;
    guided->mix = &MIXES[plan.variant % (sizeof MIXES / sizeof *MIXES)];
    search_open(search, plan, sizeof(Notes) / sizeof(uint32_t));
    for (Order order = 0; order < ORDER_COUNT && search->ending == ENDING_NONE; order++) {
        // A node takes more room in the store than in a frontier, so the store fills first.
        if (!frontier_open(&guided->frontiers[order], search->store.reserved)) {
            search->ending = ENDING_OUT_OF_MEMORY;
        }
    }
    if (search->ending == ENDING_NONE) {
        prepare(guided, plan);
        enlist(guided, FIRST_NODE, (Notes){0});
    }
    return guided;
}

static void close_search(void *state) {
    Guided *guided = state;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        frontier_close(&guided->frontiers[order]);
    }
    search_close(guided->search);
}

const Strategy GUIDED = {open_search, advance, close_search};
