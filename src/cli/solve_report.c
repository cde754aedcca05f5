#include "src/cli/solve_report.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "src/cli/json_writer.h"

static const char *const STATUSES[] = {
    [SOLVE_UNKNOWN] = "unknown",
    [SOLVE_SOLVED] = "solved",
    [SOLVE_UNSOLVABLE] = "unsolvable",
};

static const struct {
    const char *key;
    const char *words;
} DOUBTS[] = {
    [REASON_TIME] = {"time", "out of time; --time-limit allows more"},
    [REASON_MEMORY] = {"memory", "out of memory; --memory allows more"},
    [REASON_INTERRUPTED] = {"interrupted", "interrupted"},
    [REASON_CHANCE] = {"chance", "nothing wins with this seed; another might"},
    [REASON_UNPROVED] = {"unproved", "no win found, but the rules prevent a proof"},
};

SolveReport solve_report_begin(const SolveQuery *query, bool as_json) {
    if (!as_json) {
        printf("%5s  %-10s %6s %13s %8s  %s\n", "Level", "Result", "Length", "States", "Seconds",
               "Moves");
    }
    return (SolveReport){
        .query = query, .as_json = as_json, .shows_progress = os_stderr_is_terminal()};
}

static void print_json(const SolveReport *report, const LevelResult *result) {
    const SolveResult *answer = &result->answer;
    JsonWriter *json = json_writer_new();
    json_begin_object(json, NULL);
    json_put_integer(json, "level", result->level + 1);
    json_put_string(json, "status", STATUSES[answer->status]);
    json_put_string(json, "moves", answer->moves);
    json_put_bool(json, "optimal", answer->is_shortest);
    json_put_integer(json, "states", (int64_t)result->generated);
    json_put_integer(json, "unique", (int64_t)result->stored);
    json_put_real(json, "seconds", result->seconds, JSON_SHORT_DIGITS);
    json_put_integer(json, "bytes", (int64_t)answer->bytes);
    json_put_string(json, "reason",
                    answer->status == SOLVE_UNKNOWN ? DOUBTS[answer->reason].key : NULL);
    json_put_string(json, "seed", answer->depends_on_seed ? report->query->seed : NULL);
    if (report->query->game->prelude.realtime_ms) {
        json_put_bool(json, "realtime", true);
    }
    json_end_object(json);
    json_writer_finish(json);
}

static void print_row(const LevelResult *result) {
    const SolveResult *answer = &result->answer;
    printf("%5u  %-10s ", result->level + 1,
           answer->is_shortest ? "shortest" : STATUSES[answer->status]);
    if (answer->moves) {
        printf("%6zu", strlen(answer->moves));
    } else {
        printf("%6s", "-");
    }
    printf(" %13" PRIu64 " %8.3f", result->generated, result->seconds);
    if (answer->status == SOLVE_UNKNOWN) {
        printf("  (%s)", DOUBTS[answer->reason].words);
    } else if (answer->moves) {
        printf("  %s%s", answer->moves, answer->depends_on_seed ? " *" : "");
    }
    putchar('\n');
}

void solve_report_level(SolveReport *report, const LevelResult *result) {
    if (report->progress_is_showing) {
        fputs("\r\033[K", stderr);
        report->progress_is_showing = false;
    }
    report->counts[result->answer.status]++;
    report->any_depends_on_seed |= result->answer.moves && result->answer.depends_on_seed;
    if (report->as_json) {
        print_json(report, result);
    } else {
        print_row(result);
    }
    fflush(stdout);
}

void solve_report_progress(SolveReport *report, SolveProgress progress) {
    if (report->shows_progress) {
        fprintf(stderr,
                "\r\033[K%u of %u levels done; %.1f million states tried on the current ones",
                progress.levels_done, progress.level_count, (double)progress.generated / 1e6);
        report->progress_is_showing = true;
    }
}

void solve_report_end(const SolveReport *report) {
    if (report->as_json) {
        return;
    }
    printf("\n%u solved, %u unsolvable, %u unknown.\n", report->counts[SOLVE_SOLVED],
           report->counts[SOLVE_UNSOLVABLE], report->counts[SOLVE_UNKNOWN]);
    if (report->any_depends_on_seed) {
        printf("* Chance has a part in this level. The moves win with seed '%s'; a player's luck "
               "will\n"
               "  differ, and the level may not always be winnable.\n",
               report->query->seed);
    }
    if (report->query->game->prelude.realtime_ms) {
        puts("This game runs in real time. 't' is one tick, and the search allows any number of "
             "moves\n"
             "between two ticks, so a solution may need faster hands than a player has.");
    }
}
