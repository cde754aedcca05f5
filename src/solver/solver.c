#include "src/solver/solver.h"

#include "src/pack/write.h"
#include "src/solver/model/slice.h"
#include "src/solver/referee.h"
#include "src/solver/search/strategies.h"

// A trimmed slice that is not faithful may hide every solution, so it leaves some time.
static const double SHARE_OF_UNFAITHFUL_TRIM = 0.85;

// The searches to try, from the smallest model of the level to the most exact.
typedef enum {
    ATTEMPT_TRIMMED,
    ATTEMPT_WHOLE,
    ATTEMPT_COUNTING_DRAWS,
    ATTEMPT_COUNT,
} Attempt;

struct Solver {
    Arena arena; // which holds this too
    const Question *question;
    Assignment assignment;
    Arena *results;
    Answer answer;
    Slice whole;
    Slice trimmed;
    bool is_one_board;
    const Strategy *strategy;

    Attempt attempt;
    void *strategy_state; // null between attempts
    Search search;
    Buffer pack;
    Arena search_arena;
};

// Returns whether the moves win the real game.
static bool accept_solution(Solver *solver, const Search *search, bool is_faithful) {
    const Question *question = solver->question;
    const char *moves = search_solution(search, search->plan.arena);
    const Ruling ruling =
        referee_play(question->pack, solver->assignment.level, question->seed, moves);
    if (ruling.won) {
        Answer *answer = &solver->answer;
        answer->verdict = VERDICT_SOLVED;
        answer->moves = arena_string(solver->results, moves, ruling.moves);
        answer->is_shortest = ruling.moves == 0 || (solver->strategy == &BREADTH_FIRST &&
                                                    is_faithful && !search->has_gaps);
    }
    return ruling.won;
}

// Returns whether that is the last word, or else a more exact search might say more.
static bool judge(Solver *solver, const Search *search, const Slice *slice) {
    const bool is_faithful = slice->is_faithful;
    Answer *answer = &solver->answer;
    const size_t bytes = store_bytes(&search->store) + search->other_bytes;
    answer->bytes = bytes > answer->bytes ? bytes : answer->bytes;
    answer->depends_on_seed = search->stepper.has_drawn;
    answer->doubt = answer->depends_on_seed && is_faithful ? DOUBT_CHANCE : DOUBT_UNPROVED;
    if (search->ending == ENDING_WON) {
        return accept_solution(solver, search, is_faithful);
    }
    if (search->ending == ENDING_OUT_OF_MEMORY) {
        answer->doubt = DOUBT_MEMORY;
        return is_faithful || !slice->is_trimmed;
    }
    if (search->ending == ENDING_EXHAUSTED && is_faithful && !search->has_gaps &&
        !answer->depends_on_seed) {
        answer->verdict = slice->restart_may_help ? VERDICT_UNKNOWN : VERDICT_UNSOLVABLE;
        return true;
    }
    const SearchControl *control = solver->assignment.control;
    if (watch_says_stop(control)) {
        answer->doubt = atomic_load(control->interrupted) ? DOUBT_INTERRUPTED : DOUBT_TIME;
        return true;
    }
    return false;
}

static double deadline_for(const Slice *slice, const SearchControl *control) {
    const double now = watch_clock();
    const double share = slice->is_trimmed && !slice->is_faithful ? SHARE_OF_UNFAITHFUL_TRIM : 1;
    return now + (control->deadline - now) * share;
}

static const Slice *slice_of_attempt(const Solver *solver) {
    return solver->attempt == ATTEMPT_TRIMMED ? &solver->trimmed : &solver->whole;
}

static bool is_worth_attempting(const Solver *solver) {
    const bool wants_shortest = solver->question->wants_shortest;
    if (solver->attempt == ATTEMPT_TRIMMED) {
        return solver->trimmed.is_trimmed && (solver->trimmed.is_faithful || !wants_shortest);
    }
    return solver->attempt == ATTEMPT_WHOLE ||
           (solver->answer.depends_on_seed && solver->strategy == &GUIDED);
}

static bool open_attempt(Solver *solver) {
    const Slice *slice = slice_of_attempt(solver);
    const Assignment *assignment = &solver->assignment;
    Diagnostics diagnostics = {.arena = &solver->search_arena};
    if (!pack_write(&slice->game, (PackOptions){.rules_only = true}, &diagnostics, &solver->pack)) {
        return false;
    }
    const bool counts_draws = solver->attempt == ATTEMPT_COUNTING_DRAWS ||
                              (solver->question->wants_shortest && solver->is_one_board);
    const SearchPlan plan = {&slice->game,
                             buffer_at(&solver->pack, 0),
                             solver->question->seed,
                             assignment->control,
                             deadline_for(slice, assignment->control),
                             assignment->memory_limit,
                             counts_draws,
                             assignment->variant,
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
Solver *solver_open(const Question *question, Assignment assignment, Arena *results) {
    Arena arena = {0};
    Solver *solver = ARENA_NEW(&arena, Solver, 1);
    *solver = (Solver){arena, question, assignment, results, .answer.doubt = DOUBT_UNPROVED};
    solver->is_one_board = game_level_is_one_board(question->pack, assignment.level);
    solver->whole = slice_whole(question->game, assignment.level, &solver->arena);
    if (solver->is_one_board) {
        solver->trimmed = slice_trimmed(&solver->whole, &solver->arena);
    } else {
        solver->whole.is_faithful = pack_rules(question->pack)->rules.count == 0;
    }
    solver->strategy = solver->is_one_board && !question->wants_shortest ? &GUIDED : &BREADTH_FIRST;
    return solver;
}

bool solver_advance(Solver *solver) {
    bool is_final = false;
    if (solver->strategy_state && solver->search.ending == ENDING_NONE) {
        solver->strategy->advance(solver->strategy_state);
        return true;
    }
    if (solver->strategy_state) {
        is_final = judge(solver, &solver->search, slice_of_attempt(solver));
    } else if (is_worth_attempting(solver) && open_attempt(solver)) {
        return true;
    }
    close_attempt(solver);
    return !is_final && ++solver->attempt < ATTEMPT_COUNT;
}

Answer solver_close(Solver *solver) {
    const Answer answer = solver->answer;
    close_attempt(solver);
    Arena arena = solver->arena;
    arena_free(&arena);
    return answer;
}

Answer solver_answer(const Question *question, Assignment assignment, Arena *arena) {
    Solver *solver = solver_open(question, assignment, arena);
    while (solver_advance(solver)) {
    }
    return solver_close(solver);
}
