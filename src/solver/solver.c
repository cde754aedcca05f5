#include "src/solver/solver.h"

#include "src/pack/write.h"
#include "src/solver/model/level_model.h"
#include "src/solver/search/search.h"
#include "src/solver/solutions.h"

// A trimmed model that is not exact may hide every solution, so it leaves some time.
static const double INEXACT_MODEL_TIME_SHARE = 0.85;

// The searches to try, from the smallest model of the level to the most exact.
typedef enum {
    ATTEMPT_TRIMMED,
    ATTEMPT_WHOLE,
    ATTEMPT_COUNTING_DRAWS,
    ATTEMPT_COUNT,
} Attempt;

struct Solver {
    Arena arena; // which holds this too
    const SolveQuery *query;
    SolveTask task;
    Arena *results;
    SolveResult result;
    LevelModel whole;
    LevelModel trimmed;
    bool is_one_board;
    const Strategy *strategy;

    Attempt attempt;
    void *strategy_state; // null between attempts
    Search search;
    Buffer pack;
    Arena search_arena;
};

// Returns whether the moves win the real game.
static bool accept_solution(Solver *solver, const Search *search, bool is_exact) {
    const SolveQuery *query = solver->query;
    const char *moves = search_solution(search, search->plan.arena);
    const SolutionCheck check = solution_check(query->pack, solver->task.level, query->seed, moves);
    if (check.won) {
        SolveResult *result = &solver->result;
        result->status = SOLVE_SOLVED;
        result->moves = arena_string(solver->results, moves, check.moves);
        result->is_shortest = check.moves == 0 || (solver->strategy == &BREADTH_FIRST && is_exact &&
                                                   !search->has_unknown_moves);
    }
    return check.won;
}

// Records what a finished search has shown. Returns false if a more exact one might show more.
static bool conclude_attempt(Solver *solver, const Search *search, const LevelModel *model) {
    const bool is_exact = model->is_exact;
    SolveResult *result = &solver->result;
    const size_t bytes = store_bytes(&search->store) + search->other_bytes;
    result->bytes = bytes > result->bytes ? bytes : result->bytes;
    result->depends_on_seed = search->stepper.has_used_chance;
    result->reason = result->depends_on_seed && is_exact ? REASON_CHANCE : REASON_UNPROVED;
    if (search->status == SEARCH_WON) {
        return accept_solution(solver, search, is_exact);
    }
    if (search->status == SEARCH_OUT_OF_MEMORY) {
        result->reason = REASON_MEMORY;
        return is_exact || !model->is_trimmed;
    }
    if (search->status == SEARCH_EXHAUSTED && is_exact && !search->has_unknown_moves &&
        !result->depends_on_seed) {
        result->status = model->restart_may_help ? SOLVE_UNKNOWN : SOLVE_UNSOLVABLE;
        return true;
    }
    const SearchControl *control = solver->task.control;
    if (search_should_stop(control)) {
        result->reason = atomic_load(control->interrupted) ? REASON_INTERRUPTED : REASON_TIME;
        return true;
    }
    return false;
}

static double deadline_for(const LevelModel *model, const SearchControl *control) {
    const double now = os_wall_seconds();
    const double share = model->is_trimmed && !model->is_exact ? INEXACT_MODEL_TIME_SHARE : 1;
    return now + (control->deadline - now) * share;
}

static const LevelModel *model_of_attempt(const Solver *solver) {
    return solver->attempt == ATTEMPT_TRIMMED ? &solver->trimmed : &solver->whole;
}

static bool is_worth_attempting(const Solver *solver) {
    const bool wants_shortest = solver->query->wants_shortest;
    if (solver->attempt == ATTEMPT_TRIMMED) {
        return solver->trimmed.is_trimmed && (solver->trimmed.is_exact || !wants_shortest);
    }
    return solver->attempt == ATTEMPT_WHOLE ||
           (solver->result.depends_on_seed && solver->strategy == &GUIDED);
}

static bool open_attempt(Solver *solver) {
    const LevelModel *model = model_of_attempt(solver);
    const SolveTask *task = &solver->task;
    Diagnostics diagnostics = {.arena = &solver->search_arena};
    if (!pack_write(&model->game, (PackOptions){.rules_only = true}, &diagnostics, &solver->pack)) {
        return false;
    }
    const bool counts_draws = solver->attempt == ATTEMPT_COUNTING_DRAWS ||
                              (solver->query->wants_shortest && solver->is_one_board);
    const SearchPlan plan = {&model->game,
                             buffer_at(&solver->pack, 0),
                             solver->query->seed,
                             task->control,
                             deadline_for(model, task->control),
                             task->memory_limit,
                             counts_draws,
                             task->variant,
                             &solver->search_arena};
    solver->strategy_state = solver->strategy->open(&solver->search, plan);
    return true;
}

static void close_attempt(Solver *solver) {
    if (solver->strategy_state) {
        solver->strategy->close(solver->strategy_state);
    }
    buffer_free(&solver->pack);
    arena_free(&solver->search_arena);
    solver->strategy_state = NULL;
    solver->pack = (Buffer){0};
    solver->search_arena = (Arena){0};
}

// Trimming and estimates understand one board, so several are searched breadth first and whole.
// Their rules can depend on more than a state holds, such as a second player, and restarting a map
// may help. So with rules, nothing is claimed of them but a win that has been replayed.
Solver *solver_open(const SolveQuery *query, SolveTask task, Arena *results) {
    Arena arena = {0};
    Solver *solver = ARENA_NEW(&arena, Solver, 1);
    *solver = (Solver){arena, query, task, results, .result.reason = REASON_UNPROVED};
    solver->is_one_board = game_level_is_one_board(query->pack, task.level);
    solver->whole = level_model_whole(query->game, task.level, &solver->arena);
    if (solver->is_one_board) {
        solver->trimmed = level_model_trimmed(&solver->whole, &solver->arena);
    } else {
        solver->whole.is_exact = pack_rules(query->pack)->rules.count == 0;
    }
    solver->strategy = solver->is_one_board && !query->wants_shortest ? &GUIDED : &BREADTH_FIRST;
    return solver;
}

bool solver_advance(Solver *solver) {
    bool is_final = false;
    if (solver->strategy_state && solver->search.status == SEARCH_RUNNING) {
        solver->strategy->advance(solver->strategy_state);
        return true;
    }
    if (solver->strategy_state) {
        is_final = conclude_attempt(solver, &solver->search, model_of_attempt(solver));
    } else if (is_worth_attempting(solver) && open_attempt(solver)) {
        return true;
    }
    close_attempt(solver);
    return !is_final && ++solver->attempt < ATTEMPT_COUNT;
}

SolveResult solver_close(Solver *solver) {
    const SolveResult result = solver->result;
    close_attempt(solver);
    Arena arena = solver->arena;
    arena_free(&arena);
    return result;
}

SolveResult solve_level(const SolveQuery *query, SolveTask task, Arena *arena) {
    Solver *solver = solver_open(query, task, arena);
    while (solver_advance(solver)) {
    }
    return solver_close(solver);
}
