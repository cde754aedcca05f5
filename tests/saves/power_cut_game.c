// Level 1 is won in a step. In level 2 a step right turns every heart into a sign, and a step down
// turns them back.
#include "tests/saves/power_cut_game.h"

#include <string.h>

#include "runtime/rules/board_query.h"
#include "tests/saves/fixtures.h"

enum {
    WIDTH = 24,
    HEIGHT = 16,
};

static PlayGameSpec game_spec_of(const char *title) {
    char *level = arena_format(test_arena(), "%s", open_level(WIDTH, HEIGHT, 0, 0));
    for (size_t x = 0; x < WIDTH; x++) {
        level[(HEIGHT - 1) * (size_t)(WIDTH + 1) + x] = 'H';
    }
    return (PlayGameSpec){
        .title = title,
        .prelude = "level_select\nstep_counter",
        .rules = "[ right Player ] [ Heart ] -> [ right Player ] [ Sign ]\n"
                 "[ down Player ] [ Sign ] -> [ down Player ] [ Heart ]\n"
                 "[ moving Player ] [ Wall ] -> checkpoint",
        .levels = arena_format(test_arena(), "PG\n\n%.*s#%s", WIDTH - 1, level, level + WIDTH)};
}

const char *write_power_cut_game(const char *title) {
    return scratch_file("power_cut_game.txt", play_game_source(game_spec_of(title)));
}

static uint32_t steps_in_level_2(const HostGame *host) {
    uint32_t x = 0;
    uint32_t y = 0;
    assert_true(engine_find_player(host->play.game.engine, &x, &y));
    assert_int_equal(game_scalars(&host->play.game).steps, x + y);
    for (uint32_t column = 0; column < WIDTH; column++) {
        assert_true(board_has(host, x > 0 && y == 0 ? "sign" : "heart", column, HEIGHT - 1));
    }
    return x + y;
}

uint32_t count_saved_presses(const uint8_t *storage, size_t size) {
    static const CompiledGame *compiled;
    static SaveMemory save_memory;
    compiled = compiled ? compiled : compile_play_game(game_spec_of(NULL));
    save_memory_load(&save_memory, storage, size);
    HostGame *host = host_start(compiled, &save_memory);
    tap(host, "x");
    return level_shown(host) == 1 ? 0 : 1 + steps_in_level_2(host);
}
