// Plays a turn, and acts on what comes of it.
//
// run_turn() gives the players their motion, runs the early rules, moves objects and runs the late
// rules. It leaves the board uncommitted, and the commands and sounds queued. finish_turn() then
// cancels or commits the turn, sends its sounds and message, and checks for a win, a checkpoint and
// `again`, in the order that PuzzleScript does.
//
// PuzzleScript runs each `again` turn twice, the first time only to see whether it does anything.
// Here look_ahead() keeps that first run uncommitted, and engine_again() usually just finishes it.
#include "runtime/rules/board_query.h"
#include "runtime/rules/engine_internal.h"

enum {
    WORK_BETWEEN_POLLS = 1024,
};

typedef enum {
    CAUSE_PLAYER, // a turn that can be undone by itself
    CAUSE_TIME,   // a tick or an `again`, which is undone with the move before it
    CAUSE_START,  // run_rules_on_level_start, which cannot win
} TurnCause;

static void play_turn(Engine *engine, MoveKind input, TurnCause cause);
static void look_ahead(Engine *engine);

// ---- Commands and events ----

ALWAYS_INLINE void commands_clear(TurnCommands *commands) {
    commands->bits = commands->sfx_count = 0;
}

ALWAYS_INLINE bool has_command(const TurnCommands *commands, PackCommand command) {
    return (commands->bits >> command) & 1;
}

static uint32_t command_priority(uint32_t bits) {
    return bits & 1U << PACK_COMMAND_CANCEL ? 2 : (bits >> PACK_COMMAND_RESTART) & 1;
}

// Cancel overrides the commands of every other rule, and restart overrides all but cancel. The
// first message or status of a turn is the one that counts.
void commands_add(TurnCommands *commands, const PackCommands *added) {
    if (command_priority(added->bits) > command_priority(commands->bits)) {
        commands_clear(commands);
    } else if (command_priority(commands->bits)) {
        return;
    }
    for (uint32_t i = 0; i < added->sfx_count; i++) {
        if (!has_command(commands, added->sfx[i])) {
            commands->sfx[commands->sfx_count++] = added->sfx[i];
        }
    }
    if (!has_command(commands, PACK_COMMAND_MESSAGE)) {
        commands->message = added->message;
    }
    if (!has_command(commands, PACK_COMMAND_STATUS)) {
        commands->status = added->status;
    }
    commands->bits |= added->bits;
}

static void send_event(const Engine *engine, EngineEvent event, uint32_t value) {
    if (engine->hooks.on_event) {
        engine->hooks.on_event(engine->hooks.context, event, value);
    }
}

static void play_sound(const Engine *engine, uint32_t event) {
    if (engine->pack->event_sounds[event] != PACK_NONE) {
        send_event(engine, EVENT_SOUND, engine->pack->event_sounds[event]);
    }
}

static void send_command_events(const Engine *engine) {
    const TurnCommands *commands = &engine->commands;
    for (uint32_t i = 0; i < commands->sfx_count; i++) {
        play_sound(engine, commands->sfx[i]);
    }
    if (has_command(commands, PACK_COMMAND_MESSAGE)) {
        send_event(engine, EVENT_MESSAGE, commands->message);
    }
}

static void save_checkpoint_if_commanded(Engine *engine) {
    if (has_command(&engine->commands, PACK_COMMAND_CHECKPOINT)) {
        position_copy(&engine->checkpoint, &engine->board.committed);
        send_event(engine, EVENT_CHECKPOINT, 0);
    }
}

// ---- Running the rules of a turn ----

// Once the engine has given up, every later unit of work polls, so that all loops end.
bool poll_give_up(Engine *engine) {
    const EngineHooks *hooks = &engine->hooks;
    engine->gave_up |= hooks->should_give_up && hooks->should_give_up(hooks->context);
    engine->work_until_poll = engine->gave_up ? 0 : engine->work_until_poll + WORK_BETWEEN_POLLS;
    return engine->gave_up;
}

// Makes this turn's changes those of the turn before.
ALWAYS_INLINE void age_changes(Board *board) {
    const WordSet oldest = board->changed_before;
    if (board_is_large(board)) {
        board_clear_summary(board, oldest);
    }
    board->changed_before = board->changed;
    board->changed = (WordSet){0, oldest.summary};
    board->turn_count++;
}

