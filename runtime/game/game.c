// What levels and worlds have in common. Each call goes to the engine, and world.c steps in where
// the level is a world.
#include "runtime/game/world_internal.h"

enum {
    CONSOLE_WORD_SIZE = 4,
    MOVES_EVERYWHERE = 1 << MOVE_UP | 1 << MOVE_DOWN | 1 << MOVE_LEFT | 1 << MOVE_RIGHT,
};

// ---- Setting up ----

// An upper bound, so that a desktop can work out a console's needs.
#define WORLD_SIZE(word_size) (48 + 2 * sizeof(PackHero) + 4 * (word_size))
_Static_assert(sizeof(World) <= WORLD_SIZE(sizeof(Word)), "WORLD_SIZE is too small");

bool game_level_is_one_board(const Pack *pack, uint32_t level) {
    return !pack_world(pack, level);
}

// The maps of a world follow the levels in their array, and have their world's number.
static size_t memory_needed(const Pack *pack, uint32_t level, size_t word_size) {
    size_t largest = 0;
    const bool is_one_board = level != GAME_ANY_LEVEL && game_level_is_one_board(pack, level);
    const uint32_t end = is_one_board ? level + 1 : pack->board_count;
    for (uint32_t i = is_one_board ? level : 0; i < end; i++) {
        const PackLevel *board = pack_level(pack, i);
        if (level == GAME_ANY_LEVEL || board->number == level) {
            const size_t needed = engine_memory_needed(pack, board, word_size);
            largest = needed > largest ? needed : largest;
        }
    }
    return largest + (pack->flags & PACK_HAS_WORLDS ? WORLD_SIZE(word_size) + pack->kept_bytes : 0);
}

size_t game_memory_needed(const Pack *pack, uint32_t level) {
    return engine_size() + memory_needed(pack, level, sizeof(Word));
}

size_t game_console_memory_needed(const Pack *pack, uint32_t level) {
    return memory_needed(pack, level, CONSOLE_WORD_SIZE);
}

void game_init(GameState *game, const Pack *pack, EngineMemory memory) {
    *game = (GameState){.pack = pack, .engine = engine_create(pack, memory)};
    if (pack->flags & PACK_HAS_WORLDS) {
        game->world = engine_reserve(game->engine, WORLD_SIZE(sizeof(Word)));
        *game->world = (World){.kept = engine_reserve(game->engine, pack->kept_bytes)};
    }
}

static uint16_t legal_moves(const Pack *pack) {
    return (uint16_t)(MOVES_EVERYWHERE | !(pack->flags & PACK_NO_ACTION) << MOVE_ACTION |
                      (pack->realtime_ms > 0) << MOVE_TICK |
                      !(pack->flags & PACK_NO_UNDO) << MOVE_UNDO |
                      !(pack->flags & PACK_NO_RESTART) << MOVE_RESTART);
}

void game_load_board(GameState *game, const PackLevel *level) {
    game->level = level;
    engine_load(game->engine, level);
}

void game_start_level(GameState *game, uint32_t level, const char *seed) {
    const Pack *pack = game->pack;
    *game = (GameState){.pack = pack,
                        .engine = game->engine,
                        .legal_moves = legal_moves(pack),
                        .world = game->world};
    game_load_board(game, pack_level(pack, level));
    if (game->world) {
        game->world->packed = pack_world(pack, level);
    }
    if (world_of(game)) {
        world_start(game);
    }
    game_take_result(game, engine_start(game->engine, seed));
}

// ---- Playing ----

uint32_t game_take_result(GameState *game, TurnResult result) {
    uint32_t outcome = result.outcome;
    game->again = result.again;
    game->gave_up = result.gave_up;
    if (outcome & (OUTCOME_WON | OUTCOME_UNDONE | OUTCOME_RESTARTED)) {
        game->won = outcome & OUTCOME_WON;
    }
    if (world_of(game)) {
        outcome |= world_follow_hero(game, outcome);
    }
    game->outcomes |= outcome;
    return outcome;
}

uint32_t game_play(GameState *game, Move move) {
    return world_of(game) ? world_play(game, move)
                          : game_take_result(game, engine_play(game->engine, move));
}

// Nothing that can be seen changes, so there is no hero to follow.
void game_look_ahead(GameState *game) {
    const TurnResult result = engine_look_ahead(game->engine);
    game->again = result.again;
    game->gave_up = result.gave_up;
}

void game_again(GameState *game) {
    game_take_result(game, engine_again(game->engine));
}

void game_end_chain(GameState *game) {
    engine_end_chain(game->engine);
    game->again = AGAIN_NONE;
}

uint32_t game_list_moves(const GameState *game, Move moves[MOVE_KIND_COUNT]) {
    static const uint8_t ONWARDS[] = {MOVE_UP,  MOVE_DOWN,   MOVE_LEFT, MOVE_RIGHT,
                                      MOVE_FLY, MOVE_ACTION, MOVE_TICK};
    uint32_t count = 0;
    for (uint32_t i = 0; i < sizeof ONWARDS; i++) {
        if (game_allows(game, ONWARDS[i])) {
            moves[count++] = move_of_kind(ONWARDS[i]);
        }
    }
    return count;
}

// ---- What is seen and heard ----

uint32_t game_song(const GameState *game, uint32_t level_song) {
    return world_of(game) ? game->world->world_hero.song : level_song;
}

uint32_t game_place_name(const GameState *game) {
    const World *world = world_of(game);
    return world ? pack_world_map(game->pack, world->packed, world->map)->name : WORLD_NONE;
}

const PackCamera *game_camera(const GameState *game, uint32_t art_mode) {
    static const PackCamera CENTRED = {.kind = PACK_CAMERA_CENTRED};
    return world_of(game) ? &CENTRED : &pack_art_mode(game->pack, art_mode)->camera;
}

WorldPlace game_hero_place(const GameState *game) {
    return world_of(game) ? game->world->world_hero.place : (WorldPlace){.map = WORLD_NONE};
}
