// Runs a ROM in the emulator and the same pack on the host, frame by frame with the same buttons.
// Every frame of the ROM is compared with the host's screen_draw(), so this also checks animation,
// which `tesela shot` does not show.
#pragma once

#include "tests/emulated/session.h"
#include "tests/play/host_game.h"

enum {
    LOCKSTEP_HISTORY_FRAMES = 128, // frames
};

typedef struct {
    Session *session;
    HostGame *host;
    SaveMemory *save_memory; // the host's
    uint32_t frame;
    uint32_t hashes[LOCKSTEP_HISTORY_FRAMES]; // of the host's latest pictures
    // Frames in which the ROM did not show the host's picture of the frame before.
    uint32_t late_frames;
} Lockstep;

// Builds the ROM and switches both on. `art` is as for --art.
Lockstep *lockstep_open(const char *game, uint32_t start_level, uint32_t art);
void lockstep_close(Lockstep *lockstep);
void lockstep_power_cycle(Lockstep *lockstep);
// The ROM's clocks start later than the host's. This goes through the menu, which resets them.
void lockstep_align(Lockstep *lockstep);

// Holds the PAD_ bits of `keys`. Fails at a frame that is none of the host's latest pictures.
void lockstep_hold(Lockstep *lockstep, uint32_t keys, uint32_t frames);
// Taps each move, and gives it `frames` in all.
void lockstep_play(Lockstep *lockstep, const char *moves, uint32_t frames);
// Holds each direction in turn, round a figure of eight, and then stands still for as long.
void lockstep_walk_figure_eight(Lockstep *lockstep, uint32_t frames_per_direction);

// Whether the host is on a page, or its board has come to rest after the last move.
bool lockstep_host_is_still(const Lockstep *lockstep);
// Taps a move, and lets both run until the host is still and the ROM shows the same.
void lockstep_step(Lockstep *lockstep, char move);
// The same for a tap of the pen. tests/play/touch_screen.h finds where, on the host.
void lockstep_touch(Lockstep *lockstep, Touch touch);

// What the host shows now, in the console's colours.
void lockstep_host_picture(const Lockstep *lockstep, Picture *picture);
