// `tesela verify`: replays a game's stored solutions, and fails if one no longer wins. What it
// finds is reported as diagnostics on the lines of the solutions file.
#include <stdio.h>
#include <string.h>

#include "src/cli/output.h"
#include "src/cli/solutions_file.h"

// The commonest way to break a solution is to put a level in, or take one out, before its own.
static const char *advice_for(const Project *project, const SolutionLine *line, Arena *arena) {
    for (uint32_t level = line->level - 1; level <= line->level + 1; level += 2) {
        if (solution_wins_level(project->pack, line, level)) {
            return arena_format(arena, "these moves win level %u; has the level moved?", level);
        }
    }
    return line->level > project->game->level_count
               ? "remove this line"
               : arena_format(arena,
                              "'tesela solve GAME --level %u --save' looks for a new solution",
                              line->level);
}

// The diagnostic has no message if the line is good.
static Diagnostic check_line(const Project *project, const SolutionLine *line, Arena *arena) {
    Diagnostic diagnostic = {.severity = SEVERITY_ERROR, .source_line = line->text};
    const size_t length = strlen(line->moves);
    SolutionCheck check = {0};
    if (line->level > project->game->level_count) {
        diagnostic.message = arena_format(arena, "there is no level %u", line->level);
    } else if (!(check = solution_check(project->pack, line->level - 1, line->seed, line->moves))
                    .won) {
        diagnostic.message =
            arena_format(arena, "these moves no longer win level %u%s", line->level,
                         check.was_cut_short ? ": one of them seems never to end" : "");
    } else if (check.moves < length) {
        diagnostic.severity = SEVERITY_WARNING;
        diagnostic.message = arena_format(arena, "level %u is now won after %u of these %zu moves",
                                          line->level, check.moves, length);
    }
    diagnostic.fix = check.won ? NULL : advice_for(project, line, arena);
    return diagnostic;
}

static Status verify(Project *project, const SolutionsFile *file) {
    Diagnostics diagnostics = {.arena = &project->arena};
    bool *has_solution = ARENA_NEW(&project->arena, bool, project->game->level_count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < file->lines.count; i++) {
        const SolutionLine *line = &file->lines.items[i];
        if (!line->level) {
            continue;
        }
        count++;
        has_solution[line->level <= project->game->level_count ? line->level : 0] = true;
        Diagnostic diagnostic = check_line(project, line, &project->arena);
        if (diagnostic.message) {
            diagnostic.place = (Place){i + 1, 1, 1};
            LIST_PUSH(&project->arena, &diagnostics.list, diagnostic);
            diagnostics.error_count += diagnostic.severity == SEVERITY_ERROR;
        }
    }
    for (uint32_t level = 1; level <= project->game->level_count; level++) {
        if (!has_solution[level]) {
            diagnostics_warn(&diagnostics,
                             arena_format(&project->arena, "level %u has no solution here", level));
        }
    }
    print_diagnostics(file->path, &diagnostics);
    printf("%u of %u stored solutions win.\n", count - diagnostics.error_count, count);
    return diagnostics.error_count || !count ? STATUS_FAULT : STATUS_DONE;
}

static Status run(const Options *options) {
    Project project;
    SolutionsFile file;
    Status status = project_open(&project, options, (PackOptions){.rules_only = true});
    if (status == STATUS_DONE) {
        status = solutions_file_read(&file, options, &project.arena);
    }
    if (status == STATUS_DONE) {
        status = file.exists
                     ? verify(&project, &file)
                     : fail(STATUS_FAULT, "there is no '%s'; 'tesela solve GAME --save' makes it",
                            file.path);
    }
    project_close(&project);
    return status;
}

const Verb verify_verb = {
    "verify",
    "Replay the stored solutions, and fail if one no longer wins",
    "Usage: tesela verify GAME\n\n"
    "Replays the solutions that 'tesela solve --save' has stored beside the game, or that were\n"
    "written there by hand: those of game.txt are in game.solutions. Exits with 1 if one of them\n"
    "no longer wins its level. A level that has none gets a warning.\n",
    0,
    run,
};
