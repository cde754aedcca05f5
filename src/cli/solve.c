// tesela solve: finds moves that win each level, or proves that there are none.
#include "src/cli/solutions_file.h"
#include "src/cli/solve_report.h"

enum {
    DEFAULT_SECONDS = 10,
    MOST_DEFAULT_MEGABYTES = 4096,
    MOST_THREADS = 256,
};

typedef struct {
    Arena *arena;
    SolveReport report;
    Solutions found;
} Listener;

static void take_result(void *context, const LevelResult *result) {
    Listener *listener = context;
    solve_report_level(&listener->report, result);
    const SolveResult *answer = &result->answer;
    if (answer->moves) {
        const char *seed = answer->depends_on_seed ? listener->report.query->seed : NULL;
        LIST_PUSH(listener->arena, &listener->found,
                  solution_line(result->level + 1, answer->moves, seed, listener->arena));
    }
}

static void take_progress(void *context, SolveProgress progress) {
    solve_report_progress(&((Listener *)context)->report, progress);
}

static size_t default_memory(void) {
    const size_t quarter = os_memory_bytes() / 4;
    const size_t most = (size_t)MOST_DEFAULT_MEGABYTES << 20;
    return quarter < most ? quarter : most;
}

static SolveRequest orders_of(const Project *project, const Options *options) {
    const uint32_t threads = options->jobs ? options->jobs : os_core_count();
    return (SolveRequest){
        .query = {project->game, project->pack, options->seed, options->optimal},
        .first_level = options->level ? options->level - 1 : 0,
        .level_count = options->level ? 1 : project->game->level_count,
        .threads = threads < MOST_THREADS ? threads : MOST_THREADS,
        .seconds_per_level = options->time_limit > 0 ? options->time_limit : DEFAULT_SECONDS,
        .memory_limit = options->memory ? options->memory : default_memory(),
        .interrupted = os_catch_interrupts(),
        .on_result = take_result,
        .on_progress = take_progress,
    };
}

static Status solve(Project *project, const Options *options) {
    SolveRequest orders = orders_of(project, options);
    Listener listener = {&project->arena, solve_report_begin(&orders.query, options->json), {0}};
    orders.context = &listener;
    if (!solve_in_parallel(&orders)) {
        return fail(STATUS_FAULT, "cannot start a thread");
    }
    solve_report_end(&listener.report);
    const Status saved =
        options->save ? solutions_file_update(&listener.found, options, project) : STATUS_DONE;
    return listener.report.counts[SOLVE_SOLVED] == orders.level_count ? saved : STATUS_FAULT;
}

static Status run(const Options *options) {
    Project project;
    SolutionsFile file;
    uint32_t level = 0;
    Status status = project_open(&project, options, (PackOptions){.rules_only = true});
    if (status == STATUS_DONE) {
        status = project_choose_level(&project, options, &level);
    }
    if (status == STATUS_DONE && options->save) {
        status =
            solutions_file_read(&file, options, &project.arena); // a fault shows before the search
    }
    if (status == STATUS_DONE) {
        status = solve(&project, options);
    }
    project_close(&project);
    return status;
}

const Verb solve_verb = {
    "solve",
    "Find moves that win each level, or prove that there are none",
    "Usage: tesela solve GAME [--level N] [--optimal] [--save] [options]\n\n"
    "Searches each level for a solution, and replays it before printing it. A level is called\n"
    "unsolvable only when every reachable state has been tried. Ctrl-C prints what is known.\n"
    "Exits with 1 unless every level was solved.\n\n"
    "  --level N             only this level, counting from 1 and leaving out messages\n"
    "  --optimal             find a shortest solution, which takes longer\n"
    "  --save                store the solutions beside the game, for 'tesela verify'\n"
    "  --time-limit SECONDS  for each level (default 10)\n"
    "  --memory SIZE         such as 500M or 2G (default a quarter of this machine's, up to 4G)\n"
    "  --jobs N              threads (default one for each core)\n"
    "  --seed TEXT           seeds the random generator, as in 'replay' (default 0)\n"
    "  --json                print JSON, one line a level\n",
    OPTION_LEVEL | OPTION_OPTIMAL | OPTION_SAVE | OPTION_TIME_LIMIT | OPTION_MEMORY | OPTION_JOBS |
        OPTION_SEED | OPTION_JSON,
    run,
};
