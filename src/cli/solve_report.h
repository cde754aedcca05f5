// How `solve` shows its results and its progress.
#pragma once

#include "src/solver/parallel.h"

typedef struct {
    const SolveQuery *query;
    bool as_json;
    bool shows_progress;
    bool progress_is_showing;
    uint32_t counts[SOLVE_UNSOLVABLE + 1];
    bool any_depends_on_seed;
} SolveReport;

SolveReport solve_report_begin(const SolveQuery *query, bool as_json);
void solve_report_level(SolveReport *report, const LevelResult *result);
void solve_report_progress(SolveReport *report, SolveProgress progress);
void solve_report_end(const SolveReport *report);
