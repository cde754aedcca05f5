// Presses are played in order and none is dropped for coming early. A move pressed during an
// `again` chain waits, and hurries the chain to a turn a frame. Only a chain or a turn that seems
// endless loses moves, so that undo, restart and the menu are never out of reach.
#include "runtime/play/turns.h"

enum {
    FIRST_REPEAT_MS = 250,          // longer than a tap
    FIRST_REALTIME_REPEAT_MS = 180, // where hesitation costs
    GIVE_UP_MS = 1000,
    MAX_HURRIED_TURNS = 120,
    MAX_ESCAPE_WAIT_MS = 2000,
};

static uint32_t allowed_buttons(const Pack *pack) {
    return BUTTONS_ALL & ~((pack->flags & PACK_NO_ACTION ? BUTTON_ACTION : 0U) |
                           (pack->flags & PACK_NO_UNDO ? BUTTON_UNDO : 0U) |
                           (pack->flags & PACK_NO_RESTART ? BUTTON_RESTART : 0U));
}

static uint32_t escape_buttons(const Turns *turns) {
    return allowed_buttons(turns->engine->pack) & ~(uint32_t)BUTTONS_MOVES;
}

static bool escape_is_overdue(const Turns *turns, Time since, uint32_t milliseconds) {
    return buttons_waited(turns->buttons, since, milliseconds) &&
           (buttons_waiting(turns->buttons) & escape_buttons(turns)) != 0;
}

static bool should_give_up(void *context) {
    Turns *turns = context;
    if (escape_is_overdue(turns, turns->work_started, GIVE_UP_MS)) {
        buttons_skip_to(turns->buttons, escape_buttons(turns));
        return true;
    }
    return false;
}

static void on_event(void *context, EngineEvent event, uint32_t value) {
    Turns *turns = context;
    if (event == EVENT_MESSAGE) {
        turns->message = value;
    } else if (event == EVENT_CHECKPOINT) {
        turns->has_new_checkpoint = true;
    }
}

void turns_init(Turns *turns, Engine *engine, Buttons *buttons, const Pack *pack,
                EngineMemory memory) {
    *turns = (Turns){.engine = engine, .buttons = buttons, .message = NO_MESSAGE};
    engine_init(engine, pack, memory, (EngineHooks){turns, on_event, should_give_up});
}

static void begin_work(Turns *turns) {
    turns->work_started = turns->buttons->now;
}

static TurnsResult end_turn(Turns *turns) {
    turns->last_turn = turns->work_started;
    return TURNS_PLAYED;
}

void turns_start_level(Turns *turns, uint32_t level, const char *seed) {
    turns->message = NO_MESSAGE;
    turns->has_new_checkpoint = false;
    begin_work(turns);
    engine_start_level(turns->engine, level, seed);
    end_turn(turns);
}

void turns_resume(Turns *turns) {
    turns->last_turn = turns->buttons->now;
    turns->last_tick = turns->buttons->now;
    turns->hurried_turns = 0;
}

void turns_go_back(Turns *turns, uint32_t button) {
    begin_work(turns);
    if (button == BUTTON_UNDO) {
        engine_undo(turns->engine);
    } else {
        engine_restart(turns->engine);
    }
    turns->hurried_turns = 0;
    end_turn(turns);
}

// ---- Presses ----

static Input input_of(uint32_t button) {
    switch (button) {
    case BUTTON_UP:
        return INPUT_UP;
    case BUTTON_DOWN:
        return INPUT_DOWN;
    case BUTTON_LEFT:
        return INPUT_LEFT;
    case BUTTON_RIGHT:
        return INPUT_RIGHT;
    default:
        return INPUT_ACTION;
    }
}

// Goes by when the button was pressed, so presses that waited for a slow turn are not too quick.
static bool is_throttled(Turns *turns, Press press) {
    const Pack *pack = turns->engine->pack;
    if (!(pack->flags & PACK_THROTTLE_MOVEMENT) || !(press.button & BUTTONS_DIRECTIONS)) {
        return false;
    }
    if (press.button == turns->last_direction.button &&
        (press.time - turns->last_direction.time) / MILLISECOND < pack->key_repeat_ms) {
        return true;
    }
    turns->last_direction = press;
    return false;
}

