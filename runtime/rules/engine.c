// What follows from a turn's rules: cancel, restart, sounds, winning, checkpoints and `again`.
#include "runtime/rules/engine_internal.h"

#include "runtime/rules/layout.h"
#include "runtime/rules/phase.h"
#include "runtime/rules/turn.h"

typedef enum {
    CAUSE_PLAYER, // a turn that can be undone by itself
    CAUSE_TIME,   // a tick or an `again`, undone with the move before it
    CAUSE_START,  // run_rules_on_level_start, which cannot win
} Cause;

static void play_turn(Engine *engine, MoveKind input, Cause cause);
static void look_ahead(Engine *engine);

static void tell(const Engine *engine, EngineEvent event, uint32_t value) {
    if (engine->hooks.on_event) {
        engine->hooks.on_event(engine->hooks.context, event, value);
    }
}

static void play_sound(const Engine *engine, uint32_t event) {
    if (engine->pack->event_sounds[event] != PACK_NONE) {
        tell(engine, EVENT_SOUND, engine->pack->event_sounds[event]);
    }
}

static void announce_orders(const Engine *engine) {
    const Orders *orders = &engine->orders;
    for (uint32_t i = 0; i < orders->sfx_count; i++) {
        play_sound(engine, orders->sfx[i]);
    }
    if (orders_have(orders, PACK_COMMAND_MESSAGE)) {
        tell(engine, EVENT_MESSAGE, orders->message);
    }
}

static void take_checkpoint_if_ordered(Engine *engine) {
    if (orders_have(&engine->orders, PACK_COMMAND_CHECKPOINT)) {
        position_copy(&engine->checkpoint, &engine->board.settled);
        tell(engine, EVENT_CHECKPOINT, 0);
    }
}

// Leaves the board as it was last settled, with no motion.
static void drop_unsettled(Engine *engine) {
    turn_take_back(engine);
    engine->holds_next_turn = false;
}

void engine_restore(Engine *engine, const Position *position) {
    Board *board = &engine->board;
    engine_end_chain(engine);
    for (uint32_t slot = 0; slot < board->settled.plane_count; slot++) {
        const uint32_t object = object_of_slot(engine->pack, slot);
        Plane *plane = &board->planes[object];
        const Word *wanted = position_plane(engine->pack, position, object);
        const Word *const end = wanted + board->word_count;
        for (const Word *word = plane->words; wanted < end; word++, wanted++) {
            if (*word != *wanted) {
                board_flip(board, plane, (uint32_t)(word - plane->words), *word ^ *wanted);
            }
        }
    }
    engine_set_scalars(engine, position->scalars ? *position->scalars : board->scalars);
}

static void run_start_rules(Engine *engine) {
    if (engine->pack->flags & PACK_RUN_RULES_ON_LEVEL_START) {
        play_turn(engine, MOVE_TICK, CAUSE_START);
    }
}

static void restart(Engine *engine) {
    engine_restore(engine, &engine->checkpoint);
    engine->outcome |= OUTCOME_RESTARTED;
    play_sound(engine, PACK_SOUND_RESTART);
    engine->restarting = true;
    run_start_rules(engine);
    engine->restarting = false;
}

// The turn goes on afterwards, from the restarted board and with no orders left.
static void restart_by_rule(Engine *engine, Cause cause) {
    const uint32_t mark = engine->history.marks_made;
    restart(engine);
    if (engine->again == AGAIN_ASKED) {
        look_ahead(engine); // now, as its noises take the place of this turn's
        drop_unsettled(engine);
    }
    orders_clear(&engine->orders);
    if (cause == CAUSE_PLAYER) {
        history_mark_again(&engine->history, &engine->board, mark);
    }
}

static void cancel(Engine *engine) {
    turn_take_back(engine);
    play_sound(engine, PACK_SOUND_CANCEL);
}

static uint32_t steps_a_move(const Engine *engine) {
    return engine->pack->flags & PACK_STATUS_LINE ? 1 : 0;
}

// A status stays until the next move.
static void update_scalars(Engine *engine, Cause cause, bool is_step) {
    Scalars *scalars = &engine->board.scalars;
    if (cause == CAUSE_PLAYER) {
        scalars->steps += is_step ? steps_a_move(engine) : 0;
        scalars->status = NO_STATUS;
    }
    if (orders_have(&engine->orders, PACK_COMMAND_STATUS)) {
        scalars->status = engine->orders.status;
    }
}

