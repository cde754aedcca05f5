// Presses are played in order, and none is dropped for coming early. A move that is pressed during
// an `again` chain waits, and speeds the chain up to one turn a frame.
//
// Undo, restart and the menu are the escape buttons, and must always work. So when a chain or a
// single turn seems endless, and only then, the waiting moves are dropped to let an escape button
// through.
#include "runtime/play/turns.h"

#include "runtime/play/tween.h"

enum {
    FIRST_REPEAT_MS = 250,          // This is longer than a tap lasts.
    FIRST_REALTIME_REPEAT_MS = 180, // A real-time game punishes delay.
    MAX_HURRIED_TURNS = 120,
    MAX_ESCAPE_WAIT_MS = 2000,
};

static uint32_t allowed_buttons(const GameState *game) {
    uint32_t buttons = BUTTON_MENU;
    for (MoveKind kind = 0; kind < MOVE_KIND_COUNT; kind++) {
        buttons |= game_allows(game, kind) ? button_of_move(kind) : 0;
    }
    return buttons;
}

// A level that is starting has nothing to undo.
static uint32_t escape_buttons(const TurnScheduler *turns) {
    const uint32_t undo = turns->current_kind == TURN_KIND_START ? 0 : BUTTON_UNDO;
    return allowed_buttons(turns->game) & (undo | BUTTON_RESTART | BUTTON_MENU);
}

// If an escape button is waiting, drops the presses ahead of it and returns true.
static bool skip_to_escape(TurnScheduler *turns) {
    if ((buttons_waiting(turns->buttons) & escape_buttons(turns)) == 0) {
        return false;
    }
    buttons_discard_until(turns->buttons, escape_buttons(turns));
    return true;
}

// Does the same, but only once the given time has passed.
static bool skip_to_escape_after(TurnScheduler *turns, Time since, uint32_t milliseconds) {
    return buttons_has_elapsed(turns->buttons, since, milliseconds) && skip_to_escape(turns);
}

// The engine calls this periodically during a long turn.
static bool should_interrupt(void *context) {
    TurnScheduler *turns = context;
    const TurnHooks *turn_hooks = &turns->turn_hooks;
    if (!(turn_hooks->should_yield && turn_hooks->should_yield(turn_hooks->context)) &&
        !skip_to_escape_after(turns, turns->turn_started_at, TURNS_INTERRUPT_AFTER_MS)) {
        return false;
    }
    turns->unfinished = turns->current_kind;
    return true;
}

static void on_event(void *context, EngineEvent event, uint32_t value) {
    TurnScheduler *turns = context;
    if (event == EVENT_MESSAGE) {
        turns->message = value;
    } else if (event == EVENT_CHECKPOINT) {
        turns->has_new_checkpoint = true;
    } else {
        sounds_play_effect(turns->sounds, value);
    }
}

void turns_init(TurnScheduler *turns, GameState *game, Buttons *buttons, const Sounds *sounds,
                EngineMemory memory) {
    *turns =
        (TurnScheduler){.game = game, .buttons = buttons, .sounds = sounds, .message = NO_MESSAGE};
    const Pack *pack = sounds->pack;
    const uint32_t frame = buttons->frame_microseconds;
    turns->timing = (Timing){pack->again_ms, pack->realtime_ms,
                             pack->flags & PACK_THROTTLE_MOVEMENT ? pack->key_repeat_ms : 0,
                             tween_frames(pack, frame) * frame};
    turns->last_step = buttons->now - frame;
    game_init(game, pack, memory);
    engine_set_hooks(game->engine, (EngineHooks){turns, on_event, should_interrupt});
}

static void begin_turn(TurnScheduler *turns, TurnKind kind) {
    turns->current_kind = kind;
    turns->unfinished = TURN_KIND_NONE;
    turns->turn_started_at = turns->buttons->now;
    if (kind != TURN_KIND_AGAIN) {
        turns->last_turn = turns->turn_started_at;
        turns->hurried_turns = 0;
    }
}

