// Plays moves with no screen and tells the caller what came of them, so that the module that ships
// in a page can be held to recorded plays.
#include "platform/web/internal.h"
#include "runtime/game/replay.h"
#include "runtime/rules/board_query.h"

IMPORTED(void, replay_sound, uint32_t sound);
IMPORTED(void, replay_message, uint32_t message);
IMPORTED(void, replay_plane, const uint8_t *bytes, uint32_t size);
IMPORTED(void, replay_place, uint32_t map, int32_t x, int32_t y, uint32_t facing);
IMPORTED(void, replay_end, bool won, bool endless, uint32_t moves, uint32_t steps, uint32_t status);

static void on_event(void *context, EngineEvent event, uint32_t value) {
    (void)context;
    if (event == EVENT_SOUND) {
        replay_sound(value);
    } else if (event == EVENT_MESSAGE) {
        replay_message(value);
    }
}

EXPORTED(void, replay_run, const Pack *pack, uint32_t level, const char *seed, const char *moves) {
    GameState game;
    Replay replay;
    game_init(&game, pack, reserve_engine_memory(pack));
    replay_start(&replay, &game, (ReplayHooks){.on_event = on_event}, level, seed);
    const uint32_t played = replay_moves(&replay, moves);
    for (uint32_t object = 0; object < pack->objects.count; object++) {
        replay_plane(engine_object_plane(game.engine, object), game.level->plane_bytes);
    }
    const WorldPlace place = game_hero_place(&game);
    replay_place(place.map, place.x, place.y, place.facing);
    const Scalars scalars = game_scalars(&game);
    replay_end(game.won, replay.endless, played, scalars.steps, scalars.status);
}
