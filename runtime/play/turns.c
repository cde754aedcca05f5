// Presses are played in order and none is dropped for coming early. A move pressed during an
// `again` chain waits, and hurries the chain to a turn a frame. Only a chain or a turn that seems
// endless loses moves, so that undo, restart and the menu are never out of reach.
#include "runtime/play/turns.h"

#include "runtime/play/staging/glide.h"

enum {
    FIRST_REPEAT_MS = 250,          // longer than a tap
    FIRST_REALTIME_REPEAT_MS = 180, // where hesitation costs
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
static uint32_t escape_buttons(const Turns *turns) {
    const uint32_t undo = turns->work == WORK_START ? 0 : BUTTON_UNDO;
    return allowed_buttons(turns->game) & (undo | BUTTON_RESTART | BUTTON_MENU);
}

// If an escape is waiting, drops the presses ahead of it.
static bool skip_to_escape(Turns *turns) {
    if ((buttons_waiting(turns->buttons) & escape_buttons(turns)) == 0) {
        return false;
    }
    buttons_skip_to(turns->buttons, escape_buttons(turns));
    return true;
}

// Likewise, once the escape has waited too long.
static bool make_way(Turns *turns, Time since, uint32_t milliseconds) {
    return buttons_waited(turns->buttons, since, milliseconds) && skip_to_escape(turns);
}

static bool should_give_up(void *context) {
    Turns *turns = context;
    const Onlooker *onlooker = &turns->onlooker;
    if (!(onlooker->should_yield && onlooker->should_yield(onlooker->context)) &&
        !make_way(turns, turns->work_started, TURNS_GIVE_UP_MS)) {
        return false;
    }
    turns->unfinished = turns->work;
    return true;
}

static void on_event(void *context, EngineEvent event, uint32_t value) {
    Turns *turns = context;
    if (event == EVENT_MESSAGE) {
        turns->message = value;
    } else if (event == EVENT_CHECKPOINT) {
        turns->has_new_checkpoint = true;
    } else {
        sounds_play(turns->sounds, value);
    }
}

void turns_init(Turns *turns, GameState *game, Buttons *buttons, const Sounds *sounds,
                EngineMemory memory) {
    *turns = (Turns){.game = game, .buttons = buttons, .sounds = sounds, .message = NO_MESSAGE};
    const Pack *pack = sounds->pack;
    const uint32_t frame = buttons->frame_microseconds;
    turns->timing = (Timing){pack->again_ms, pack->realtime_ms,
                             pack->flags & PACK_THROTTLE_MOVEMENT ? pack->key_repeat_ms : 0,
                             glide_frames(pack, frame) * frame};
    turns->last_step = buttons->now - frame;
    game_init(game, pack, memory);
    engine_set_hooks(game->engine, (EngineHooks){turns, on_event, should_give_up});
}

static void begin(Turns *turns, Work work) {
    turns->work = work;
    turns->unfinished = WORK_NONE;
    turns->work_started = turns->buttons->now;
    if (work != WORK_CHAIN) {
        turns->last_turn = turns->work_started;
        turns->hurried_turns = 0;
    }
}

static void report_move(const Turns *turns, Move move) {
    if (turns->onlooker.on_move && turns->unfinished == WORK_NONE) {
        turns->onlooker.on_move(turns->onlooker.context, move);
    }
}

// Whatever was caused before belongs to another start.
static void begin_level(Turns *turns, bool is_from_save) {
    turns->message = NO_MESSAGE;
    turns->has_new_checkpoint = false;
    begin(turns, is_from_save ? WORK_NONE : WORK_START);
    if (turns->onlooker.on_start) {
        turns->onlooker.on_start(turns->onlooker.context, is_from_save);
    }
}

void turns_start_level(Turns *turns, uint32_t level, Seed seed) {
    turns->level = level;
    turns->seed = seed;
    begin_level(turns, false);
    game_start_level(turns->game, level, seed.text);
    turns->allowed_buttons = allowed_buttons(turns->game);
}

void turns_start_from_save(Turns *turns) {
    begin_level(turns, true);
}

void turns_resume(Turns *turns) {
    turns->last_turn = turns->buttons->now;
    turns->last_tick = turns->buttons->now;
    turns->hurried_turns = 0;
}

void turns_go_back(Turns *turns, uint32_t button) {
    if (button == BUTTON_UNDO && turns->unfinished == WORK_MOVE) {
        begin(turns, WORK_NONE); // giving up has already taken the move back
    } else if (button == BUTTON_RESTART || turns->unfinished != WORK_START) {
        begin(turns, button == BUTTON_RESTART ? WORK_RESTART : WORK_NONE);
        game_play(turns->game, move_of_button(button));
        report_move(turns, move_of_button(button));
    }
}

// Returns false for a flight that could not be made. If the move has led to another map and that
// map's rules are given up, only they are left to do.
static bool play_move(Turns *turns, Move move) {
    begin(turns, move.kind == MOVE_TICK ? WORK_NONE : WORK_MOVE);
    const uint32_t outcome = game_play(turns->game, move);
    turns->move = outcome & OUTCOME_ENTERED_MAP ? move_of_kind(MOVE_TICK) : move;
    if (move.kind == MOVE_FLY && !outcome) {
        return false;
    }
    report_move(turns, move);
    return true;
}

static bool end_step(Turns *turns) {
    turns->move = move_of_kind(MOVE_TICK);
    begin(turns, WORK_MOVE);
    if (!game_end_step(turns->game)) {
        return false;
    }
    turns->last_step = turns->buttons->now;
    return true;
}

// ---- Presses ----

// Goes by when the button was pressed, so presses that waited for a slow turn are not too quick.
static bool is_throttled(Turns *turns, Press press) {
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

static TurnsResult play_press(Turns *turns, Press press) {
    if (!(press.button & turns->allowed_buttons) || is_throttled(turns, press)) {
        return TURNS_THOUGHT;
    }
    if (press.button == BUTTON_MENU) {
        return TURNS_WANT_MENU;
    }
    if (press.button & BUTTONS_MOVES && game_is_out_of_moves(turns->game)) {
        return TURNS_THOUGHT;
    }
    if (press.button & (BUTTON_UNDO | BUTTON_RESTART)) {
        turns_go_back(turns, press.button);
        return TURNS_PLAYED;
    }
    return play_move(turns, move_of_button(press.button)) ? TURNS_PLAYED : TURNS_THOUGHT;
}

// Where steps take time, directions repeat at the pace of those, and action not at all.
static RepeatRule repeat_rule(const Turns *turns) {
    const Pack *pack = turns->game->pack;
    const uint32_t delay = pack->realtime_ms > 0 ? FIRST_REALTIME_REPEAT_MS : FIRST_REPEAT_MS;
    const uint32_t action = pack->flags & PACK_NO_REPEAT_ACTION ? 0 : BUTTON_ACTION;
    const uint32_t moves = turns->game->has_timed_steps ? 0 : BUTTONS_DIRECTIONS | action;
    return (RepeatRule){
        .buttons = (BUTTON_UNDO | moves) & turns->allowed_buttons,
        .delay_ms = pack->key_repeat_ms > delay ? pack->key_repeat_ms : delay,
        .interval_ms = pack->key_repeat_ms,
    };
}

// ---- Timed steps ----

_Static_assert(BUTTON_UP == 1 << MOVE_UP && BUTTON_DOWN == 1 << MOVE_DOWN &&
                   BUTTON_LEFT == 1 << MOVE_LEFT && BUTTON_RIGHT == 1 << MOVE_RIGHT,
               "a set of direction buttons is a set of directions");

// A step is never cut short. A frame has one step at most, so that each turn on the spot and each
// arrival is seen.
static bool is_between_steps(const Turns *turns) {
    const Time now = turns->buttons->now;
    return now != turns->last_step && (turns->game->hero_motion != HERO_STEPPING ||
                                       now - turns->step_began >= turns->timing.step_microseconds);
}

// Taps are played one by one. But presses of one frame count as held together, and so do those
// that still are.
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

// The next press or, with no gap after the last step, a direction that is held.
static Press take_step(Turns *turns) {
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

static void hurry(Turns *turns) {
    if (turns->hurried_turns++ == 0) {
        turns->hurried_since = turns->buttons->now;
    }
    make_way(turns, turns->hurried_since, MAX_ESCAPE_WAIT_MS);
}

static TurnsResult continue_chain(Turns *turns) {
    const uint32_t next = buttons_peek(turns->buttons);
    if (next & ~((BUTTONS_MOVES | BUTTON_FLY) & turns->allowed_buttons)) {
        return play_press(turns, buttons_take(turns->buttons));
    }
    if (next != 0 && turns->hurried_turns > MAX_HURRIED_TURNS) {
        buttons_skip_to(turns->buttons, escape_buttons(turns));
        return TURNS_THOUGHT;
    }
    if (!buttons_waited(turns->buttons, turns->last_turn, next != 0 ? 0 : turns->timing.again_ms)) {
        return TURNS_IDLE;
    }
    begin(turns, WORK_CHAIN);
    if (next != 0) {
        hurry(turns);
    }
    turns->last_turn = turns->work_started;
    game_again(turns->game);
    turns->last_tick = turns->buttons->now;
    return TURNS_PLAYED;
}

static bool tick_is_due(const Turns *turns) {
    const uint32_t interval = turns->timing.tick_ms;
    return interval > 0 && buttons_waited(turns->buttons, turns->last_tick, interval);
}

// A tick that is less than a frame late keeps the beat. Time lost to slow turns is not made up.
static TurnsResult tick(Turns *turns) {
    const Time now = turns->buttons->now;
    const uint32_t interval = turns->timing.tick_ms * MILLISECOND;
    const uint32_t frame = turns->buttons->frame_microseconds;
    const bool is_on_beat = interval >= frame && now - turns->last_tick - interval < frame;
    turns->last_tick = is_on_beat ? turns->last_tick + interval : now;
    play_move(turns, move_of_kind(MOVE_TICK));
    return TURNS_PLAYED;
}

static Press take_press(Turns *turns) {
    const Press press =
        turns->game->has_timed_steps ? take_step(turns) : buttons_take(turns->buttons);
    return press.button ? press : buttons_take_repeat(turns->buttons, repeat_rule(turns));
}

// When turns are so slow that both are always due, ticks and the player take it in turns.
static TurnsResult take_input(Turns *turns) {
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

static void look_ahead(Turns *turns) {
    begin(turns, WORK_CHAIN);
    game_look_ahead(turns->game);
}

// The button that ended the work comes first. If that was the menu, the game must lose nothing.
static TurnsResult finish_work(Turns *turns) {
    if (skip_to_escape(turns)) {
        return play_press(turns, buttons_take(turns->buttons));
    }
    if (turns->unfinished == WORK_START) {
        turns_start_level(turns, turns->level, turns->seed);
    } else if (turns->unfinished == WORK_RESTART) {
        turns_go_back(turns, BUTTON_RESTART);
    } else if (turns->unfinished == WORK_MOVE) {
        play_move(turns, turns->move);
    } else {
        look_ahead(turns);
    }
    return TURNS_PLAYED;
}

static TurnsResult work(Turns *turns) {
    if (turns->unfinished != WORK_NONE) {
        return finish_work(turns);
    }
    if (turns->game->again == AGAIN_ASKED) {
        look_ahead(turns);
        return TURNS_THOUGHT;
    }
    return turns->game->again == AGAIN_DUE ? continue_chain(turns) : take_input(turns);
}

TurnsResult turns_step(Turns *turns) {
    const TurnsResult result = work(turns);
    if (result == TURNS_PLAYED && turns->game->outcomes & OUTCOME_STEPPED) {
        turns->step_began = turns->buttons->now;
    }
    return result;
}