// Returns whether the board has changed.
static bool settle(Engine *engine, Cause cause) {
    if (orders_have(&engine->orders, PACK_COMMAND_RESTART)) {
        announce_orders(engine);
        history_mark(&engine->history);
        if (!engine->restarting) {
            restart_by_rule(engine, cause);
            return false;
        }
    }
    const bool changed = board_differs(&engine->board);
    const bool is_step = changed || engine->level->move_limit;
    if (is_step && cause == CAUSE_PLAYER) {
        history_mark(&engine->history);
    }
    update_scalars(engine, cause, is_step);
    history_settle(&engine->history, &engine->board);
    return changed;
}

static void conclude_turn(Engine *engine, Cause cause) {
    const Orders *orders = &engine->orders;
    if (orders_have(orders, PACK_COMMAND_CANCEL)) {
        announce_orders(engine);
        cancel(engine);
        return;
    }
    engine->outcome |= OUTCOME_PLAYED;
    const bool changed = settle(engine, cause);
    for (uint32_t i = 0; i < engine->noises.count; i++) {
        tell(engine, EVENT_SOUND, engine->noises.list[i].sound);
    }
    announce_orders(engine);
    if (cause != CAUSE_START && (orders_have(orders, PACK_COMMAND_WIN) ||
                                 win_conditions_hold(&engine->board, &engine->hindrance))) {
        engine->outcome |= OUTCOME_WON;
        engine->again = AGAIN_NONE;
        play_sound(engine, PACK_SOUND_END_LEVEL);
        return;
    }
    take_checkpoint_if_ordered(engine);
    if (changed && orders_have(orders, PACK_COMMAND_AGAIN)) {
        engine->again = AGAIN_ASKED;
    }
}

static void play_turn(Engine *engine, MoveKind input, Cause cause) {
    engine->again = AGAIN_NONE;
    if (turn_run(engine, input)) {
        conclude_turn(engine, cause);
    }
}

static void play_move(Engine *engine, MoveKind input) {
    const uint32_t limit = engine->level->move_limit;
    if (input == MOVE_TICK) {
        play_turn(engine, input, CAUSE_TIME);
    } else if ((!limit || engine->board.scalars.steps < limit) &&
               (input != MOVE_ACTION || !(engine->pack->flags & PACK_NO_ACTION))) {
        engine->outcome |= (uint16_t)(1U << input);
        engine->has_just_restarted = false;
        play_turn(engine, input, CAUSE_PLAYER);
    }
}

static bool step_back(Engine *engine) {
    if (engine->holds_next_turn) {
        drop_unsettled(engine);
    }
    if (!history_undo(&engine->history, &engine->board, engine->level->move_limit)) {
        return false;
    }
    engine_end_chain(engine);
    return true;
}

static void undo(Engine *engine) {
    engine->outcome |= OUTCOME_TRIED_UNDO;
    engine->has_just_restarted = false;
    if (step_back(engine)) {
        engine->outcome |= OUTCOME_UNDONE;
        play_sound(engine, PACK_SOUND_UNDO);
    }
}

// A checkpoint may have too few moves left to win, so under a limit a second restart in a row goes
// back to the level's start.
static void restart_by_button(Engine *engine) {
    if (engine->has_just_restarted && engine->level->move_limit &&
        engine->checkpoint.scalars->steps > 0) {
        position_reset(engine->pack, &engine->checkpoint);
    }
    if (engine->again != AGAIN_NONE) {
        step_back(engine); // so that undoing the restart does not land in the middle of a chain
    }
    history_mark(&engine->history);
    restart(engine);
    engine->has_just_restarted = !engine->gave_up;
}

// Whether the turn just run, and not yet concluded, is worth playing.
static bool judge_next_turn(Engine *engine) {
    const Orders *orders = &engine->orders;
    const bool restarts = orders_have(orders, PACK_COMMAND_RESTART);
    if (restarts) {
        history_mark(&engine->history);
    }
    if (restarts || orders_have(orders, PACK_COMMAND_WIN) || board_differs(&engine->board)) {
        return true;
    }
    take_checkpoint_if_ordered(engine);
    return false;
}

static void look_ahead(Engine *engine) {
    engine->again = AGAIN_NONE;
    const uint32_t draws = engine->chance.draws;
    if (!turn_run(engine, MOVE_TICK)) {
        return;
    }
    if (orders_have(&engine->orders, PACK_COMMAND_CANCEL)) {
        cancel(engine);
        engine->again = engine->orders.bits == 1U << PACK_COMMAND_CANCEL ? AGAIN_NONE : AGAIN_DUE;
    } else if (judge_next_turn(engine)) {
        engine->again = AGAIN_DUE;
        // The language runs the turn a second time, which only chance can make end differently.
        engine->holds_next_turn =
            engine->chance.draws == draws && !(engine->rules->flags & PACK_RULES_MOVE_LATE);
        if (!engine->holds_next_turn) {
            turn_take_back(engine);
        }
    }
}