ALWAYS_INLINE void run_phase(Engine *engine, const PackPhase *phase) {
    if (phase->rules.first_rule == phase->rules.end_rule) {
        return;
    }
    const Word epoch = engine->board.schedule.epoch;
    rules_run_phase(engine, phase);
    if (engine->rules->change_sounds.count && engine->hooks.on_event) {
        queue_change_sounds(&engine->sounds, &engine->board, epoch);
    }
}

// Starts again whenever movement bans a rigid group. Returns whether a player was given the input.
ALWAYS_INLINE bool run_early_rules_and_move(Engine *engine, MoveKind input) {
    if (engine->rigid.first_motions) {
        movement_save(engine);
    }
    for (uint32_t attempt = 0;; attempt++) {
        commands_clear(&engine->commands);
        const bool has_player = input != MOVE_TICK && movement_start(engine, input);
        run_phase(engine, &engine->rules->early);
        if (movement_resolve(engine, attempt) || engine->gave_up) {
            return has_player;
        }
        board_revert(&engine->board);
        keep_only_blocked_sounds(&engine->sounds);
        if (engine->rigid.first_motions) {
            movement_restore(engine);
        }
    }
}

// The zones in which a filter's objects may differ from their committed copies.
ALWAYS_INLINE Word filter_touched_zones(const Board *board, const PackFilter *filter) {
    const uint16_t *planes = pack_at(board->pack, filter->planes.at);
    Word touched = 0;
    for (uint32_t i = 0; i < filter->planes.count; i++) {
        touched |= board->planes[planes[i]].touched;
    }
    return touched;
}

// Whether some cell that had a player when the board was last committed has none now.
static bool has_displaced_player(const Engine *engine) {
    const Board *board = &engine->board;
    const PackFilter *player = &engine->rules->player;
    const PackFilter any_part = {player->planes, false};
    const WordSet touched = {filter_touched_zones(board, player), board->changed.summary};
    for (WordIterator it = iterate_words(board, touched); next_word(board, &it);) {
        if (filter_committed_word(board, player, it.word) &
            ~filter_word(board, &any_part, it.word)) {
            return true;
        }
    }
    return false;
}

static void revert_turn(Engine *engine) {
    board_revert(&engine->board);
    if (engine->rules->flags & PACK_RULES_MOVE_LATE) {
        movement_clear(engine);
    }
}

// Returns false, with the board as it was, if the engine gave up or if the player had to move and
// did not.
static bool run_turn(Engine *engine, MoveKind input) {
    age_changes(&engine->board);
    engine->input = input;
    engine->gave_up = false;
    engine->rigid.banned = 0;
    engine->sounds.count = 0;
    const bool has_player = run_early_rules_and_move(engine, input);
    run_phase(engine, &engine->rules->late);

    const bool must_move = has_player && engine->pack->flags & PACK_REQUIRE_PLAYER_MOVEMENT;
    if (engine->gave_up) {
        engine_wake_all_rules(engine);
    } else if (!must_move || has_displaced_player(engine)) {
        return true;
    }
    revert_turn(engine);
    return false;
}

// ---- Finishing a turn ----

