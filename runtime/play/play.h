// A whole game as a player meets it: title, messages, levels, menu and saves. A platform runs
//
//     play_start();
//     for (;;) { busy = play_step(); show(play.screen); if (!busy) wait_for_next_frame(); }
//
// and calls play_sample_buttons() once every frame, from an interrupt where it has one.
#pragma once

#include "runtime/draw/screen.h"
#include "runtime/rules/engine.h"

enum {
    BUTTON_UP = 1 << 0,
    BUTTON_DOWN = 1 << 1,
    BUTTON_LEFT = 1 << 2,
    BUTTON_RIGHT = 1 << 3,
    BUTTON_ACTION = 1 << 4,
    BUTTON_UNDO = 1 << 5,
    BUTTON_RESTART = 1 << 6,
    BUTTON_MENU = 1 << 7,
};

// Bytes that outlive the power. They are written one at a time, in order. Size 0 saves nothing.
typedef struct {
    void *context;
    uint32_t size;
    void (*read)(void *context, uint32_t offset, uint8_t *bytes, uint32_t count);
    void (*write)(void *context, uint32_t offset, const uint8_t *bytes, uint32_t count);
} Storage;

typedef struct {
    uint16_t screen_width;
    uint16_t screen_height;
    uint32_t frame_microseconds;
    Storage storage;
    EngineMemory memory;
} PlayPlatform;

typedef struct {
    Engine engine;
    Screen screen;
} Play;

void play_start(Play *play, const Pack *pack, const PlayPlatform *platform);
// `held` is BUTTON_ bits. It may interrupt play_step(), and is the game's only clock.
void play_sample_buttons(Play *play, uint32_t held);
// Does one piece of work, a turn at most. True if there is more to do before the next frame.
bool play_step(Play *play);

// The size of Storage that every save of this game fits in.
uint32_t play_storage_needed(const Pack *pack);
