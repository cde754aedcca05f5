// Compiles the tests' games in memory, and stands in for a platform.
#include "tests/play/host_game.h"

#include <string.h>

#include "runtime/rules/board_query.h"
#include "src/pack/write.h"

enum {
    MEMORY_SIZE = 1 << 20,
    MOST_PIXELS = 1280 * 720,
    MOST_STEPS_A_FRAME = 1000,
};

static const char *or_empty(const char *text) {
    return text != NULL ? text : "";
}

const char *play_game_source(PlayGameSpec spec) {
    const char *title = spec.title != NULL ? spec.title : "Test";
    return arena_format(
        test_arena(),
        "%s%s\n%s\n\nOBJECTS\n\nBackground\ndarkblue\n\nWall\ngray\n\n"
        "Player\nyellow red\n.000.\n01010\n00000\n.000.\n.0.0.\n\n"
        "Crate\norange\n00000\n0...0\n0...0\n0...0\n00000\n\n"
        "Goal\ngreen\n\nHeart\npink\n\nSign\nbrown\n\n%s\n\n"
        "LEGEND\n\n. = Background\n# = Wall\nP = Player\n* = Crate\nG = Goal\nH = Heart\n"
        "S = Sign\n%s\n\nSOUNDS\n\n"
        "COLLISIONLAYERS\n\nBackground\nGoal, Heart, Sign\nPlayer, Wall, Crate\n%s\n\n"
        "RULES\n\n[ > Player | Crate ] -> [ > Player | > Crate ]\n%s\n\n"
        "WINCONDITIONS\n\nsome Player on Goal\n\nLEVELS\n\n%s\n",
        title[0] != '\0' ? "title " : "", title, or_empty(spec.prelude), or_empty(spec.objects),
        or_empty(spec.legend), or_empty(spec.layers), or_empty(spec.rules), or_empty(spec.levels));
}

const CompiledGame *compile_game_source(const char *source, PackOptions options) {
    CompiledGame *compiled = ARENA_NEW(test_arena(), CompiledGame, 1);
    Diagnostics *diagnostics = &compiled->diagnostics;
    diagnostics->arena = test_arena();
    compiled->game =
        lang_compile(source, strlen(source), files_always_failing("no files"), diagnostics);
    for (uint32_t i = 0; compiled->game == NULL && i < diagnostics->list.count; i++) {
        print_error("%s\n", diagnostics->list.items[i].message);
    }
    assert_non_null(compiled->game);
    Buffer bytes = {0};
    assert_true(pack_write(compiled->game, options, diagnostics, &bytes));
    compiled->pack = arena_copy(test_arena(), bytes.bytes, bytes.size);
    buffer_free(&bytes);
    return compiled;
}

const CompiledGame *compile_play_game(PlayGameSpec spec) {
    return compile_game_source(play_game_source(spec),
                               (PackOptions){.start_level = spec.start_level});
}

const char *open_level(uint32_t width, uint32_t height, uint32_t x, uint32_t y) {
    char *text = ARENA_NEW(test_arena(), char, (width + 1) * height + 1);
    for (uint32_t i = 0; i < (width + 1) * height; i++) {
        text[i] = i % (width + 1) == width ? '\n' : '.';
    }
    if (x < width && y < height) {
        text[y * (width + 1) + x] = 'P';
    }
    return text;
}

static uint32_t size_of(const SaveMemory *save_memory) {
    return save_memory->size > 0 ? save_memory->size : SAVE_MEMORY_SIZE;
}

static void read_save_memory(void *context, uint32_t offset, uint8_t *bytes, uint32_t count) {
    const SaveMemory *save_memory = context;
    assert_true(offset + count <= size_of(save_memory));
    memcpy(bytes, save_memory->bytes + offset, count);
}

static void write_save_memory(void *context, uint32_t offset, const uint8_t *bytes,
                              uint32_t count) {
    SaveMemory *save_memory = context;
    assert_true(offset + count <= size_of(save_memory));
    for (uint32_t i = 0; i < count; i++, save_memory->written++) {
        if (!save_memory->power_fails || save_memory->written < save_memory->fails_after) {
            save_memory->bytes[offset + i] = bytes[i];
        } else if (save_memory->written == save_memory->fails_after) {
            save_memory->bytes[offset + i] = (uint8_t)~bytes[i];
        }
    }
}

