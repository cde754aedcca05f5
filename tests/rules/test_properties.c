// Seeded random games, played through the engine's interface.
#include <string.h>

#include "runtime/rules/phase.h"
#include "runtime/rules/replay.h"
#include "runtime/rules/sight.h"
#include "src/base/hash.h"
#include "src/lang/compile.h"
#include "src/pack/write.h"
#include "tests/rules/board.h"

enum {
    GAMES = 300,
    MOVES = 40,
    RULES = 6,
};

typedef struct {
    Arena arena;
    Buffer pack;
    Engine engine;
    Replay replay;
} Session;

static uint32_t below(uint32_t *state, uint32_t limit) {
    *state = *state * 1664525 + 1013904223;
    return (*state >> 8) % limit;
}

#define PICK(state, choices) (choices)[below(state, sizeof(choices) / sizeof *(choices))]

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

// Some boards are large enough for a zone to be several words.
static const char *random_level(uint32_t *state) {
    const uint32_t most = below(state, 8) ? 24 : 90;
    const uint32_t width = 2 + below(state, most);
    const uint32_t size = (width + 1) * (1 + below(state, most));
    char *level = arena_alloc(test_arena(), size);
    for (uint32_t i = 0; i + 1 < size; i++) {
        level[i] = (char)(i % (width + 1) == width ? '/' : "..........ttcbwm"[below(state, 16)]);
    }
    level[below(state, size / (width + 1)) * (width + 1) + below(state, width)] = 'p';
    return level;
}

static const char *random_source(uint32_t *state) {
    const char *rules = "";
    for (uint32_t i = 0; i < RULES; i++) {
        rules = arena_format(test_arena(), "%s%s", rules, random_rule(state));
    }
    return sketch_source((Sketch){.rules = rules, .level = random_level(state)});
}

static void open_session(Session *session, const char *source, size_t spare_memory) {
    *session = (Session){0};
    Diagnostics diagnostics = {.arena = &session->arena};
    const Game *game =
        lang_compile(source, strlen(source), files_refusing("no files"), &diagnostics);
    assert_non_null(game);
    assert_true(pack_write(game, (PackOptions){.rules_only = true}, &diagnostics, &session->pack));
    const Pack *pack = buffer_at(&session->pack, 0);
    const size_t size = engine_memory_needed(pack, 0, sizeof(void *)) + spare_memory;
    const EngineMemory memory = {arena_alloc(&session->arena, 1024), 1024,
                                 memset(arena_alloc(&session->arena, size), 0xA5, size), size};
    engine_init(&session->engine, pack, memory, (EngineHooks){0});
    replay_start(&session->replay, &session->engine, (ReplayHooks){0}, 0, "0");
}

static void close_session(Session *session) {
    buffer_free(&session->pack);
    arena_free(&session->arena);
}

static uint32_t board_hash(const Session *session) {
    uint32_t hash = HASH_START;
    for (uint32_t object = 0; object < session->engine.pack->objects.count; object++) {
        const uint8_t *plane = sight_plane(&session->engine, object);
        for (uint32_t i = 0; i < session->engine.level->plane_bytes; i++) {
            hash = hash_number(hash, plane[i]);
        }
    }
    return hash;
}

static void skipping_rules_changes_nothing(void **state) {
    (void)state;
    for (uint32_t game = 0, seed = 1; game < GAMES; game++) {
        const char *source = random_source(&seed);
        Session lazy;
        Session eager;
        open_session(&lazy, source, 0);
        open_session(&eager, source, 0);
        for (uint32_t i = 0; i < MOVES / 2; i++) {
            const char move = "udlrudlrxtzs"[below(&seed, 12)];
            phase_wake_all(&eager.engine);
            replay_move(&lazy.replay, move);
            replay_move(&eager.replay, move);
            if (board_hash(&lazy) != board_hash(&eager)) {
                fail_msg("move %u of game %u:\n%s", i, game, source);
            }
        }
        close_session(&lazy);
        close_session(&eager);
    }
}

static void undo_retraces_every_board(void **state) {
    (void)state;
    for (uint32_t game = 0, seed = 2; game < GAMES / 3; game++) {
        Session session;
        open_session(&session, random_source(&seed), 1 << 20);
        uint32_t boards[MOVES + 1] = {board_hash(&session)};
        uint32_t count = 1;
        for (uint32_t i = 0; i < MOVES; i++) {
            replay_move(&session.replay, "udlrudlrxs"[below(&seed, 10)]);
            boards[count] = board_hash(&session);
            count += boards[count] != boards[count - 1];
        }
        while (--count) {
            replay_move(&session.replay, 'z');
            assert_int_equal(board_hash(&session), boards[count - 1]);
        }
        close_session(&session);
    }
}

static void a_full_history_drops_only_its_oldest_moves(void **state) {
    (void)state;
    Session session;
    open_session(&session, sketch_source((Sketch){.prelude = "step_counter", .level = "p./.."}), 0);
    uint32_t boards[4];
    for (uint32_t i = 0; i < 20000; i++) {
        boards[i % 4] = board_hash(&session);
        replay_move(&session.replay, "rdlu"[i % 4]);
    }
    uint32_t undone = 0;
    for (uint32_t before = 0; before != board_hash(&session); undone++) {
        assert_int_equal(board_hash(&session), boards[(20000 - undone) % 4]);
        assert_int_equal(engine_tally(&session.engine).steps, 20000 - undone);
        before = board_hash(&session);
        replay_move(&session.replay, 'z');
    }
    assert_in_range(undone, 1000, 19999);
    close_session(&session);
}

static void ticks_never_crowd_a_move_out_of_the_history(void **state) {
    (void)state;
    const Sketch game = {.rules = "[ crate ] -> [ randomdir crate ]", .level = "p.w.c.c./..wc..c."};
    Session session;
    open_session(&session, sketch_source(game), 0);
    const uint32_t start = board_hash(&session);
    replay_move(&session.replay, 'r');
    for (uint32_t i = 0; i < 50000; i++) {
        replay_move(&session.replay, 't');
    }
    replay_move(&session.replay, 'z');
    assert_int_equal(board_hash(&session), start);
    close_session(&session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skipping_rules_changes_nothing),
        cmocka_unit_test(undo_retraces_every_board),
        cmocka_unit_test(a_full_history_drops_only_its_oldest_moves),
        cmocka_unit_test(ticks_never_crowd_a_move_out_of_the_history),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
