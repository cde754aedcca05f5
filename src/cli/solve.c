// `tesela solve`: finds moves that win each level, or proves that there are none. The solver's
// threads hand back results in the order of the levels. Each is printed as it comes, as a row of a
// table or a line of JSON, and the solutions are saved together at the end.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "src/cli/json_writer.h"
#include "src/cli/solutions_file.h"
#include "src/solver/parallel.h"

enum {
    DEFAULT_SECONDS = 10,
    MAX_DEFAULT_MEGABYTES = 4096,
    MAX_THREADS = 256,
};

typedef struct {
    Project *project;
    const Options *options;
    bool progress_is_showing;
    uint32_t counts[SOLVE_UNSOLVABLE + 1]; // of levels, by their status
    bool any_depends_on_seed;
    Solutions found;
} SolveReport;

static const char *const STATUSES[] = {
    [SOLVE_UNKNOWN] = "unknown",
    [SOLVE_SOLVED] = "solved",
    [SOLVE_UNSOLVABLE] = "unsolvable",
};

static const struct {
    const char *key;
    const char *text;
} REASONS[] = {
    [REASON_TIME] = {"time", "out of time; --time-limit allows more"},
    [REASON_MEMORY] = {"memory", "out of memory; --memory allows more"},
    [REASON_INTERRUPTED] = {"interrupted", "interrupted"},
    [REASON_CHANCE] = {"chance", "nothing wins with this seed; another might"},
    [REASON_UNPROVED] = {"unproved", "no win found, but the rules prevent a proof"},
};

static void print_json(const SolveReport *report, const LevelOutcome *outcome) {
    const SolveResult *result = &outcome->result;
    JsonWriter *json = json_writer_new();
    json_begin_object(json, NULL);
    json_put_integer(json, "level", outcome->level + 1);
    json_put_string(json, "status", STATUSES[result->status]);
    json_put_string(json, "moves", result->moves);
    json_put_bool(json, "optimal", result->is_shortest);
    json_put_integer(json, "states", (int64_t)outcome->generated);
    json_put_integer(json, "unique", (int64_t)outcome->stored);
    json_put_real(json, "seconds", outcome->seconds, JSON_SHORT_DIGITS);
    json_put_integer(json, "bytes", (int64_t)result->bytes);
    json_put_string(json, "reason",
                    result->status == SOLVE_UNKNOWN ? REASONS[result->reason].key : NULL);
    json_put_string(json, "seed", result->depends_on_seed ? report->options->seed : NULL);
    if (report->project->game->prelude.realtime_ms) {
        json_put_bool(json, "realtime", true);
    }
    json_end_object(json);
    json_writer_finish(json);
}

static void print_row(const LevelOutcome *outcome) {
    const SolveResult *result = &outcome->result;
    printf("%5u  %-10s ", outcome->level + 1,
           result->is_shortest ? "shortest" : STATUSES[result->status]);
    if (result->moves) {
        printf("%6zu", strlen(result->moves));
    } else {
        printf("%6s", "-");
    }
    printf(" %13" PRIu64 " %8.3f", outcome->generated, outcome->seconds);
    if (result->status == SOLVE_UNKNOWN) {
        printf("  (%s)", REASONS[result->reason].text);
    } else if (result->moves) {
        printf("  %s%s", result->moves, result->depends_on_seed ? " *" : "");
    }
    putchar('\n');
}

static void report_level(void *context, const LevelOutcome *outcome) {
    SolveReport *report = context;
    const SolveResult *result = &outcome->result;
    if (report->progress_is_showing) {
        fputs("\r\033[K", stderr);
        report->progress_is_showing = false;
    }
    report->counts[result->status]++;
    if (result->moves) {
        Arena *arena = &report->project->arena;
        const char *seed = result->depends_on_seed ? report->options->seed : NULL;
        LIST_PUSH(arena, &report->found,
                  solution_line(outcome->level + 1, result->moves, seed, arena));
        report->any_depends_on_seed |= result->depends_on_seed;
    }
    if (report->options->json) {
        print_json(report, outcome);
    } else {
        print_row(outcome);
    }
    fflush(stdout);
}

static void report_progress(void *context, SolveProgress progress) {
    SolveReport *report = context;
    if (os_stderr_is_terminal()) {
        fprintf(stderr,
                "\r\033[K%u of %u levels done; %.1f million states tried on the current ones",
                progress.levels_done, progress.level_count, (double)progress.generated / 1e6);
        report->progress_is_showing = true;
    }
}

static void print_totals(const SolveReport *report) {
    printf("\n%u solved, %u unsolvable, %u unknown.\n", report->counts[SOLVE_SOLVED],
           report->counts[SOLVE_UNSOLVABLE], report->counts[SOLVE_UNKNOWN]);
    if (report->any_depends_on_seed) {
        printf("* Chance has a part in this level. The moves win with seed '%s'; a player's luck "
               "will\n"
               "  differ, and the level may not always be winnable.\n",
               report->options->seed);
    }
    if (report->project->game->prelude.realtime_ms) {
        puts("This game runs in real time. 't' is one tick, and the search allows any number of "
             "moves\n"
             "between two ticks, so a solution may need faster hands than a player has.");
    }
}

static size_t default_memory(void) {
    const size_t quarter = os_memory_bytes() / 4;
    const size_t limit = (size_t)MAX_DEFAULT_MEGABYTES << 20;
    return quarter < limit ? quarter : limit;
}

static Status solve(Project *project, const Options *options, uint32_t first_level) {
    // An error in the file of solutions is reported now, and not after a long search.
    SolutionsFile file;
    if (options->save && solutions_file_read(&file, options, &project->arena) != STATUS_DONE) {
        return STATUS_FAULT;
    }
    SolveReport report = {.project = project, .options = options};
    const SolveRequest request = {
        .query = {project->game, project->pack, options->seed, options->optimal},
        .first_level = first_level,
        .level_count = options->level ? 1 : project->game->level_count,
        .threads = min_u32(options->jobs ? options->jobs : os_core_count(), MAX_THREADS),
        .seconds_per_level = options->time_limit > 0 ? options->time_limit : DEFAULT_SECONDS,
        .memory_limit = options->memory ? options->memory : default_memory(),
        .interrupted = os_catch_interrupts(),
        .context = &report,
        .on_outcome = report_level,
        .on_progress = report_progress,
    };
    if (!options->json) {
        printf("%5s  %-10s %6s %13s %8s  %s\n", "Level", "Result", "Length", "States", "Seconds",
               "Moves");
    }
    if (!solve_in_parallel(&request)) {
        return fail(STATUS_FAULT, "cannot start a thread");
    }
    if (!options->json) {
        print_totals(&report);
    }
    const Status saved =
        options->save ? solutions_file_update(&report.found, options, project) : STATUS_DONE;
    return report.counts[SOLVE_SOLVED] == request.level_count ? saved : STATUS_FAULT;
}

static Status run(const Options *options) {
    return project_run_on_level(options, (PackOptions){.rules_only = true}, solve);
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
