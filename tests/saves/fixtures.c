// A loaded board is compared with a replay of its moves, in which no save plays a part.
#include "tests/saves/fixtures.h"

#include <string.h>

#include "runtime/game/replay.h"
#include "runtime/game/saves/saves.h"
#include "runtime/rules/board_query.h"

static const char *kept(const char *text) {
    return arena_format(test_arena(), "%s", text);
}

bool fixture_at(uint32_t index, Fixture *fixture) {
    json_t *list = json_load_file(TESELA_SOURCE_DIR "/tests/saves/fixtures.json", 0, NULL);
    assert_true(json_array_size(list) > 0);
    const bool exists = index < json_array_size(list);
    if (exists) {
        assert_int_equal(json_unpack(json_array_get(list, index), "{ss ss ss ss si si si si}",
                                     "name", &fixture->name, "game", &fixture->game, "moves",
                                     &fixture->moves, "then", &fixture->then, "level",
                                     &fixture->level, "art", &fixture->art, "muted",
                                     &fixture->muted, "won", &fixture->won),
                         0);
        fixture->name = kept(fixture->name);
        fixture->game = arena_format(test_arena(), TESELA_SOURCE_DIR "/%s", fixture->game);
        fixture->moves = kept(fixture->moves);
        fixture->then = kept(fixture->then);
    }
    json_decref(list);
    return exists;
}

const char *fixture_path(const Fixture *fixture, const char *file) {
    return arena_format(test_arena(), TESELA_SOURCE_DIR "/tests/saves/%s/%s", fixture->name, file);
}

static void assert_same_board(const GameState *found, const GameState *expected) {
    assert_ptr_equal(found->level, expected->level);
    assert_int_equal(game_scalars(found).steps, game_scalars(expected).steps);
    for (uint32_t object = 0; object < found->pack->objects.count; object++) {
        for (uint32_t x = 0; x < found->level->width; x++) {
            for (uint32_t y = 0; y < found->level->height; y++) {
                assert_int_equal(engine_object_column(found->engine, object, x, y) & 1,
                                 engine_object_column(expected->engine, object, x, y) & 1);
            }
        }
    }
}

static void assert_switches_and_ticks(const Fixture *fixture, const Play *play) {
    assert_int_equal(play->animator.art_mode + 1, fixture->art);
    assert_int_equal(play->sounds.muted, fixture->muted);
    for (uint32_t level = 0; level < play->game.pack->levels.count; level++) {
        assert_int_equal(saves_has_won(&play->slots, play->game.pack, level),
                         level < (uint32_t)fixture->won);
    }
}

void fixture_assert_whole(const Fixture *fixture, HostGame *host) {
    const size_t size = 1 << 20;
    const EngineMemory memory = {.large = arena_alloc(test_arena(), size), .large_size = size};
    GameState game;
    Replay replay;
    game_init(&game, host->compiled->pack, memory);
    replay_start(&replay, &game, (ReplayHooks){0}, (uint32_t)fixture->level - 1, "0");
    replay_moves(&replay, fixture->moves);

    idle(host, SECOND);
    assert_int_equal(level_shown(host), fixture->level);
    assert_switches_and_ticks(fixture, &host->play);
    assert_same_board(&host->play.game, &game);
    for (const char *move = fixture->then; *move; move++) {
        tap(host, (char[]){*move, '.', '\0'});
        replay_moves(&replay, (const char[]){*move, '\0'});
        assert_same_board(&host->play.game, &game);
    }
}

void save_memory_load(SaveMemory *save_memory, const uint8_t *bytes, size_t size) {
    const size_t slot = (size < SAVE_MEMORY_SIZE ? size : SAVE_MEMORY_SIZE) / SLOT_COUNT;
    save_memory->size = (uint32_t)slot * SLOT_COUNT;
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        memcpy(save_memory->bytes + i * slot, bytes + i * size / SLOT_COUNT, slot);
    }
}