static void report_move(TurnScheduler *turns, Move move) {
    turns->move_count += move.kind != MOVE_TICK;
    if (turns->turn_hooks.on_move && turns->unfinished == TURN_KIND_NONE) {
        turns->turn_hooks.on_move(turns->turn_hooks.context, move);
    }
}

// A pending message or checkpoint belongs to the previous start, so it is dropped.
static void begin_level(TurnScheduler *turns, bool is_from_save) {
    turns->message = NO_MESSAGE;
    turns->has_new_checkpoint = false;
    turns->move_count = 0;
    begin_turn(turns, is_from_save ? TURN_KIND_NONE : TURN_KIND_START);
    if (turns->turn_hooks.on_start) {
        turns->turn_hooks.on_start(turns->turn_hooks.context, is_from_save);
    }
}

void turns_start_level(TurnScheduler *turns, uint32_t level, Seed seed) {
    turns->level = level;
    turns->seed = seed;
    begin_level(turns, false);
    game_start_level(turns->game, level, seed.text);
    turns->allowed_buttons = allowed_buttons(turns->game);
}

void turns_start_from_save(TurnScheduler *turns) {
    begin_level(turns, true);
}

void turns_resume(TurnScheduler *turns) {
    turns->last_turn = turns->buttons->now;
    turns->last_tick = turns->buttons->now;
    turns->hurried_turns = 0;
}

void turns_undo_or_restart(TurnScheduler *turns, uint32_t button) {
    if (button == BUTTON_UNDO && turns->unfinished == TURN_KIND_MOVE) {
        begin_turn(turns, TURN_KIND_NONE); // Interrupting the move has already undone it.
    } else if (button == BUTTON_RESTART || turns->unfinished != TURN_KIND_START) {
        begin_turn(turns, button == BUTTON_RESTART ? TURN_KIND_RESTART : TURN_KIND_NONE);
        game_play(turns->game, move_of_button(button));
        report_move(turns, move_of_button(button));
    }
}

// Returns false for a flight that could not be made. If the move enters another map and that map's
// rules are interrupted, only the rules must run again, so a tick is recorded in place of the move.
static bool play_move(TurnScheduler *turns, Move move) {
    begin_turn(turns, move.kind == MOVE_TICK ? TURN_KIND_NONE : TURN_KIND_MOVE);
    const uint32_t outcome = game_play(turns->game, move);
    turns->move = outcome & OUTCOME_ENTERED_MAP ? move_of_kind(MOVE_TICK) : move;
    if (move.kind == MOVE_FLY && !outcome) {
        return false;
    }
    report_move(turns, move);
    return true;
}

static bool end_step(TurnScheduler *turns) {
    turns->move = move_of_kind(MOVE_TICK);
    begin_turn(turns, TURN_KIND_MOVE);
    if (!game_end_step(turns->game)) {
        return false;
    }
    turns->last_step = turns->buttons->now;
    return true;
}

// ---- Presses ----

// This compares the times of the presses and not of their turns, so that presses that queued up
// behind a slow turn do not count as too quick.
static bool is_throttled(TurnScheduler *turns, Press press) {
    if (!(press.button & BUTTONS_DIRECTIONS)) {
        return false;
    }
    if (press.button == turns->last_direction.button &&
        (press.time - turns->last_direction.time) / MILLISECOND < turns->timing.throttle_ms) {
        return true;
    }
    turns->last_direction = press;
    return false;
}

static TurnsResult play_press(TurnScheduler *turns, Press press) {
    if (!(press.button & turns->allowed_buttons) || is_throttled(turns, press)) {
        return TURNS_NO_CHANGE;
    }
    if (press.button == BUTTON_MENU) {
        return TURNS_MENU_REQUESTED;
    }
    if (press.button & BUTTONS_MOVES && game_is_out_of_moves(turns->game)) {
        return TURNS_NO_CHANGE;
    }
    if (press.button & (BUTTON_UNDO | BUTTON_RESTART)) {
        turns_undo_or_restart(turns, press.button);
        return TURNS_PLAYED;
    }
    return play_move(turns, move_of_button(press.button)) ? TURNS_PLAYED : TURNS_NO_CHANGE;
}