static HostGame *start(const CompiledGame *compiled, SaveMemory *save_memory, uint16_t width,
                       uint16_t height, bool is_dual) {
    static uint64_t memory[MEMORY_SIZE / sizeof(uint64_t)];
    static uint16_t pixel_pairs[MOST_PIXELS / 2];
    static HostGame host;
    host.compiled = compiled;
    host.is_dual = is_dual;
    host.touch = (Touch){0};
    // At the very end of the array, where a sanitizer sees any overrun.
    host.canvas = (Canvas){pixel_pairs + (MOST_PIXELS - width * height) / 2, width, height};
    const PlayPlatform platform = {
        .screen_width = width,
        .screen_height = height,
        .frame_microseconds = is_dual ? DUAL_FRAME_MICROSECONDS : FRAME_MICROSECONDS,
        .storage = {save_memory, save_memory != NULL ? size_of(save_memory) : 0, read_save_memory,
                    write_save_memory},
        .memory = {.large = memory, .large_size = sizeof memory},
    };
    if (is_dual) {
        dual_screen_start(&host.dual, compiled->pack, &platform);
    } else {
        play_start(&host.play, compiled->pack, &platform);
    }
    idle(&host, 1);
    return &host;
}

HostGame *host_start_with_screen(const CompiledGame *compiled, SaveMemory *save_memory,
                                 uint16_t width, uint16_t height) {
    return start(compiled, save_memory, width, height, false);
}

HostGame *host_start_dual(const CompiledGame *compiled, SaveMemory *save_memory) {
    return start(compiled, save_memory, DUAL_SCREEN_WIDTH, DUAL_SCREEN_HEIGHT, true);
}

HostGame *host_start(const CompiledGame *compiled, SaveMemory *save_memory) {
    return host_start_with_screen(compiled, save_memory, 240, 160);
}

HostGame *host_start_in_level(PlayGameSpec spec) {
    spec.start_level = 1;
    return host_start(compile_play_game(spec), NULL);
}

uint32_t button_of(char letter) {
    static const char letters[] = "udlrxzsmf";
    return 1U << (strchr(letters, letter) - letters);
}

static bool step(HostGame *host) {
    return host->is_dual ? dual_screen_step(&host->dual) : play_step(&host->play);
}

void hold(HostGame *host, uint32_t buttons, uint32_t frames) {
    for (uint32_t frame = 0; frame < frames; frame++) {
        if (host->is_dual) {
            dual_screen_sample(&host->dual, buttons, host->touch);
        } else {
            play_sample_buttons(&host->play, buttons);
        }
        for (uint32_t steps = 0; step(host); steps++) {
            assert_true(steps < MOST_STEPS_A_FRAME);
        }
    }
}

void idle(HostGame *host, uint32_t frames) {
    hold(host, 0, frames);
}

void tap(HostGame *host, const char *letters) {
    for (; *letters != '\0'; letters++) {
        hold(host, *letters == '.' ? 0 : button_of(*letters), 1);
        idle(host, *letters == '.' ? SECOND : 1);
    }
}

void tap_while_busy(HostGame *host, const char *letters) {
    for (; *letters != '\0'; letters++) {
        play_sample_buttons(&host->play, button_of(*letters));
        play_sample_buttons(&host->play, 0);
    }
}

bool board_has(const HostGame *host, const char *object, uint32_t x, uint32_t y) {
    const Game *game = host->compiled->game;
    uint32_t number = 0;
    while (strcmp(game->objects[number].name, object) != 0) {
        number++;
        assert_true(number < game->object_count);
    }
    return engine_object_column(host->play.game.engine, number, x, y) & 1;
}

uint32_t player_x(const HostGame *host) {
    uint32_t x = 0;
    uint32_t y = 0;
    assert_int_equal(host->play.screen.kind, SCREEN_BOARD);
    assert_true(engine_find_player(host->play.game.engine, &x, &y));
    return x;
}

uint32_t level_shown(const HostGame *host) {
    const GameState *game = &host->play.game;
    assert_int_equal(host->play.screen.kind, SCREEN_BOARD);
    return game->level->number + 1;
}

void assert_message(const HostGame *host, const char *text) {
    assert_int_equal(host->play.scene, SCENE_MESSAGE);
    assert_int_equal(host->play.screen.kind, SCREEN_PAGE);
    assert_string_equal(host->compiled->game->messages[host->play.message], text);
}

bool page_has(const HostGame *host, PackLabel label) {
    const Screen *screen = &host->play.screen;
    for (uint32_t i = 0; screen->kind == SCREEN_PAGE && i < screen->page.item_count; i++) {
        const PageItem *item = &screen->page.items[i];
        if (item->kind == PAGE_TEXT &&
            item->content.at == pack_label(host->compiled->pack, label)->letters.at) {
            return true;
        }
    }
    return false;
}

PackLabel selected_option(const HostGame *host) {
    return host->play.menu.options[host->play.menu.selected];
}

const uint8_t *picture(HostGame *host) {
    const Canvas canvas = host->canvas;
    screen_draw(&host->play.screen, &host->play.game, canvas);
    return arena_copy(test_arena(), canvas.pixel_pairs, (size_t)canvas.width * canvas.height);
}

uint32_t random_below(uint32_t *state, uint32_t limit) {
    *state = *state * 1664525 + 1013904223;
    return (*state >> 8) % limit;
}
