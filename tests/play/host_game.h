// Compiles a test game in memory and runs it on the host through play.h, frame by frame. It stands
// in for a platform, with buttons, a screen and save memory.
//
// Buttons are written as letters: u d l r, x action, z undo, s restart, m menu.
#pragma once

#include "format/text.h"
#include "runtime/play/touch/dual_screen.h"
#include "src/lang/compile.h"
#include "src/pack/write.h"
#include "tests/support/command.h"

enum {
    SAVE_MEMORY_SIZE = 32768,
    FRAME_MICROSECONDS = 16743,
    DUAL_FRAME_MICROSECONDS = 16715,
    SECOND = 60, // In frames.
};

// SaveMemory-backed save memory. When zeroed, it is blank and never fails.
typedef struct {
    uint8_t bytes[SAVE_MEMORY_SIZE];
    uint32_t size; // 0 means SAVE_MEMORY_SIZE.
    uint32_t written;
    bool power_fails;
    // The power fails after this many bytes, and the byte being written then is garbled.
    uint32_t fails_after;
} SaveMemory;

typedef struct {
    const Game *game;
    Pack *pack;
    Diagnostics diagnostics;
} CompiledGame;

typedef struct {
    union {
        Play play;
        DualScreenPlay dual; // Its first member is its Play.
    };
    bool is_dual;
    Touch touch; // This is sampled along with the buttons.
    const CompiledGame *compiled;
    Canvas canvas;
} HostGame;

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
} PlayGameSpec;

const char *play_game_source(PlayGameSpec spec);
const CompiledGame *compile_game_source(const char *source, PackOptions options);
const CompiledGame *compile_play_game(PlayGameSpec spec);
// A level of floor, with the player at (x, y) if that is inside it.
const char *open_level(uint32_t width, uint32_t height, uint32_t x, uint32_t y);

// Only one game runs at a time: starting one ends the last. A null `save_memory` saves nothing.
HostGame *host_start_with_screen(const CompiledGame *compiled, SaveMemory *save_memory,
                                 uint16_t width, uint16_t height);
HostGame *host_start(const CompiledGame *compiled, SaveMemory *save_memory);
HostGame *host_start_dual(const CompiledGame *compiled, SaveMemory *save_memory);
// Compiles the game and starts it in its first level.
HostGame *host_start_in_level(PlayGameSpec spec);

uint32_t button_of(char letter);
void hold(HostGame *host, uint32_t buttons, uint32_t frames);
void idle(HostGame *host, uint32_t frames);
// Holds each button for one frame, and releases it for one. A '.' waits a second.
void tap(HostGame *host, const char *letters);
// Does the same without stepping the game, as happens during a slow turn.
void tap_while_busy(HostGame *host, const char *letters);

bool board_has(const HostGame *host, const char *object, uint32_t x, uint32_t y);
uint32_t player_x(const HostGame *host);
// Counts from 1.
uint32_t level_shown(const HostGame *host);
void assert_message(const HostGame *host, const char *text);
bool page_has(const HostGame *host, PackLabel label);
PackLabel selected_option(const HostGame *host);

// Draws the screen, and returns a copy of its palette indexes.
const uint8_t *picture(HostGame *host);

// A seeded generator for property tests.
uint32_t random_below(uint32_t *state, uint32_t limit);