// With timed steps, a held direction repeats at the pace of the steps instead, and the action
// button does not repeat.
static RepeatRule repeat_rule(const TurnScheduler *turns) {
    const Pack *pack = turns->game->pack;
    const uint32_t delay = pack->realtime_ms > 0 ? FIRST_REALTIME_REPEAT_MS : FIRST_REPEAT_MS;
    const uint32_t action = pack->flags & PACK_NO_REPEAT_ACTION ? 0 : BUTTON_ACTION;
    const uint32_t moves = turns->game->has_timed_steps ? 0 : BUTTONS_DIRECTIONS | action;
    return (RepeatRule){
        .buttons = (BUTTON_UNDO | moves) & turns->allowed_buttons,
        .delay_ms = max_u32(pack->key_repeat_ms, delay),
        .interval_ms = pack->key_repeat_ms,
    };
}

// ---- Timed steps ----

_Static_assert(BUTTON_UP == 1 << MOVE_UP && BUTTON_DOWN == 1 << MOVE_DOWN &&
                   BUTTON_LEFT == 1 << MOVE_LEFT && BUTTON_RIGHT == 1 << MOVE_RIGHT,
               "a set of direction buttons is a set of directions");

// A step is never cut short. A frame has at most one step, so that the player sees each turn on the
// spot and each arrival.
static bool is_between_steps(const TurnScheduler *turns) {
    const Time now = turns->buttons->now;
    return now != turns->last_step && (turns->game->hero_motion != HERO_STEPPING ||
                                       now - turns->step_began >= turns->timing.step_microseconds);
}

// Takes the next direction from the queue. Separate taps are played one by one, but directions that
// were pressed in the same frame, or are all still held, are taken together.
static uint32_t take_directions(Buttons *buttons) {
    const Press first = buttons_take(buttons);
    uint32_t taken = first.button;
    for (uint32_t next; (next = buttons_peek(buttons)) & BUTTONS_DIRECTIONS & ~taken;) {
        const bool is_same_frame = buttons_peek_time(buttons) == first.time && next > taken;
        if (!is_same_frame && (taken | next) & ~buttons->held) {
            break;
        }
        taken |= buttons_take(buttons).button;
    }
    return taken;
}

// Returns the next press or, failing that, a held direction, so that walking has no gap between
// steps.
static Press take_step_press(TurnScheduler *turns) {
    Buttons *buttons = turns->buttons;
    const Time now = buttons->now;
    const uint32_t next = buttons_peek(buttons);
    if (next & ~(uint32_t)BUTTONS_DIRECTIONS) {
        turns->last_step = now;
        return buttons_take(buttons);
    }
    const uint32_t pressed = next ? take_directions(buttons) : 0;
    const uint32_t held = buttons->held & buttons->repeatable & ~buttons_waiting(buttons);
    const uint32_t button =
        BUTTONS_DIRECTIONS &
        1U << game_choose_direction(turns->game, pressed, held & BUTTONS_DIRECTIONS);
    const bool is_due = next || button != turns->game->hero_facing ||
                        now - turns->last_step >= turns->timing.step_microseconds;
    if (!button || !is_due) {
        return (Press){0};
    }
    turns->last_step = now;
    return (Press){button, now};
}

// ---- Time ----

static void count_hurried_turn(TurnScheduler *turns) {
    if (turns->hurried_turns++ == 0) {
        turns->hurried_since = turns->buttons->now;
    }
    skip_to_escape_after(turns, turns->hurried_since, MAX_ESCAPE_WAIT_MS);
}

