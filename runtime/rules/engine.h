// The rule engine plays turns on one board, in memory that its caller lends it. It knows nothing of
// what lies beyond that board: the layer above, runtime/game, takes it from level to level and from
// map to map. No other folder can see inside an Engine.
//
// A turn that asks for `again` is followed in two steps, so that the caller can draw and wait in
// between. engine_look_ahead() finds out whether another turn would do anything, and changes
// nothing that can be seen. engine_again() then makes that turn happen.
#pragma once

#include <stddef.h>

#include "runtime/rules/move.h"
#include "runtime/rules/movement_log.h"
#include "runtime/rules/position.h"
#include "runtime/rules/rng.h"

typedef struct Engine Engine;

typedef enum {
    EVENT_SOUND,      // with the sound's number
    EVENT_MESSAGE,    // with the message's number
    EVENT_CHECKPOINT, // engine_checkpoint() has new contents
} EngineEvent;

typedef struct {
    void *context;
    // May be null, and the engine then spends no time on sounds.
    void (*on_event)(void *context, EngineEvent event, uint32_t value);
    // May be null. It is polled during a long turn, and returning true takes that turn back.
    bool (*should_give_up)(void *context);
} EngineHooks;

// Both blocks are aligned to 8 bytes. `fast` may be empty; it is filled first, with what is used
// most. Whatever a board leaves of `large` becomes undo history.
typedef struct {
    void *fast;
    size_t fast_size;
    void *large;
    size_t large_size;
} EngineMemory;

typedef enum {
    AGAIN_NONE,  // the engine is ready for a move
    AGAIN_ASKED, // call engine_look_ahead()
    AGAIN_DUE,   // call engine_again()
} AgainState;

// What a call has done. The lowest bits are 1 << MoveKind, for a direction or action that was
// tried.
enum {
    OUTCOME_TRIED_MOVE = (1 << MOVE_TICK) - 1,
    OUTCOME_PLAYED = 1 << 5,     // a turn was not cancelled, and the movement log is of that turn
    OUTCOME_TRIED_UNDO = 1 << 6, // even with nothing to undo
    OUTCOME_UNDONE = 1 << 7,
    OUTCOME_RESTARTED = 1 << 8,
    OUTCOME_WON = 1 << 9,
};

// It is aligned as one word, so that the consoles pass it in a register.
typedef struct {
    _Alignas(uint32_t) uint16_t outcome; // OUTCOME_ bits
    uint8_t again;                       // an AgainState
    bool gave_up;                        // should_give_up() ended the last turn
} TurnResult;

// For a display that remembers something of its own for each step of undo.
typedef struct {
    uint32_t made; // since the board was loaded
    uint32_t kept; // that can still be undone
} UndoCounts;

// ---- Setting up ----

// The bytes that the Engine itself takes, from `fast` if it fits there.
size_t engine_size(void);
// The size of `large` that is enough, besides that, for a board and at least 1,000 ordinary moves
// of undo, on a machine whose words have `word_size` bytes.
size_t engine_memory_needed(const Pack *pack, const PackLevel *level, size_t word_size);

Engine *engine_create(const Pack *pack, EngineMemory memory);
// Gives the caller a part of the large memory, a multiple of 8 bytes, before any board is loaded.
void *engine_reserve(Engine *engine, size_t size);
// Returns the previous hooks.
EngineHooks engine_set_hooks(Engine *engine, EngineHooks hooks);
// Has each turn record its movement in the log. The pack must have art.
void engine_set_movement_log(Engine *engine, MovementLog *movement_log);
// Passes an event to the hooks. A value of PACK_NONE is no event.
void engine_emit(const Engine *engine, EngineEvent event, uint32_t value);

// ---- Playing ----

// Sets a board up as it starts, with no undo history. No rule runs.
void engine_load(Engine *engine, const PackLevel *level);
// Seeds the random generator from text, and plays the level's opening sound and turn.
TurnResult engine_start(Engine *engine, const char *seed);
// Undo and restart are allowed at any time, and end an `again` chain. Other moves need AGAIN_NONE.
// A move does nothing if the prelude forbids it, or if it needs a move and none is left.
TurnResult engine_play(Engine *engine, Move move);
TurnResult engine_look_ahead(Engine *engine);
TurnResult engine_again(Engine *engine);
// Ends an `again` chain, and leaves the board as its last finished turn did.
void engine_end_chain(Engine *engine);
// Goes on with a chain that a save has interrupted, once its position has been restored.
void engine_resume_chain(Engine *engine, AgainState again);
// Whether the last move was Restart. Under a move limit, a second one goes to the level's start.
bool engine_has_just_restarted(const Engine *engine);
void engine_set_just_restarted(Engine *engine, bool has_just_restarted);

// Has every rule look at the whole board when it next runs. This costs time, and changes no result.
void engine_wake_all_rules(Engine *engine);
UndoCounts engine_undo_counts(const Engine *engine);
void engine_clear_undo(Engine *engine);
Rng *engine_rng(Engine *engine);

// ---- Positions ----

// The board as the last finished turn left it. It is to be read, and changed only by the engine.
const Position *engine_position(const Engine *engine);
// What Restart returns to. The caller may change it. It has planes only with
// PACK_HAS_RESTART_POSITION.
const Position *engine_checkpoint(const Engine *engine);
// Ends any chain and puts the board in a position. One with no scalars leaves those as they are.
void engine_restore(Engine *engine, const Position *position);
void engine_set_scalars(Engine *engine, Scalars scalars);
// Counts a step of the player's for which no turn was played.
void engine_count_step(Engine *engine);
// Removes an object from a cell if it is there, and otherwise adds it.
void engine_flip_object(Engine *engine, uint32_t object, uint32_t cell_index);

// For a search, which has no screen and no undo. The watcher is told of each change to the
// position's planes, except those that engine_apply() makes.
void engine_watch(Engine *engine, PositionWatcher watcher);
void engine_apply(Engine *engine, const PositionChange *changes, uint32_t count);

// ---- Winning on several boards ----

// A witness is a cell that proves a `some` condition, or disproves a `no` or an `all`. This has a
// bit for each win condition, of the first 32, that the position has a witness of.
uint32_t position_win_witnesses(const Pack *pack, const Position *position);
// Until the next engine_load(), those conditions count as having a witness whatever is on the
// board.
void engine_set_outside_witnesses(Engine *engine, uint32_t witnesses);
