// Buttons and time. buttons_sample() may interrupt any other function here: it alone writes the
// clock and the queue's head, and they alone write its tail, so no lock is needed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "runtime/rules/move.h"

enum {
    BUTTON_UP = 1 << 0,
    BUTTON_DOWN = 1 << 1,
    BUTTON_LEFT = 1 << 2,
    BUTTON_RIGHT = 1 << 3,
    BUTTON_ACTION = 1 << 4,
    BUTTON_UNDO = 1 << 5,
    BUTTON_RESTART = 1 << 6,
    BUTTON_MENU = 1 << 7,
    BUTTON_FLY = 1 << 8,
};

enum {
    BUTTONS_DIRECTIONS = BUTTON_UP | BUTTON_DOWN | BUTTON_LEFT | BUTTON_RIGHT,
    BUTTONS_MOVES = BUTTONS_DIRECTIONS | BUTTON_ACTION,
    BUTTONS_ALL = 0x1FF,
    PRESS_QUEUE_SIZE = 64,
    MILLISECOND = 1000,
};

// In microseconds. It wraps round, so only differences mean anything.
typedef uint32_t Time;

typedef struct {
    uint32_t button; // 0 for none
    Time time;
} Press;

typedef struct {
    uint32_t frame_microseconds;
    volatile Time now;
    volatile uint32_t held;
    volatile uint32_t head;
    volatile uint32_t tail;
    volatile uint16_t queued_buttons[PRESS_QUEUE_SIZE];
    volatile Time queued_times[PRESS_QUEUE_SIZE];

    uint32_t repeatable; // the buttons taken since buttons_stop_repeating()
    Press latest;        // the last press or repeat
    bool is_repeating;
} Buttons;

typedef struct {
    uint32_t buttons;
    uint32_t delay_ms; // before the first repeat
    uint32_t interval_ms;
} RepeatRule;

// The button that makes a move. A tick has none, and gives 0.
uint32_t button_of_move(MoveKind kind);
// For any button but the menu's.
Move move_of_button(uint32_t button);

void buttons_sample(Buttons *buttons, uint32_t held);
// These two are for platforms whose sampling is no interrupt. A sample in which no time passes, so
// that changes between two frames keep their order:
void buttons_hold(Buttons *buttons, uint32_t held);
// One press of one button, which is not then held:
void buttons_press(Buttons *buttons, uint32_t button);

// Whether so long has passed, and at least one frame.
bool buttons_waited(const Buttons *buttons, Time since, uint32_t milliseconds);

// The oldest press that is waiting.
uint32_t buttons_peek(const Buttons *buttons);
// When that was pressed, if there is one.
Time buttons_peek_time(const Buttons *buttons);
Press buttons_take(Buttons *buttons);
// All the buttons that are waiting.
uint32_t buttons_waiting(const Buttons *buttons);
// Drops presses up to the first of one of `wanted`.
void buttons_skip_to(Buttons *buttons, uint32_t wanted);

// A held button whose time has come. Repeats are made on demand and not queued, so they cannot
// pile up behind a slow turn.
Press buttons_take_repeat(Buttons *buttons, RepeatRule rule);
// What is held now does nothing more until it is pressed again.
void buttons_stop_repeating(Buttons *buttons);