static TurnsResult continue_chain(TurnScheduler *turns) {
    const uint32_t next = buttons_peek(turns->buttons);
    if (next & ~((BUTTONS_MOVES | BUTTON_FLY) & turns->allowed_buttons)) {
        return play_press(turns, buttons_take(turns->buttons));
    }
    if (next != 0 && turns->hurried_turns > MAX_HURRIED_TURNS) {
        buttons_discard_until(turns->buttons, escape_buttons(turns));
        return TURNS_NO_CHANGE;
    }
    if (!buttons_has_elapsed(turns->buttons, turns->last_turn,
                             next != 0 ? 0 : turns->timing.again_ms)) {
        return TURNS_IDLE;
    }
    begin_turn(turns, TURN_KIND_AGAIN);
    if (next != 0) {
        count_hurried_turn(turns);
    }
    turns->last_turn = turns->turn_started_at;
    game_again(turns->game);
    turns->last_tick = turns->buttons->now;
    return TURNS_PLAYED;
}

static bool tick_is_due(const TurnScheduler *turns) {
    const uint32_t interval = turns->timing.tick_ms;
    return interval > 0 && buttons_has_elapsed(turns->buttons, turns->last_tick, interval);
}

// A tick that is less than a frame late keeps to the original schedule. Time that is lost to slow
// turns is not made up.
static TurnsResult tick(TurnScheduler *turns) {
    const Time now = turns->buttons->now;
    const uint32_t interval = turns->timing.tick_ms * MILLISECOND;
    const uint32_t frame = turns->buttons->frame_microseconds;
    const bool is_on_schedule = interval >= frame && now - turns->last_tick - interval < frame;
    turns->last_tick = is_on_schedule ? turns->last_tick + interval : now;
    play_move(turns, move_of_kind(MOVE_TICK));
    return TURNS_PLAYED;
}

static Press take_press(TurnScheduler *turns) {
    const Press press =
        turns->game->has_timed_steps ? take_step_press(turns) : buttons_take(turns->buttons);
    return press.button ? press : buttons_take_repeat(turns->buttons, repeat_rule(turns));
}

// When turns are so slow that a tick and a press are always both due, the two alternate.
static TurnsResult take_input(TurnScheduler *turns) {
    const bool is_ready = is_between_steps(turns);
    if (is_ready && turns->game->hero_motion != HERO_STANDING && end_step(turns)) {
        return TURNS_PLAYED;
    }
    const bool may_press = is_ready && (turns->tick_went_last || !tick_is_due(turns));
    const Press press = may_press ? take_press(turns) : (Press){0};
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

static void look_ahead(TurnScheduler *turns) {
    begin_turn(turns, TURN_KIND_AGAIN);
    game_look_ahead(turns->game);
}

// The button that interrupted the turn is handled first. If that was the menu, the turn is run
// again afterwards, so that pausing loses nothing.
static TurnsResult resume_unfinished(TurnScheduler *turns) {
    if (skip_to_escape(turns)) {
        return play_press(turns, buttons_take(turns->buttons));
    }
    if (turns->unfinished == TURN_KIND_START) {
        turns_start_level(turns, turns->level, turns->seed);
    } else if (turns->unfinished == TURN_KIND_RESTART) {
        turns_undo_or_restart(turns, BUTTON_RESTART);
    } else if (turns->unfinished == TURN_KIND_MOVE) {
        play_move(turns, turns->move);
    } else {
        look_ahead(turns);
    }
    return TURNS_PLAYED;
}

static TurnsResult choose_and_play(TurnScheduler *turns) {
    if (turns->unfinished != TURN_KIND_NONE) {
        return resume_unfinished(turns);
    }
    if (turns->game->again == AGAIN_ASKED) {
        look_ahead(turns);
        return TURNS_NO_CHANGE;
    }
    return turns->game->again == AGAIN_DUE ? continue_chain(turns) : take_input(turns);
}

TurnsResult turns_step(TurnScheduler *turns) {
    const TurnsResult result = choose_and_play(turns);
    if (result == TURNS_PLAYED && turns->game->outcomes & OUTCOME_STEPPED) {
        turns->step_began = turns->buttons->now;
    }
    return result;
}
