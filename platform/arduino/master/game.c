// The game's main loop. A tick in which something moves draws a frame, and frames come at an even
// pace. Other ticks are short, so that a key has an effect at once.
#include "platform/arduino/master/master.h"

#include <stddef.h>

#include "platform/arduino/link.h"
#include "platform/arduino/master/drivers/drivers.h"

_Static_assert((uint8_t)WORLD_NONE == LINK_NO_SONG, "a song's number goes to the slave as it is");

enum {
    FRAME_MS = 47,
    MIN_TICK_MS = 8,
    SAVE_STANDING_MS = 500,  // the position is saved after standing for this long,
    SAVE_WALKING_MS = 10000, // or after walking for this long
};

typedef enum {
    WALKING,
    READING_OPENING,
    READING_SIGN,
    READING_ENDING,
} Activity;

typedef struct {
    ArduinoContents contents;
    WorldHero hero;
    ArduinoAddress next_page; // while text is shown; 0 on its last page
    uint8_t activity;
    bool has_moved; // since the last save
    uint8_t taps;   // keys that went down during a step
    uint16_t drawn_ms;
    uint16_t saved_ms;
    CellWindow cells;
} Game;

static uint8_t hero_keys(uint8_t keys) {
    return (uint8_t)((keys & KEY_LEFT ? 1 << WORLD_LEFT : 0) | (keys & KEY_UP ? 1 << WORLD_UP : 0) |
                     (keys & KEY_RIGHT ? 1 << WORLD_RIGHT : 0) |
                     (keys & KEY_DOWN ? 1 << WORLD_DOWN : 0) | (keys & KEY_A ? HERO_KEY_READ : 0) |
                     (keys & KEY_SELECT ? HERO_KEY_FLY : 0));
}

static void draw(Game *game, uint8_t events) {
    const WorldHero *hero = &game->hero;
    const WorldView world_view = world_view_around_hero(
        hero, (WorldViewWindow){ARDUINO_WIDTH, ARDUINO_HEIGHT, ARDUINO_CELL_SIZE},
        world_view_lag(hero, ARDUINO_CELL_SIZE));
    const uint16_t pose = hero->place.facing * HERO_POSE_COUNT + world_hero_pose(hero);
    uint16_t hero_tile;
    sram_read(game->contents.poses + pose * sizeof hero_tile, &hero_tile, sizeof hero_tile);
    cell_window_update(&game->cells, hero, &world_view, events);
    clock_wait(game->drawn_ms, FRAME_MS);
    game->drawn_ms = clock_ms();
    scene_draw(&game->contents, &game->cells, &world_view, hero_tile);
}

static void save(Game *game) {
    saves_write(&game->hero);
    game->has_moved = false;
    game->saved_ms = clock_ms();
}

// Returns whether a step is ending on an ordinary cell. One onto a door or the goal has more to do.
static bool is_ending_plain_step(const WorldHero *hero) {
    WorldPlace place = hero->place;
    return hero->tick == HERO_STEP_TICKS &&
           !(world_locate(NULL, &place) & (WORLD_CELL_TRIGGER | WORLD_CELL_GOAL));
}

static void save_if_due(Game *game) {
    if (!game->has_moved) {
        game->saved_ms = clock_ms();
    } else if (clock_since(game->drawn_ms) >= SAVE_STANDING_MS ||
               (clock_since(game->saved_ms) >= SAVE_WALKING_MS &&
                is_ending_plain_step(&game->hero))) {
        save(game);
    }
}

static void show_page_at(Game *game, Activity activity, ArduinoAddress page) {
    game->activity = (uint8_t)activity;
    game->taps = 0;
    game->next_page = page_show(&game->contents, page);
}

static void read_sign(Game *game) {
    ArduinoAddress page;
    sram_read(game->contents.messages + (ArduinoAddress)world_hero_sign(&game->hero) * sizeof page,
              &page, sizeof page);
    show_page_at(game, READING_SIGN, page);
}

// The world is shown for one frame before the opening text.
static void read_opening(Game *game) {
    if (game->contents.opening) {
        clock_wait(clock_ms(), FRAME_MS);
        show_page_at(game, READING_OPENING, game->contents.opening);
    }
}

// The next game starts at the beginning, even if the power goes during the ending.
static void win(Game *game) {
    world_hero_start(&game->hero, NULL);
    save(game);
    show_page_at(game, READING_ENDING, game->contents.ending);
}

