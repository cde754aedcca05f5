// The queue of button presses, and the game's clock.
//
// buttons_sample() may interrupt any other function here. No lock is needed, because only it writes
// the clock and the head of the queue, and only the others write the tail.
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

// A time in microseconds. It wraps round, so only differences are meaningful.
typedef uint32_t Time;

typedef struct {
    uint32_t button; // 0 means that nothing was pressed.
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

    // The buttons taken since the board was last shown, which alone may repeat.
    uint32_t repeatable;
    Press latest; // The last press or repeat.
    bool is_repeating;
} Buttons;

typedef struct {
    uint32_t buttons;
    uint32_t delay_ms; // The wait before the first repeat.
    uint32_t interval_ms;
} RepeatRule;

// Returns the button that makes a move, or 0 for a tick, which has none.
uint32_t button_of_move(MoveKind kind);
// The inverse of that. It accepts any button but BUTTON_MENU.
Move move_of_button(uint32_t button);

// Advances the clock by one frame, and queues a press for each button that is newly held.
void buttons_sample(Buttons *buttons, uint32_t held);
// The next two are only for platforms whose sampling is not an interrupt.
//
// Samples without advancing the clock, so that changes between two frames keep their order.
void buttons_set_held(Buttons *buttons, uint32_t held);
// Queues one press of one button, without marking it as held.
void buttons_press(Buttons *buttons, uint32_t button);

// Returns whether this much time, and at least one frame, has passed.
bool buttons_has_elapsed(const Buttons *buttons, Time since, uint32_t milliseconds);

// Returns the button of the oldest waiting press, or 0.
uint32_t buttons_peek(const Buttons *buttons);
// Returns the time of that press, which must exist.
Time buttons_peek_time(const Buttons *buttons);
Press buttons_take(Buttons *buttons);
// Returns the set of all buttons that have a press waiting.
uint32_t buttons_waiting(const Buttons *buttons);
// Discards presses until the next is one of `wanted`. With 0, it empties the queue.
void buttons_discard_until(Buttons *buttons, uint32_t wanted);

// Returns a repeat of a held button, if one is due. Repeats are made on demand and are not queued,
// so they cannot pile up behind a slow turn.
Press buttons_take_repeat(Buttons *buttons, RepeatRule rule);
