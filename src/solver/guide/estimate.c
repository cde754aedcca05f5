#include "src/solver/guide/estimate.h"

enum {
    // Cells beyond these are counted, but not measured.
    MOST_CELLS_MEASURED = 32,
    // As distances: a wanting cell that nothing can supply yet, and a board with no player.
    COST_OF_MISSING = 8,
    COST_OF_NO_PLAYER = 50,
    FAR = UINT16_MAX,
};

typedef struct {
    uint32_t count;
    uint32_t listed;
    uint32_t positions[MOST_CELLS_MEASURED];
} Cells;

HOT Word cells_of(const Terrain *terrain, ObjectFilter filter, uint32_t word) {
    const Word invert = filter.needs_all ? ALL_BITS : 0;
    Word any = 0;
    for (uint32_t i = 0; i < filter.set.count; i++) {
        any |= terrain->planes[filter.set.objects[i]][word] ^ invert;
    }
    return any ^ invert;
}

HOT void add_cells(Cells *cells, uint32_t word, Word bits) {
    for (; bits && cells->listed < MOST_CELLS_MEASURED; bits &= bits - 1) {
        cells->positions[cells->listed++] = word * WORD_BITS + lowest_bit(bits);
        cells->count++;
    }
    cells->count += bits ? bit_count(bits) : 0;
}

// Returns whether some cell has both what wants and what supplies.
static bool survey(const Terrain *terrain, const Goal *goal, Cells *wanting, Cells *suppliers) {
    Word any_met = 0;
    wanting->count = wanting->listed = suppliers->count = suppliers->listed = 0;
    for (uint32_t word = 0; word < terrain->word_count; word++) {
        Word wants = cells_of(terrain, goal->wanting, word);
        const Word supplies = cells_of(terrain, goal->suppliers, word);
        const Word met = goal->kind == GOAL_CLEAR ? 0 : wants & supplies;
        if (goal->place.set.count) {
            wants &= cells_of(terrain, goal->place, word);
        }
        add_cells(wanting, word, wants & ~met);
        add_cells(suppliers, word, supplies & ~met);
        any_met |= goal->proof.set.count ? cells_of(terrain, goal->proof, word) : met;
    }
    return any_met;
}

// The supplier nearest to a wanting cell, by its place in the list.
HOT uint32_t nearest(Goal *goal, uint32_t position, const Cells *suppliers, uint32_t *distance) {
    uint32_t best = 0;
    *distance = FAR;
    for (uint32_t i = 0; i < suppliers->listed; i++) {
        const uint32_t other = suppliers->positions[i];
        const uint32_t each = goal->wanting_travel
                                  ? routes_distance(&goal->routes, position, other)
                                  : routes_distance(&goal->routes, other, position);
        best = each < *distance ? i : best;
        *distance = each < *distance ? each : *distance;
    }
    return best;
}

// Pairs them off greedily, which reorders the suppliers.
static uint32_t total_distance(Goal *goal, const Cells *wanting, Cells *suppliers) {
    const bool each_has_own = goal->kind == GOAL_COVER;
    const uint32_t listed = suppliers->listed;
    uint32_t total = 0;
    uint32_t least = FAR;
    uint32_t measured = 0;
    for (; measured < wanting->listed && suppliers->listed && goal->routes.can_move; measured++) {
        uint32_t distance = 0;
        const uint32_t chosen = nearest(goal, wanting->positions[measured], suppliers, &distance);
        total += distance;
        least = distance < least ? distance : least;
        if (each_has_own) {
            const uint32_t position = suppliers->positions[chosen];
            suppliers->positions[chosen] = suppliers->positions[--suppliers->listed];
            suppliers->positions[suppliers->listed] = position;
        }
    }
    suppliers->listed = listed;
    if (goal->kind == GOAL_MEET) {
        return measured ? least : COST_OF_MISSING;
    }
    return total + (wanting->count - measured) * COST_OF_MISSING;
}

static uint32_t find_player(const Goals *goals) {
    const Terrain *terrain = &goals->terrain;
    for (uint32_t word = 0; word < terrain->word_count; word++) {
        const Word bits = cells_of(terrain, goals->terrain.game->player, word);
        if (bits) {
            return word * WORD_BITS + lowest_bit(bits);
        }
    }
    return UINT32_MAX;
}

static uint32_t least_of(Routes *routes, uint32_t player, const Cells *cells, uint32_t least) {
    for (uint32_t i = 0; i < cells->listed; i++) {
        const uint32_t distance = routes_distance(routes, cells->positions[i], player);
        least = distance < least ? distance : least;
    }
    return least;
}

Estimate estimate_board(Goals *goals) {
    const uint32_t player = find_player(goals);
    Estimate estimate = {.approach = FAR};
    for (uint32_t i = 0; i < goals->list.count; i++) {
        Goal *goal = &goals->list.items[i];
        Cells wanting;
        Cells suppliers;
        const bool any_met = survey(&goals->terrain, goal, &wanting, &suppliers);
        if (goal->kind == GOAL_MEET ? any_met : !wanting.count) {
            continue;
        }
        estimate.unmet += goal->kind == GOAL_MEET ? 1 : wanting.count;
        estimate.distance += total_distance(goal, &wanting, &suppliers);
        if (player != UINT32_MAX && !goal->is_about_player) {
            const bool fetches = !goal->wanting_travel && goal->routes.can_move && suppliers.listed;
            estimate.approach = least_of(&goals->player_routes, player,
                                         fetches ? &suppliers : &wanting, estimate.approach);
        }
    }
    estimate.approach = estimate.approach == FAR ? 0 : estimate.approach;
    estimate.distance += player == UINT32_MAX ? COST_OF_NO_PLAYER : 0;
    return estimate;
}
