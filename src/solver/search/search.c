#include "src/solver/search/search.h"

enum {
    MAX_NODES_BETWEEN_REPORTS = 1024,
};

static const double SECONDS_BETWEEN_REPORTS = 0.0002;

static bool must_stop(void *context) {
    return search_should_stop(context);
}

static PathCost path_cost_of(const Search *search, NodeId id) {
    const uint32_t *note = store_node(&search->store, id)->words + search->path_cost_offset;
    const uint32_t draws = search->stepper.uses_chance ? *note++ : 0;
    return (PathCost){draws, stepper_move_limit(&search->stepper) ? *note : 0};
}

static void store_path_cost(const Search *search, NodeId id, PathCost path_cost) {
    uint32_t *note = store_node(&search->store, id)->words + search->path_cost_offset;
    if (search->stepper.uses_chance) {
        *note++ = path_cost.draws;
    }
    if (stepper_move_limit(&search->stepper)) {
        *note = path_cost.moves_spent;
    }
}

void search_open(Search *search, SearchPlan plan, uint32_t extra_words) {
    *search = (Search){.plan = plan, .report_interval = 1};
    const EngineHooks hooks = {.context = plan.control, .should_give_up = must_stop};
    const StepResult start =
        stepper_start(&search->stepper, plan.pack, plan.seed, hooks, plan.arena);
    search->move_count = game_list_moves(&search->stepper.game, search->moves);
    search->stepper.counts_draws = plan.counts_draws && search->stepper.uses_chance;
    search->path_cost_offset = extra_words;
    extra_words += search->stepper.uses_chance;
    extra_words += stepper_move_limit(&search->stepper) > 0;
    if (!store_open(&search->store, plan.memory_limit, extra_words) ||
        !store_make_room(&search->store, 0, plan.memory_limit)) {
        search->status = SEARCH_OUT_OF_MEMORY;
    } else if (start == STEP_WON) {
        search->status = SEARCH_WON;
    } else if (start == STEP_DEAD_END || start == STEP_UNKNOWN) {
        search->status = must_stop(plan.control) ? SEARCH_STOPPED : SEARCH_EXHAUSTED;
        search->has_unknown_moves = true;
    } else {
        bool is_new = false;
        search_store_state(search, stepper_state(&search->stepper), 0, (PathCost){0}, &is_new);
    }
}

// Looks at the clock about as often, whether states are quick or slow.
static void report(Search *search) {
    SearchControl *control = search->plan.control;
    atomic_fetch_add(&control->generated, search->generated - search->reported_generated);
    atomic_fetch_add(&control->stored, search->store.count - search->reported_stored);
    search->reported_generated = search->generated;
    search->reported_stored = search->store.count;
    const double now = os_wall_seconds();
    if (now - search->reported_at > SECONDS_BETWEEN_REPORTS) {
        search->report_interval = (search->report_interval + 1) / 2;
    } else if (search->report_interval < MAX_NODES_BETWEEN_REPORTS) {
        search->report_interval *= 2;
    }
    search->reported_at = now;
    search->until_report = search->report_interval;
}

void search_close(Search *search) {
    report(search);
    store_close(&search->store);
}

bool search_load_node(Search *search, NodeId node) {
    if (search->status == SEARCH_RUNNING && search->until_report-- == 0) {
        report(search);
        const bool stops = search_should_stop(search->plan.control) ||
                           search->reported_at >= search->plan.deadline;
        search->status = stops ? SEARCH_STOPPED : SEARCH_RUNNING;
    }
    if (search->status != SEARCH_RUNNING) {
        return false;
    }
    const size_t limit = search->plan.memory_limit;
    const size_t others = search->other_bytes + stepper_bytes(&search->stepper);
    if (others > limit ||
        !store_make_room(&search->store, stepper_max_state_words(&search->stepper),
                         limit - others)) {
        search->status = SEARCH_OUT_OF_MEMORY;
        return false;
    }
    const Node *held = store_node(&search->store, node);
    stepper_load(&search->stepper, store_state(&search->store, held), path_cost_of(search, node));
    search->expanding = node;
    return true;
}

// With no moves left only time can help. A rule's restart gives moves back, even on the same board.
static bool is_worth_keeping_under_limit(const Search *search, StepResult step, bool is_new_state) {
    const Stepper *stepper = &search->stepper;
    if (game_is_out_of_moves(&stepper->game) && !game_allows(&stepper->game, MOVE_TICK)) {
        return false;
    }
    return is_new_state || (step == STEP_SAME &&
                            stepper_path_cost(stepper).moves_spent < stepper->before.moves_spent);
}

bool search_try_move(Search *search, uint32_t move) {
    const StepResult step = stepper_move(&search->stepper, search->moves[move]);
    search->generated++;
    if (step == STEP_WON && search->status == SEARCH_RUNNING) {
        search->status = SEARCH_WON;
        search->winning_move = move;
    } else if (step == STEP_UNKNOWN) {
        search->has_unknown_moves = true;
        search->until_report = 0;
    }
    const bool is_new_state =
        step == STEP_MOVED || (step == STEP_SAME && search->stepper.counts_draws);
    return stepper_move_limit(&search->stepper)
               ? is_worth_keeping_under_limit(search, step, is_new_state)
               : is_new_state;
}

NodeId search_store_state(Search *search, PackedState state, uint32_t move, PathCost path_cost,
                          bool *is_new) {
    NodeId id = store_add(&search->store, state, is_new);
    if (stepper_move_limit(&search->stepper) && !*is_new &&
        path_cost.moves_spent < path_cost_of(search, id).moves_spent) {
        store_node(&search->store, id)->is_expanded = 1; // a guided search can now pass it over
        id = store_add_duplicate(&search->store, state);
        *is_new = true;
    }
    if (*is_new) {
        search_set_parent(search, id, move);
        store_path_cost(search, id, path_cost);
    }
    return id;
}

const char *search_solution(const Search *search, Arena *arena) {
    uint32_t length = 0;
    for (NodeId id = search->expanding; id; id = store_node(&search->store, id)->parent) {
        length++;
    }
    uint8_t *path = arena_alloc(arena, length);
    uint32_t move = search->winning_move;
    for (NodeId id = search->expanding, at = length; id;
         id = store_node(&search->store, id)->parent) {
        path[--at] = (uint8_t)move;
        move = store_node(&search->store, id)->move;
    }
    char *text = arena_alloc(arena, (size_t)length * MOVE_TEXT_SIZE + 1);
    for (uint32_t i = 0, end = 0; i < length; i++) {
        end += move_print(search->moves[path[i]], text + end);
    }
    return text;
}