// ---- The calls that play ----

HOT TurnResult take_result(Engine *engine) {
    const TurnResult result = {engine->outcome, (uint8_t)engine->again, engine->gave_up};
    engine->outcome = 0;
    return result;
}

void engine_load(Engine *engine, const PackLevel *level) {
    engine->level = level;
    engine->again = AGAIN_NONE;
    engine->gave_up = engine->holds_next_turn = engine->has_just_restarted = false;
    engine->hindrance = (Hindrance){0};
    layout_level(engine);
    engine_wake_all_rules(engine);
}

TurnResult engine_start(Engine *engine, const char *seed) {
    if (engine->rules->flags & PACK_RULES_USE_CHANCE) {
        chance_seed(&engine->chance, seed);
    }
    play_sound(engine, PACK_SOUND_START_LEVEL);
    run_start_rules(engine);
    return take_result(engine);
}

TurnResult engine_play(Engine *engine, Move move) {
    if (move.kind <= MOVE_TICK) {
        play_move(engine, move.kind);
    } else if (move.kind == MOVE_UNDO) {
        undo(engine);
    } else if (move.kind == MOVE_RESTART && !(engine->pack->flags & PACK_NO_RESTART)) {
        restart_by_button(engine);
    }
    return take_result(engine);
}

TurnResult engine_look_ahead(Engine *engine) {
    look_ahead(engine);
    return take_result(engine);
}

TurnResult engine_again(Engine *engine) {
    if (engine->holds_next_turn) {
        engine->holds_next_turn = false;
        engine->again = AGAIN_NONE;
        conclude_turn(engine, CAUSE_TIME);
    } else {
        play_turn(engine, MOVE_TICK, CAUSE_TIME);
    }
    return take_result(engine);
}

void engine_end_chain(Engine *engine) {
    drop_unsettled(engine);
    engine->again = AGAIN_NONE;
}

// ---- Reading and setting ----

EngineHooks engine_set_hooks(Engine *engine, EngineHooks hooks) {
    const EngineHooks before = engine->hooks;
    engine->hooks = hooks;
    return before;
}

void engine_set_trail(Engine *engine, Trail *trail) {
    engine->trail = trail;
}

void engine_emit(const Engine *engine, EngineEvent event, uint32_t value) {
    if (value != PACK_NONE) {
        tell(engine, event, value);
    }
}

UndoCounts engine_undo_counts(const Engine *engine) {
    return (UndoCounts){engine->history.marks_made, engine->history.records};
}

void engine_clear_undo(Engine *engine) {
    engine->history.count = engine->history.records = 0;
}

Chance *engine_chance(Engine *engine) {
    return &engine->chance;
}

const Position *engine_position(const Engine *engine) {
    return &engine->board.settled;
}

const Position *engine_checkpoint(const Engine *engine) {
    return &engine->checkpoint;
}

void engine_set_scalars(Engine *engine, Scalars scalars) {
    engine->board.scalars = scalars;
    history_settle(&engine->history, &engine->board);
}

void engine_count_step(Engine *engine) {
    engine->board.scalars.steps += steps_a_move(engine);
    history_settle(&engine->history, &engine->board);
}

void engine_add_object(Engine *engine, uint32_t object, uint32_t x, uint32_t y) {
    Board *board = &engine->board;
    const uint32_t position = x * board->stride + y;
    board_flip(board, &board->planes[object], position / WORD_BITS, word_bit(position));
    history_settle(&engine->history, board);
}

void engine_watch(Engine *engine, PositionWatcher watcher) {
    engine->board.watcher = watcher;
}

void engine_apply(Engine *engine, const PositionChange *changes, uint32_t count) {
    Board *board = &engine->board;
    const uint16_t *objects = pack_at(engine->pack, engine->rules->slots.at);
    for (uint32_t i = 0; i < count; i++) {
        board_overwrite(board, &board->planes[objects[changes[i].slot]], changes[i].word,
                        changes[i].bits);
    }
}

void engine_set_outside_witnesses(Engine *engine, uint32_t witnesses) {
    engine->hindrance = (Hindrance){.outside_witnesses = witnesses};
}
