// A simulated console for the tests, which runs a game through play.h frame by frame.
//
// Buttons are written as letters: u d l r, x action, z undo, s restart, m menu.
#pragma once

#include "format/text.h"
#include "runtime/play/touch/dual_screen.h"
#include "src/lang/compile.h"
#include "src/pack/write.h"
#include "tests/support/command.h"

enum {
    BATTERY_SIZE = 32768,
    FRAME_MICROSECONDS = 16743,
    DUAL_FRAME_MICROSECONDS = 16715,
    SECOND = 60, // In frames.
};

// Battery-backed save memory. When zeroed, it is blank and never fails.
typedef struct {
    uint8_t bytes[BATTERY_SIZE];
    uint32_t size; // 0 means BATTERY_SIZE.
    uint32_t written;
    bool power_fails;
    // The power fails after this many bytes, and the byte being written then is garbled.
    uint32_t fails_after;
} Battery;

typedef struct {
    const Game *game;
    Pack *pack;
    Diagnostics diagnostics;
} Cartridge;

typedef struct {
    union {
        Play play;
        DualScreenPlay dual; // Its first member is its Play.
    };
    bool is_dual;
    Touch touch; // This is sampled along with the buttons.
    const Cartridge *cartridge;
    Canvas canvas;
} Console;

// The parts of a game made of Wall #, Player P, Crate *, Goal G, Heart H and Sign S, in which
// crates are pushed and a level is won by walking onto a goal. Null parts are empty.
typedef struct {
    const char *title; // "Test" if null
    const char *prelude;
    const char *objects;
    const char *legend;
    const char *layers;
    const char *rules;
    const char *levels;
    uint32_t start_level;
} Recipe;

const char *recipe_source(Recipe recipe);
const Cartridge *cartridge_of_source(const char *source, PackOptions options);
const Cartridge *cartridge_make(Recipe recipe);
// A level of floor, with the player at (x, y) if that is inside it.
const char *open_level(uint32_t width, uint32_t height, uint32_t x, uint32_t y);

// There is one console: switching it on ends the game before. A null battery saves nothing.
Console *switch_on_with_screen(const Cartridge *cartridge, Battery *battery, uint16_t width,
                               uint16_t height);
Console *switch_on(const Cartridge *cartridge, Battery *battery);
Console *switch_on_dual(const Cartridge *cartridge, Battery *battery);
// Boots straight into the recipe's first level.
Console *switch_on_in_level(Recipe recipe);

uint32_t button_of(char letter);
void hold(Console *console, uint32_t buttons, uint32_t frames);
void idle(Console *console, uint32_t frames);
// Holds each button for one frame, and releases it for one. A '.' waits a second.
void tap(Console *console, const char *letters);
// Does the same without stepping the game, as happens during a slow turn.
void tap_while_busy(Console *console, const char *letters);

bool board_has(const Console *console, const char *object, uint32_t x, uint32_t y);
uint32_t player_x(const Console *console);
// Counts from 1.
uint32_t level_shown(const Console *console);
void assert_message(const Console *console, const char *text);
bool page_has(const Console *console, PackLabel label);
PackLabel selected_option(const Console *console);

// Draws the screen, and returns a copy of its palette indexes.
const uint8_t *picture(Console *console);

// A seeded generator for property tests.
uint32_t random_below(uint32_t *state, uint32_t limit);
