// `tesela replay`: plays moves with no screen, collects the sounds and messages that they cause,
// and reports those with the board.
#include "runtime/game/replay.h"
#include "runtime/rules/board_query.h"
#include "src/cli/replay_report.h"

typedef struct {
    Arena *arena;
    const uint8_t **planes;
    ReplayReport report;
} ReportBuilder;

static void record_event(void *context, EngineEvent event, uint32_t value) {
    ReportBuilder *builder = context;
    if (event == EVENT_SOUND) {
        LIST_PUSH(builder->arena, &builder->report.sounds, value);
    } else if (event == EVENT_MESSAGE) {
        LIST_PUSH(builder->arena, &builder->report.messages, value);
    }
}

static void print_report(ReportBuilder *builder, const Replay *replay, const Project *project,
                         bool as_json) {
    const GameState *game = replay->game;
    for (uint32_t i = 0; i < game->pack->objects.count; i++) {
        builder->planes[i] = engine_object_plane(game->engine, i);
    }
    ReplayReport *report = &builder->report;
    report->won = game->won;
    report->endless = replay->endless;
    report->scalars = game_scalars(game);
    report->level = game->level;
    report->place = game_hero_place(game);
    report->planes = builder->planes;
    replay_report_print(report, project, as_json);
}

static Status play_moves(Project *project, const Options *options, uint32_t level) {
    Arena *arena = &project->arena;
    ReportBuilder builder = {
        arena, ARENA_NEW(arena, const uint8_t *, project->game->object_count), {0}};
    ReplayReport *report = &builder.report;
    GameState game;
    Replay replay;
    const double start_seconds = os_process_cpu_seconds();
    game_init(&game, project->pack, project_engine_memory(project, level));
    replay_start(&replay, &game, (ReplayHooks){.context = &builder, .on_event = record_event},
                 level, options->seed);
    const char *moves = options->moves;
    for (Move move; options->trace && !game.won && move_parse(&moves, &move); report->moves++) {
        print_report(&builder, &replay, project, options->json);
        replay_move(&replay, move);
    }
    report->moves += replay_moves(&replay, moves);
    report->play_seconds = os_process_cpu_seconds() - start_seconds;
    print_report(&builder, &replay, project, options->json);
    return STATUS_DONE;
}

static Status run(const Options *options) {
    return project_run_on_level(options, (PackOptions){.rules_only = true}, play_moves);
}

const Verb replay_verb = {
    "replay",
    "Play moves with no screen, and show the result",
    "Usage: tesela replay GAME [--level N] [--seed TEXT] [--moves MOVES] [--trace] [--json]\n\n"
    "Starts a level and plays the moves, stopping at one that wins. Each 'again' chain runs\n"
    "to its end and messages close at once. Prints the board, the sounds and the messages.\n\n"
    "  --level N      the level, counting from 1 and leaving out messages (default 1)\n"
    "  --seed TEXT    seeds the random generator (default 0)\n"
    "  --moves MOVES  letters: u d l r, x action, z undo, s restart, t one real-time tick,\n"
    "                 f fly to a world's next town\n"
    "  --trace        also print the answer before each move\n"
    "  --json         print JSON, one line an answer\n",
    OPTION_LEVEL | OPTION_SEED | OPTION_MOVES | OPTION_TRACE | OPTION_JSON,
    run,
};
