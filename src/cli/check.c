// `tesela check`: compiles a game and reports on it.
#include <stdio.h>

#include "src/cli/json_writer.h"
#include "src/cli/project.h"

static void put_diagnostic(JsonWriter *json, const Diagnostic *diagnostic) {
    json_begin_object(json, NULL);
    json_put_string(json, "severity", diagnostic->severity == SEVERITY_ERROR ? "error" : "warning");
    if (diagnostic->place.line) {
        json_put_integer(json, "line", diagnostic->place.line);
        json_put_integer(json, "column", diagnostic->place.column);
    } else {
        json_put_null(json, "line");
        json_put_null(json, "column");
    }
    json_put_string(json, "message", diagnostic->message);
    json_put_string(json, "fix", diagnostic->fix);
    json_put_string(json, "file", diagnostic->file);
    json_end_object(json);
}

static void print_json(const Project *project) {
    JsonWriter *json = json_writer_new();
    json_begin_object(json, NULL);
    json_put_integer(json, "levels", project->game ? project->game->level_count : 0);
    json_begin_array(json, "diagnostics");
    for (uint32_t i = 0; i < project->diagnostics.list.count; i++) {
        put_diagnostic(json, &project->diagnostics.list.items[i]);
    }
    json_end_array(json);
    json_end_object(json);
    json_writer_finish(json);
}

static uint32_t count_rules(const RulePhase *phase) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < phase->group_count; i++) {
        count += phase->groups[i].rule_count;
    }
    return count;
}

static void print_count(uint32_t count, const char *noun, const char *after) {
    printf("%u %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

static void print_summary(const Project *project) {
    const Game *game = project->game;
    print_count(game->level_count, "level", ", ");
    print_count(game->object_count, "object", ", ");
    print_count(count_rules(&game->early) + count_rules(&game->late), "rule", " once expanded, ");
    print_count(project->diagnostics.list.count, "warning", "\n");
}

static Status run_check(const Options *options) {
    Project project;
    const Status status =
        project_open(&project, options, (PackOptions){.omits_generated_sounds = true});
    if (options->json && (project.game || project.diagnostics.list.count)) {
        print_json(&project);
    } else if (project.game) {
        print_summary(&project);
    }
    project_close(&project);
    return status;
}

const Verb check_verb = {
    .name = "check",
    .summary = "Compile a game and report its errors and warnings",
    .help = "Usage: tesela check GAME [--json]\n"
            "\n"
            "Compiles GAME. Errors and warnings go to standard error, each with its place in the\n"
            "source. The exit status is 1 if there are errors, and 0 if there are only warnings.\n"
            "\n"
            "  --json    Print the number of levels and the diagnostics as JSON\n",
    .accepted = OPTION_JSON,
    .run = run_check,
};
