// Compiles the tests' games in memory, and stands in for a platform.
#include "tests/play/console.h"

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

const char *recipe_source(Recipe recipe) {
    const char *title = recipe.title != NULL ? recipe.title : "Test";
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
        title[0] != '\0' ? "title " : "", title, or_empty(recipe.prelude), or_empty(recipe.objects),
        or_empty(recipe.legend), or_empty(recipe.layers), or_empty(recipe.rules),
        or_empty(recipe.levels));
}

const Cartridge *cartridge_of_source(const char *source, PackOptions options) {
    Cartridge *cartridge = ARENA_NEW(test_arena(), Cartridge, 1);
    Diagnostics *diagnostics = &cartridge->diagnostics;
    diagnostics->arena = test_arena();
    cartridge->game =
        lang_compile(source, strlen(source), files_always_failing("no files"), diagnostics);
    for (uint32_t i = 0; cartridge->game == NULL && i < diagnostics->list.count; i++) {
        print_error("%s\n", diagnostics->list.items[i].message);
    }
    assert_non_null(cartridge->game);
    Buffer bytes = {0};
    assert_true(pack_write(cartridge->game, options, diagnostics, &bytes));
    cartridge->pack = arena_copy(test_arena(), bytes.bytes, bytes.size);
    buffer_free(&bytes);
    return cartridge;
}

const Cartridge *cartridge_make(Recipe recipe) {
    return cartridge_of_source(recipe_source(recipe),
                               (PackOptions){.start_level = recipe.start_level});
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

static uint32_t size_of(const Battery *battery) {
    return battery->size > 0 ? battery->size : BATTERY_SIZE;
}

static void read_battery(void *context, uint32_t offset, uint8_t *bytes, uint32_t count) {
    const Battery *battery = context;
    assert_true(offset + count <= size_of(battery));
    memcpy(bytes, battery->bytes + offset, count);
}

static void write_battery(void *context, uint32_t offset, const uint8_t *bytes, uint32_t count) {
    Battery *battery = context;
    assert_true(offset + count <= size_of(battery));
    for (uint32_t i = 0; i < count; i++, battery->written++) {
        if (!battery->power_fails || battery->written < battery->fails_after) {
            battery->bytes[offset + i] = bytes[i];
        } else if (battery->written == battery->fails_after) {
            battery->bytes[offset + i] = (uint8_t)~bytes[i];
        }
    }
}

static Console *start(const Cartridge *cartridge, Battery *battery, uint16_t width, uint16_t height,
                      bool is_dual) {
    static uint64_t memory[MEMORY_SIZE / sizeof(uint64_t)];
    static uint16_t pixel_pairs[MOST_PIXELS / 2];
    static Console console;
    console.cartridge = cartridge;
    console.is_dual = is_dual;
    console.touch = (Touch){0};
    // At the very end of the array, where a sanitizer sees any overrun.
    console.canvas = (Canvas){pixel_pairs + (MOST_PIXELS - width * height) / 2, width, height};
    const PlayPlatform platform = {
        .screen_width = width,
        .screen_height = height,
        .frame_microseconds = is_dual ? DUAL_FRAME_MICROSECONDS : FRAME_MICROSECONDS,
        .storage = {battery, battery != NULL ? size_of(battery) : 0, read_battery, write_battery},
        .memory = {.large = memory, .large_size = sizeof memory},
    };
    if (is_dual) {
        dual_screen_start(&console.dual, cartridge->pack, &platform);
    } else {
        play_start(&console.play, cartridge->pack, &platform);
    }
    idle(&console, 1);
    return &console;
}

Console *switch_on_with_screen(const Cartridge *cartridge, Battery *battery, uint16_t width,
                               uint16_t height) {
    return start(cartridge, battery, width, height, false);
}

Console *switch_on_dual(const Cartridge *cartridge, Battery *battery) {
    return start(cartridge, battery, DUAL_SCREEN_WIDTH, DUAL_SCREEN_HEIGHT, true);
}

Console *switch_on(const Cartridge *cartridge, Battery *battery) {
    return switch_on_with_screen(cartridge, battery, 240, 160);
}

Console *switch_on_in_level(Recipe recipe) {
    recipe.start_level = 1;
    return switch_on(cartridge_make(recipe), NULL);
}

uint32_t button_of(char letter) {
    static const char letters[] = "udlrxzsmf";
    return 1U << (strchr(letters, letter) - letters);
}

static bool step(Console *console) {
    return console->is_dual ? dual_screen_step(&console->dual) : play_step(&console->play);
}

void hold(Console *console, uint32_t buttons, uint32_t frames) {
    for (uint32_t frame = 0; frame < frames; frame++) {
        if (console->is_dual) {
            dual_screen_sample(&console->dual, buttons, console->touch);
        } else {
            play_sample_buttons(&console->play, buttons);
        }
        for (uint32_t steps = 0; step(console); steps++) {
            assert_true(steps < MOST_STEPS_A_FRAME);
        }
    }
}

void idle(Console *console, uint32_t frames) {
    hold(console, 0, frames);
}

void tap(Console *console, const char *letters) {
    for (; *letters != '\0'; letters++) {
        hold(console, *letters == '.' ? 0 : button_of(*letters), 1);
        idle(console, *letters == '.' ? SECOND : 1);
    }
}

void tap_while_busy(Console *console, const char *letters) {
    for (; *letters != '\0'; letters++) {
        play_sample_buttons(&console->play, button_of(*letters));
        play_sample_buttons(&console->play, 0);
    }
}

bool board_has(const Console *console, const char *object, uint32_t x, uint32_t y) {
    const Game *game = console->cartridge->game;
    uint32_t number = 0;
    while (strcmp(game->objects[number].name, object) != 0) {
        number++;
        assert_true(number < game->object_count);
    }
    return engine_object_column(console->play.game.engine, number, x, y) & 1;
}

uint32_t player_x(const Console *console) {
    uint32_t x = 0;
    uint32_t y = 0;
    assert_int_equal(console->play.screen.kind, SCREEN_BOARD);
    assert_true(engine_find_player(console->play.game.engine, &x, &y));
    return x;
}

uint32_t level_shown(const Console *console) {
    const GameState *game = &console->play.game;
    assert_int_equal(console->play.screen.kind, SCREEN_BOARD);
    return game->level->number + 1;
}

void assert_message(const Console *console, const char *text) {
    assert_int_equal(console->play.scene, SCENE_MESSAGE);
    assert_int_equal(console->play.screen.kind, SCREEN_PAGE);
    assert_string_equal(console->cartridge->game->messages[console->play.message], text);
}

bool page_has(const Console *console, PackLabel label) {
    const Screen *screen = &console->play.screen;
    for (uint32_t i = 0; screen->kind == SCREEN_PAGE && i < screen->page.item_count; i++) {
        const PageItem *item = &screen->page.items[i];
        if (item->kind == PAGE_TEXT &&
            item->content.at == pack_label(console->cartridge->pack, label)->letters.at) {
            return true;
        }
    }
    return false;
}

PackLabel selected_option(const Console *console) {
    return console->play.menu.options[console->play.menu.selected];
}

const uint8_t *picture(Console *console) {
    const Canvas canvas = console->canvas;
    screen_draw(&console->play.screen, &console->play.game, canvas);
    return arena_copy(test_arena(), canvas.pixel_pairs, (size_t)canvas.width * canvas.height);
}

uint32_t random_below(uint32_t *state, uint32_t limit) {
    *state = *state * 1664525 + 1013904223;
    return (*state >> 8) % limit;
}