static TurnsResult play_press(Turns *turns, Press press) {
    if (!(press.button & allowed_buttons(turns->engine->pack)) || is_throttled(turns, press)) {
        return TURNS_THOUGHT;
    }
    if (press.button == BUTTON_MENU) {
        return TURNS_WANT_MENU;
    }
    if (!(press.button & BUTTONS_MOVES)) {
        turns_go_back(turns, press.button);
        return TURNS_PLAYED;
    }
    turns->hurried_turns = 0;
    engine_move(turns->engine, input_of(press.button));
    if (turns->engine->gave_up && buttons_peek(turns->buttons) == BUTTON_UNDO) {
        buttons_take(turns->buttons); // giving up has already taken the move back
    }
    return end_turn(turns);
}

static RepeatRule repeat_rule(const Pack *pack) {
    const uint32_t delay = pack->realtime_ms > 0 ? FIRST_REALTIME_REPEAT_MS : FIRST_REPEAT_MS;
    const uint32_t action = pack->flags & PACK_NO_REPEAT_ACTION ? 0 : BUTTON_ACTION;
    return (RepeatRule){
        .buttons = (BUTTONS_DIRECTIONS | BUTTON_UNDO | action) & allowed_buttons(pack),
        .delay_ms = pack->key_repeat_ms > delay ? pack->key_repeat_ms : delay,
        .interval_ms = pack->key_repeat_ms,
    };
}

// ---- Time ----

static void hurry(Turns *turns) {
    if (turns->hurried_turns++ == 0) {
        turns->hurried_since = turns->buttons->now;
    }
    if (escape_is_overdue(turns, turns->hurried_since, MAX_ESCAPE_WAIT_MS)) {
        buttons_skip_to(turns->buttons, escape_buttons(turns));
    }
}

static TurnsResult continue_chain(Turns *turns) {
    const uint32_t next = buttons_peek(turns->buttons);
    const Pack *pack = turns->engine->pack;
    if (next & ~(BUTTONS_MOVES & allowed_buttons(pack))) {
        return play_press(turns, buttons_take(turns->buttons));
    }
    if (next != 0 && turns->hurried_turns > MAX_HURRIED_TURNS) {
        buttons_skip_to(turns->buttons, escape_buttons(turns));
        return TURNS_THOUGHT;
    }
    if (!buttons_waited(turns->buttons, turns->last_turn, next != 0 ? 0 : pack->again_ms)) {
        return TURNS_IDLE;
    }
    if (next != 0) {
        hurry(turns);
    }
    engine_again(turns->engine);
    turns->last_tick = turns->buttons->now;
    return end_turn(turns);
}

static bool tick_is_due(const Turns *turns) {
    const uint32_t interval = turns->engine->pack->realtime_ms;
    return interval > 0 && buttons_waited(turns->buttons, turns->last_tick, interval);
}

// A tick that is less than a frame late keeps the beat. Time lost to slow turns is not made up.
static TurnsResult tick(Turns *turns) {
    const Time now = turns->buttons->now;
    const uint32_t interval = turns->engine->pack->realtime_ms * MILLISECOND;
    const uint32_t frame = turns->buttons->frame_microseconds;
    const bool is_on_beat = interval >= frame && now - turns->last_tick - interval < frame;
    turns->last_tick = is_on_beat ? turns->last_tick + interval : now;
    turns->hurried_turns = 0;
    engine_move(turns->engine, INPUT_TICK);
    return end_turn(turns);
}

// When turns are so slow that both are always due, ticks and the player take it in turns.
static TurnsResult take_input(Turns *turns) {
    Press press = {0};
    if (turns->tick_went_last || !tick_is_due(turns)) {
        press = buttons_take(turns->buttons);
        if (press.button == 0) {
            press = buttons_take_repeat(turns->buttons, repeat_rule(turns->engine->pack));
        }
    }
    if (press.button != 0) {
        turns->tick_went_last = false;
        return play_press(turns, press);
    }
    if (!tick_is_due(turns)) {
        return TURNS_IDLE;
    }
    turns->tick_went_last = true;
    return tick(turns);
}

TurnsResult turns_step(Turns *turns) {
    begin_work(turns);
    if (turns->engine->again == AGAIN_ASKED) {
        engine_look_ahead(turns->engine);
        return TURNS_THOUGHT;
    }
    return turns->engine->again == AGAIN_DUE ? continue_chain(turns) : take_input(turns);
}
