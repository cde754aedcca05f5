#include "tests/rules/random_games.h"

#include <string.h>

#include "runtime/rules/board_query.h"
#include "src/base/hash.h"
#include "src/lang/compile.h"
#include "src/pack/write.h"

uint32_t draw_below(uint32_t *state, uint32_t limit) {
    *state = *state * 1664525 + 1013904223;
    return (uint32_t)((uint64_t)*state * limit >> 32);
}

#define PICK(state, choices) (choices)[draw_below(state, sizeof(choices) / sizeof *(choices))]

static const char *random_rule(uint32_t *state) {
    static const char *const CELLS[][2] = {
        {"> player", "> player"}, {"thing", "> thing"},   {"> thing", "> thing"},
        {"crate", "ball"},        {"ball", ""},           {"no solid", "crate"},
        {"wall", "wall mark"},    {"mark", ""},           {"target", "target no mark"},
        {"player", "player"},     {"crate", "crate"},     {"stationary ball", "^ ball"},
        {"mark no wall", "wall"}, {"no mark", "no mark"}, {"target crate", "target crate mark"},
    };
    static const char *const JOINS[] = {" | ", " | ", " | ", " ] [ "};
    static const char *const STARTS[] = {"", "", "right", "up", "random", "rigid"};
    const char *const *first = PICK(state, CELLS);
    const char *const *second = PICK(state, CELLS);
    const char *join = strcmp(first[0], "> player") ? " | " : PICK(state, JOINS);
    return arena_format(test_arena(), "%s [ %s%s%s ] -> [ %s%s%s ]\n", PICK(state, STARTS),
                        first[0], join, second[0], first[1], join, second[1]);
}

const char *random_level(uint32_t *state, uint32_t max_side) {
    const uint32_t width = 2 + draw_below(state, max_side);
    const uint32_t size = (width + 1) * (1 + draw_below(state, max_side));
    char *level = arena_alloc(test_arena(), size);
    for (uint32_t i = 0; i + 1 < size; i++) {
        level[i] =
            (char)(i % (width + 1) == width ? '/' : "..........ttcbwm"[draw_below(state, 16)]);
    }
    level[draw_below(state, size / (width + 1)) * (width + 1) + draw_below(state, width)] = 'p';
    return level;
}

const char *random_rules(uint32_t *state, uint32_t count) {
    const char *rules = "";
    for (uint32_t i = 0; i < count; i++) {
        rules = arena_format(test_arena(), "%s%s", rules, random_rule(state));
    }
    return rules;
}

void open_session(ReplaySession *session, const char *source, size_t spare_memory) {
    *session = (ReplaySession){0};
    Diagnostics diagnostics = {.arena = &session->arena};
    const Game *game =
        lang_compile(source, strlen(source), files_always_failing("no files"), &diagnostics);
    assert_non_null(game);
    assert_true(pack_write(game, (PackOptions){.rules_only = true}, &diagnostics, &session->pack));
    const Pack *pack = buffer_at(&session->pack, 0);
    const size_t size = game_memory_needed(pack, 0) + spare_memory;
    const EngineMemory memory = {arena_alloc(&session->arena, 2048), 2048,
                                 memset(arena_alloc(&session->arena, size), 0xA5, size), size};
    game_init(&session->game, pack, memory);
    replay_start(&session->replay, &session->game, (ReplayHooks){0}, 0, "0");
}

void close_session(ReplaySession *session) {
    buffer_free(&session->pack);
    arena_free(&session->arena);
}

void play_letter(ReplaySession *session, char letter) {
    const char *text = (const char[]){letter, '\0'};
    Move move;
    assert_true(move_parse(&text, &move));
    replay_move(&session->replay, move);
}

uint32_t board_hash(const ReplaySession *session) {
    uint32_t hash = HASH_START;
    for (uint32_t object = 0; object < session->game.pack->objects.count; object++) {
        const uint8_t *plane = engine_object_plane(session->game.engine, object);
        for (uint32_t i = 0; i < session->game.level->plane_bytes; i++) {
            hash = hash_number(hash, plane[i]);
        }
    }
    return hash;
}
