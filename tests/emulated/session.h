// Builds a game's ROM and plays it in an emulator with real button presses. The frames that it
// shows are compared with the pictures of `tesela shot`.
#pragma once

#include EMULATOR_HEADER
#include "tests/support/command.h"

enum {
    FROM_TITLE = 0,
};

typedef struct {
    const char *game;
    const char *rom;
    uint32_t art; // as for --art
    Emulator *emulator;
    uint32_t level;       // `level` and `moves` are what shot is asked for
    const char *moves;    // may be set, when the game gets somewhere by other means
    uint32_t boot_frames; // from opening to the first picture
    Picture picture;      // the last frame
} Session;

// Builds the game's ROM, switches on, and waits for the first picture.
Session *session_open(const char *game, uint32_t start_level);
Session *session_open_in_art(const char *game, uint32_t start_level, uint32_t art);
// The same for a ROM that is built already.
Session *session_open_rom(const char *game, const char *rom, uint32_t start_level);
void session_close(Session *session);
// Returns the frames until the first picture.
uint32_t session_power_cycle(Session *session);

// Runs one frame. True if its picture differs from the one before.
bool session_frame(Session *session, uint32_t keys);
// Runs until the picture has been still for `frames`, and returns how often it changed.
uint32_t session_settle(Session *session, uint32_t frames);
// Taps a key, and checks that the picture changes exactly once: no frame is half drawn.
void session_turn_page(Session *session, uint32_t keys);

// The key of a move's letter; m is the menu's.
uint32_t session_key(char move);
// Adds a move to `moves`, and returns its key.
uint32_t session_record(Session *session, char move);
// Records a move, holds its key for one frame and lets go for one.
void session_tap(Session *session, char move);
// Taps each move, and checks that every frame is shot's picture from before or from after it.
// Returns the most frames that any took to show.
uint32_t session_play(Session *session, const char *moves);

Picture *session_shot(const Session *session);
void session_assert_shows(const Session *session, const Picture *expected);
void session_assert_equals_shot(const Session *session);
bool pictures_equal(const Picture *a, const Picture *b);
