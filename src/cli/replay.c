// tesela replay: plays moves with no screen, and reports what came of them.
#include "runtime/rules/replay.h"
#include "runtime/rules/sight.h"
#include "src/cli/replay_report.h"

typedef struct {
    Arena *arena;
    ReplayReport report;
} Listener;

static void note_event(void *context, EngineEvent event, uint32_t value) {
    Listener *listener = context;
    if (event == EVENT_SOUND) {
        LIST_PUSH(listener->arena, &listener->report.sounds, value);
    } else if (event == EVENT_MESSAGE) {
        LIST_PUSH(listener->arena, &listener->report.messages, value);
    }
}

static const uint8_t *const *final_planes(const Engine *engine, Arena *arena) {
    const uint8_t **planes = ARENA_NEW(arena, const uint8_t *, engine->pack->objects.count);
    for (uint32_t i = 0; i < engine->pack->objects.count; i++) {
        planes[i] = sight_plane(engine, i);
    }
    return planes;
}

static void play(Project *project, const Options *options, uint32_t level) {
    Listener listener = {.arena = &project->arena};
    ReplayReport *report = &listener.report;
    Engine engine;
    Replay replay;
    const double began = cpu_seconds();
    engine_init(&engine, project->pack, project_engine_memory(project, level), (EngineHooks){0});
    replay_start(&replay, &engine, (ReplayHooks){.context = &listener, .on_event = note_event},
                 level, options->seed);
    report->moves = replay_moves(&replay, options->moves);
    report->play_seconds = cpu_seconds() - began;
    report->won = engine.won;
    report->endless = replay.endless;
    report->level = engine.level;
    report->planes = final_planes(&engine, &project->arena);
    replay_report_print(report, project, options->json);
}

static Status run(const Options *options) {
    Project project;
    uint32_t level = 0;
    Status status = project_open(&project, options, (PackOptions){.rules_only = true});
    if (status == STATUS_DONE) {
        status = project_choose_level(&project, options, &level);
    }
    if (status == STATUS_DONE) {
        play(&project, options, level);
    }
    project_close(&project);
    return status;
}

const Verb replay_verb = {
    "replay",
    "Play moves with no screen, and show the result",
    "Usage: tesela replay GAME [--level N] [--seed TEXT] [--moves MOVES] [--json]\n\n"
    "Starts a level and plays the moves, stopping at one that wins. Each 'again' chain runs\n"
    "to its end and messages close at once. Prints the board, the sounds and the messages.\n\n"
    "  --level N      the level, counting from 1 and leaving out messages (default 1)\n"
    "  --seed TEXT    seeds the random generator (default 0)\n"
    "  --moves MOVES  letters: u d l r, x action, z undo, s restart, t one real-time tick\n"
    "  --json         print the answer as JSON\n",
    OPTION_LEVEL | OPTION_SEED | OPTION_MOVES | OPTION_JSON,
    run,
};
