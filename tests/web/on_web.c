// `on-web replay ...`: `tesela replay`, played under Node.js by the page that `tesela build`
// writes. replay.js takes the runtime and the pack out of that page.
#include <jansson.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "format/world.h"
#include "src/cli/replay_report.h"
#include "tests/support/target_replay/replay.h"

extern char **environ;

static bool run_script(FILE *in, FILE *out) {
    char *const arguments[] = {NODE, REPLAY_SCRIPT, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(in), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    pid_t child;
    int status = 1;
    if (posix_spawn(&child, NODE, &actions, NULL, arguments, environ) == 0) {
        waitpid(child, &status, 0);
    }
    posix_spawn_file_actions_destroy(&actions);
    return status == 0;
}

// Null if the script fails.
static json_t *ask_node(const json_t *request) {
    FILE *in = check_allocation(tmpfile());
    FILE *out = check_allocation(tmpfile());
    json_dumpf(request, in, 0);
    rewind(in);
    const bool has_run = run_script(in, out);
    rewind(out);
    json_t *result = has_run ? json_loadf(out, 0, NULL) : NULL;
    fclose(in);
    fclose(out);
    return result;
}

static uint32_t number_in(const json_t *object, const char *key) {
    return (uint32_t)json_integer_value(json_object_get(object, key));
}

static Numbers numbers_of(const json_t *array, Arena *arena) {
    Numbers numbers = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        LIST_PUSH(arena, &numbers, (uint32_t)json_integer_value(json_array_get(array, i)));
    }
    return numbers;
}

static const uint8_t *const *planes_of(const json_t *arrays, Arena *arena) {
    const uint8_t **planes = ARENA_NEW(arena, const uint8_t *, json_array_size(arrays));
    for (size_t i = 0; i < json_array_size(arrays); i++) {
        const json_t *array = json_array_get(arrays, i);
        uint8_t *bytes = arena_alloc(arena, json_array_size(array));
        for (size_t j = 0; j < json_array_size(array); j++) {
            bytes[j] = (uint8_t)json_integer_value(json_array_get(array, j));
        }
        planes[i] = bytes;
    }
    return planes;
}

static void print_result(const json_t *result, Project *project, uint32_t level, bool as_json) {
    Arena *arena = &project->arena;
    const PackWorld *world = pack_world(project->pack, level);
    const WorldPlace place = {(uint16_t)number_in(result, "map"), (int16_t)number_in(result, "x"),
                              (int16_t)number_in(result, "y"),
                              (uint16_t)number_in(result, "facing")};
    const ReplayReport report = {
        .place = place,
        .scalars = {.steps = number_in(result, "steps"), .status = number_in(result, "status")},
        .won = number_in(result, "won"),
        .endless = number_in(result, "endless"),
        .moves = number_in(result, "moves"),
        .sounds = numbers_of(json_object_get(result, "sounds"), arena),
        .messages = numbers_of(json_object_get(result, "messages"), arena),
        .play_seconds = json_number_value(json_object_get(result, "seconds")),
        .level = pack_level(project->pack,
                            world ? pack_world_map(project->pack, world, place.map)->level : level),
        .planes = planes_of(json_object_get(result, "planes"), arena),
    };
    replay_report_print(&report, project, as_json);
}

Status replay_on_target(Project *project, const Options *options, uint32_t level) {
    ExportJob job = project_export(project, target_named("web"));
    const Buffer page = job.files.items[0].contents;
    json_t *request = json_pack("{ss% si ss ss}", "page", page.bytes, page.size, "level", level,
                                "seed", options->seed, "moves", options->moves);
    json_t *result = ask_node(request);
    json_decref(request);
    export_free(&job);
    if (!result) {
        return fail(STATUS_FAULT, "Node.js could not play the page");
    }
    print_result(result, project, level, options->json);
    json_decref(result);
    return STATUS_DONE;
}