static void discard_uncommitted(Engine *engine) {
    revert_turn(engine);
    engine->has_pending_turn = false;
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

// The turn goes on afterwards, from the restarted board and with no commands left.
static void restart_by_rule(Engine *engine, TurnCause cause) {
    const uint32_t record = engine->history.records_begun;
    restart(engine);
    if (engine->again == AGAIN_ASKED) {
        look_ahead(engine); // done now, because its sounds replace those of this turn
        discard_uncommitted(engine);
    }
    commands_clear(&engine->commands);
    if (cause == CAUSE_PLAYER) {
        history_repeat_record(&engine->history, &engine->board, record);
    }
}

static void cancel_turn(Engine *engine) {
    revert_turn(engine);
    play_sound(engine, PACK_SOUND_CANCEL);
}

static uint32_t steps_per_move(const Engine *engine) {
    return engine->pack->flags & PACK_COUNTS_STEPS ? 1 : 0;
}

// A status stays until the player's next move.
static void update_scalars(Engine *engine, TurnCause cause, bool is_step) {
    Scalars *scalars = &engine->board.scalars;
    if (cause == CAUSE_PLAYER) {
        scalars->steps += is_step ? steps_per_move(engine) : 0;
        scalars->status = NO_STATUS;
    }
    if (has_command(&engine->commands, PACK_COMMAND_STATUS)) {
        scalars->status = engine->commands.status;
    }
}

// Returns whether the board has changed.
static bool commit_turn(Engine *engine, TurnCause cause) {
    if (has_command(&engine->commands, PACK_COMMAND_RESTART)) {
        send_command_events(engine);
        history_begin_record(&engine->history);
        if (!engine->restarting) {
            restart_by_rule(engine, cause);
            return false;
        }
    }
    const bool changed = board_differs(&engine->board);
    const bool is_step = changed || engine->level->move_limit;
    if (is_step && cause == CAUSE_PLAYER) {
        history_begin_record(&engine->history);
    }
    update_scalars(engine, cause, is_step);
    history_commit(&engine->history, &engine->board);
    return changed;
}

static void finish_turn(Engine *engine, TurnCause cause) {
    const TurnCommands *commands = &engine->commands;
    if (has_command(commands, PACK_COMMAND_CANCEL)) {
        send_command_events(engine);
        cancel_turn(engine);
        return;
    }
    engine->outcome |= OUTCOME_PLAYED;
    const bool changed = commit_turn(engine, cause);
    for (uint32_t i = 0; i < engine->sounds.count; i++) {
        send_event(engine, EVENT_SOUND, engine->sounds.list[i].sound);
    }
    send_command_events(engine);
    if (cause != CAUSE_START && (has_command(commands, PACK_COMMAND_WIN) ||
                                 win_conditions_hold(&engine->board, &engine->win_cache))) {
        engine->outcome |= OUTCOME_WON;
        engine->again = AGAIN_NONE;
        play_sound(engine, PACK_SOUND_END_LEVEL);
        return;
    }
    save_checkpoint_if_commanded(engine);
    if (changed && has_command(commands, PACK_COMMAND_AGAIN)) {
        engine->again = AGAIN_ASKED;
    }
}

static void play_turn(Engine *engine, MoveKind input, TurnCause cause) {
    engine->again = AGAIN_NONE;
    if (run_turn(engine, input)) {
        finish_turn(engine, cause);
    }
}

// Whether the turn that has been run, but not finished, is worth playing.
static bool next_turn_has_effect(Engine *engine) {
    const TurnCommands *commands = &engine->commands;
    const bool restarts = has_command(commands, PACK_COMMAND_RESTART);
    if (restarts) {
        history_begin_record(&engine->history);
    }
    if (restarts || has_command(commands, PACK_COMMAND_WIN) || board_differs(&engine->board)) {
        return true;
    }
    save_checkpoint_if_commanded(engine);
    return false;
}

static void look_ahead(Engine *engine) {
    engine->again = AGAIN_NONE;
    const uint32_t draws = engine->rng.draws;
    if (!run_turn(engine, MOVE_TICK)) {
        return;
    }
    if (has_command(&engine->commands, PACK_COMMAND_CANCEL)) {
        cancel_turn(engine);
        engine->again = engine->commands.bits == 1U << PACK_COMMAND_CANCEL ? AGAIN_NONE : AGAIN_DUE;
    } else if (next_turn_has_effect(engine)) {
        engine->again = AGAIN_DUE;
        // The language runs the turn a second time, and only a random number or motion left by
        // a late rule can make that end differently.
        engine->has_pending_turn =
            engine->rng.draws == draws && !(engine->rules->flags & PACK_RULES_MOVE_LATE);
        if (!engine->has_pending_turn) {
            revert_turn(engine);
        }
    }
}

// ---- The player's moves ----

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

static bool undo_record(Engine *engine) {
    if (engine->has_pending_turn) {
        discard_uncommitted(engine);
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
    if (undo_record(engine)) {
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
        // Otherwise, undoing the restart would land in the middle of the chain.
        undo_record(engine);
    }
    history_begin_record(&engine->history);
    restart(engine);
    engine->has_just_restarted = !engine->gave_up;
}

ALWAYS_INLINE TurnResult take_result(Engine *engine) {
    const TurnResult result = {engine->outcome, (uint8_t)engine->again, engine->gave_up};
    engine->outcome = 0;
    return result;
}

TurnResult engine_start(Engine *engine, const char *seed) {
    if (engine->rules->flags & PACK_RULES_USE_RANDOM) {
        rng_seed(&engine->rng, seed);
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
    if (engine->has_pending_turn) {
        engine->has_pending_turn = false;
        engine->again = AGAIN_NONE;
        finish_turn(engine, CAUSE_TIME);
    } else {
        play_turn(engine, MOVE_TICK, CAUSE_TIME);
    }
    return take_result(engine);
}

void engine_end_chain(Engine *engine) {
    discard_uncommitted(engine);
    engine->again = AGAIN_NONE;
}

void engine_resume_chain(Engine *engine, AgainState again) {
    engine->again = again;
}

// ---- Reading and setting ----

bool engine_has_just_restarted(const Engine *engine) {
    return engine->has_just_restarted;
}

void engine_set_just_restarted(Engine *engine, bool has_just_restarted) {
    engine->has_just_restarted = has_just_restarted;
}

EngineHooks engine_set_hooks(Engine *engine, EngineHooks hooks) {
    const EngineHooks before = engine->hooks;
    engine->hooks = hooks;
    return before;
}

void engine_set_movement_log(Engine *engine, MovementLog *movement_log) {
    engine->movement_log = movement_log;
}

void engine_emit(const Engine *engine, EngineEvent event, uint32_t value) {
    if (value != PACK_NONE) {
        send_event(engine, event, value);
    }
}

UndoCounts engine_undo_counts(const Engine *engine) {
    return (UndoCounts){engine->history.records_begun, engine->history.records};
}

void engine_clear_undo(Engine *engine) {
    engine->history.count = engine->history.records = 0;
}

Rng *engine_rng(Engine *engine) {
    return &engine->rng;
}

const Position *engine_position(const Engine *engine) {
    return &engine->board.committed;
}

const Position *engine_checkpoint(const Engine *engine) {
    return &engine->checkpoint;
}

bool engine_find_player(const Engine *engine, uint32_t *x, uint32_t *y) {
    const Board *board = &engine->board;
    const PackFilter *player = &engine->rules->player;
    const Word zones = filter_zones(board, player) | filter_touched_zones(board, player);
    for (WordIterator it = iterate_words(board, words_in_zones(board, zones));
         next_word(board, &it);) {
        const Word cells = filter_committed_word(board, player, it.word);
        if (cells) {
            const uint32_t cell_index = it.word * WORD_BITS + lowest_bit(cells);
            *x = cell_index / board->stride;
            *y = cell_index % board->stride;
            return true;
        }
    }
    return false;
}

void engine_restore(Engine *engine, const Position *position) {
    Board *board = &engine->board;
    engine_end_chain(engine);
    for (uint32_t slot = 0; slot < board->committed.plane_count; slot++) {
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

void engine_set_scalars(Engine *engine, Scalars scalars) {
    engine->board.scalars = scalars;
    history_commit(&engine->history, &engine->board);
}

void engine_count_step(Engine *engine) {
    engine->board.scalars.steps += steps_per_move(engine);
    history_commit(&engine->history, &engine->board);
}

void engine_flip_object(Engine *engine, uint32_t object, uint32_t cell_index) {
    Board *board = &engine->board;
    board_flip(board, &board->planes[object], cell_index / WORD_BITS, word_bit(cell_index));
    history_commit(&engine->history, board);
}

void engine_watch(Engine *engine, PositionWatcher watcher) {
    engine->board.watcher = watcher;
}

void engine_apply(Engine *engine, const PositionChange *changes, uint32_t count) {
    Board *board = &engine->board;
    const uint16_t *objects = pack_at(engine->pack, engine->rules->slots.at);
    for (uint32_t i = 0; i < count; i++) {
        board_flip_both(board, &board->planes[objects[changes[i].slot]], changes[i].word,
                        changes[i].bits);
    }
}

void engine_set_outside_witnesses(Engine *engine, uint32_t witnesses) {
    engine->win_cache = (WinCache){.outside_witnesses = witnesses};
}
