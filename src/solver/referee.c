#include "src/solver/referee.h"

#include "runtime/game/replay.h"
#include "src/base/arena.h"

Ruling referee_play(const Pack *pack, uint32_t level, const char *seed, const char *moves) {
    Arena arena = {0};
    const size_t size = game_memory_needed(pack, level);
    const EngineMemory memory = {.large = arena_alloc(&arena, size), .large_size = size};
    GameState game;
    Replay replay;
    game_init(&game, pack, memory);
    replay_start(&replay, &game, (ReplayHooks){0}, level, seed);
    const uint32_t played = replay_moves(&replay, moves);
    arena_free(&arena);
    return (Ruling){game.won && !replay.endless, replay.endless, played};
}

bool referee_accepts(const Pack *pack, const SolutionLine *line, uint32_t level) {
    return level >= 1 && level <= pack->levels.count &&
           referee_play(pack, level - 1, line->seed, line->moves).won;
}