// The press that closes the last page must not open the sign again.
static void close_pages(Game *game) {
    const bool has_won = game->activity == READING_ENDING;
    game->activity = WALKING;
    game->hero.ignored |= HERO_KEY_READ;
    draw(game, HERO_JUMPED);
    if (has_won) {
        read_opening(game);
    }
}

static void turn_page(Game *game) {
    if (game->next_page) {
        show_page_at(game, game->activity, game->next_page);
    } else {
        close_pages(game);
    }
}

// The hero reads the keys only between steps, and not while going through a door, so taps are kept
// until then.
static void walk(Game *game, uint8_t presses) {
    const uint8_t keys = game->taps | presses;
    const bool reads_keys = game->hero.tick == 0 || is_ending_plain_step(&game->hero);
    game->taps = reads_keys ? 0 : keys;
    const uint8_t events = world_hero_tick(&game->hero, hero_keys(keys | keypad_held()));
    if (events & HERO_MOVED) {
        draw(game, events);
        game->has_moved = true;
    }
    if (events & HERO_WON) {
        win(game);
    } else if (events & HERO_READS_SIGN) {
        read_sign(game);
    }
}

// The opening text does not hold up play: any key but A closes it, and then acts as usual.
static void tick(Game *game) {
    const uint8_t presses = keypad_take_presses();
    if (game->activity == READING_OPENING && (presses | keypad_held()) & ~KEY_A) {
        close_pages(game);
    }
    if (game->activity == WALKING) {
        walk(game, presses);
    } else if (presses & KEY_A) {
        turn_page(game);
    }
    save_if_due(game);
}

// Shows the notice until one of `keys` is pressed, and stores that key in `answer`. It also waits
// for the key's release, so that the key does nothing in the game.
static Fault ask(SaveNotice notice, uint8_t keys, uint8_t *answer) {
    notice_save(notice);
    keypad_take_presses();
    *answer = 0;
    Fault fault = FAULT_NONE;
    while (!fault && (!*answer || keypad_held() & *answer)) {
        clock_wait(clock_ms(), MIN_TICK_MS);
        *answer = (uint8_t)(*answer | (keypad_take_presses() & keys));
        fault = slave_poll(LINK_NO_SONG);
    }
    return fault;
}

// A save that was restored whole is written again if it had another id or the older format. One
// that was not stays as it is until the hero moves, in case a later version has his place again.
static Fault restore(Game *game, uint16_t address) {
    const SaveNotice loss = saves_restore(address, &game->hero);
    if (loss != SAVE_NOTICE_NONE) {
        uint8_t answer;
        return ask(loss, KEY_A, &answer);
    }
    save(game);
    return FAULT_NONE;
}

static Fault start(Game *game) {
    sram_read(0, &game->contents, sizeof game->contents);
    world_cache_clear();
    world_hero_start(&game->hero, NULL);
    const FoundSaves saves = saves_open(&game->contents);
    uint8_t answer = 0;
    Fault fault = FAULT_NONE;
    if (saves.offered != NO_SAVE) {
        fault = ask(SAVE_NOTICE_OFFER, KEY_A | KEY_SELECT, &answer);
    }
    const uint16_t address = answer == KEY_A ? saves.offered : saves.own;
    if (!fault && address != NO_SAVE) {
        fault = restore(game, address);
    }
    if (fault) {
        return fault;
    }
    draw(game, HERO_JUMPED);
    if (address == NO_SAVE) {
        read_opening(game);
    }
    keypad_take_presses();
    return FAULT_NONE;
}

Fault game_play(void) {
    Game game = {.activity = WALKING};
    const Fault start_fault = start(&game);
    if (start_fault) {
        return start_fault;
    }
    for (uint16_t began = clock_ms();; began = clock_ms()) {
        const uint16_t song =
            game.activity == READING_ENDING ? game.contents.ending_song : game.hero.song;
        const Fault fault = slave_poll((uint8_t)song);
        if (fault && game.hero.tick == 0) {
            if (game.has_moved) {
                save(&game);
            }
            return fault;
        }
        if (fault) {
            game.hero.ignored = UINT8_MAX; // lets the step finish without starting another
        }
        tick(&game);
        clock_wait(began, MIN_TICK_MS);
    }
}
