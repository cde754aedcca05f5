// Presses are kept in a ring buffer with their times, so none is lost while a slow turn runs. Key
// repeat is worked out from the buttons that are still held.
#include "runtime/play/buttons.h"

enum {
    MAX_WAIT_MS = UINT32_MAX / MILLISECOND / 2,
};

static const uint16_t BUTTON_OF_MOVE[MOVE_KIND_COUNT] = {
    [MOVE_UP] = BUTTON_UP,           [MOVE_DOWN] = BUTTON_DOWN,     [MOVE_LEFT] = BUTTON_LEFT,
    [MOVE_RIGHT] = BUTTON_RIGHT,     [MOVE_ACTION] = BUTTON_ACTION, [MOVE_UNDO] = BUTTON_UNDO,
    [MOVE_RESTART] = BUTTON_RESTART, [MOVE_FLY] = BUTTON_FLY,
};

uint32_t button_of_move(MoveKind kind) {
    return BUTTON_OF_MOVE[kind];
}

Move move_of_button(uint32_t button) {
    MoveKind kind = 0;
    while (kind + 1 < MOVE_KIND_COUNT && BUTTON_OF_MOVE[kind] != button) {
        kind++;
    }
    return move_of_kind(kind);
}

// Moves may not fill the whole queue, so that undo, restart and above all the menu always find
// room.
static uint32_t queue_limit_for(uint32_t button) {
    if (button == BUTTON_MENU) {
        return PRESS_QUEUE_SIZE;
    }
    return PRESS_QUEUE_SIZE - (button & (BUTTONS_MOVES | BUTTON_FLY) ? 4 : 1);
}

static uint32_t lowest_button(uint32_t buttons) {
    return buttons & (0U - buttons);
}

void buttons_press(Buttons *buttons, uint32_t button) {
    if (buttons->head - buttons->tail < queue_limit_for(button)) {
        buttons->queued_buttons[buttons->head % PRESS_QUEUE_SIZE] = (uint16_t)button;
        buttons->queued_times[buttons->head % PRESS_QUEUE_SIZE] = buttons->now;
        buttons->head++;
    }
}

void buttons_set_held(Buttons *buttons, uint32_t held) {
    for (uint32_t newly_held = held & ~buttons->held & BUTTONS_ALL; newly_held != 0;
         newly_held &= newly_held - 1) {
        buttons_press(buttons, lowest_button(newly_held));
    }
    buttons->held = held;
}

void buttons_sample(Buttons *buttons, uint32_t held) {
    buttons->now += buttons->frame_microseconds;
    buttons_set_held(buttons, held);
}

bool buttons_has_elapsed(const Buttons *buttons, Time since, uint32_t milliseconds) {
    const uint32_t passed = buttons->now - since;
    const uint32_t wanted = milliseconds < MAX_WAIT_MS ? milliseconds : MAX_WAIT_MS;
    return passed > 0 && passed >= wanted * MILLISECOND;
}

uint32_t buttons_peek(const Buttons *buttons) {
    const uint32_t tail = buttons->tail;
    return tail != buttons->head ? buttons->queued_buttons[tail % PRESS_QUEUE_SIZE] : 0;
}

Time buttons_peek_time(const Buttons *buttons) {
    return buttons->queued_times[buttons->tail % PRESS_QUEUE_SIZE];
}

Press buttons_take(Buttons *buttons) {
    const uint32_t button = buttons_peek(buttons);
    if (button == 0) {
        return (Press){0};
    }
    buttons->latest = (Press){button, buttons_peek_time(buttons)};
    buttons->tail++;
    buttons->repeatable |= button;
    buttons->is_repeating = false;
    return buttons->latest;
}

uint32_t buttons_waiting(const Buttons *buttons) {
    uint32_t waiting = 0;
    for (uint32_t i = buttons->tail; i != buttons->head; i++) {
        waiting |= buttons->queued_buttons[i % PRESS_QUEUE_SIZE];
    }
    return waiting;
}

void buttons_discard_until(Buttons *buttons, uint32_t wanted) {
    while (buttons_peek(buttons) & ~wanted) {
        buttons->tail++;
    }
}

Press buttons_take_repeat(Buttons *buttons, RepeatRule rule) {
    const uint32_t held = buttons->held & buttons->repeatable & rule.buttons;
    const uint32_t wait = buttons->is_repeating ? rule.interval_ms : rule.delay_ms;
    // The queue is read after `held`: a button pressed anew just now is a press, not a repeat.
    if (held == 0 || buttons_peek(buttons) != 0 ||
        !buttons_has_elapsed(buttons, buttons->latest.time, wait)) {
        return (Press){0};
    }
    const uint32_t latest = held & buttons->latest.button;
    buttons->latest = (Press){latest != 0 ? latest : lowest_button(held), buttons->now};
    buttons->is_repeating = true;
    return buttons->latest;
}
