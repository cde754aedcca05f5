// Decides which turn the game plays next, and when. A turn may come from a press, a held button, an
// `again` chain or the clock of a real-time game.
#pragma once

#include "runtime/game/game.h"
#include "runtime/play/buttons.h"
#include "runtime/play/sounds.h"

#define NO_MESSAGE UINT32_MAX

enum {
    MAX_SEED_LENGTH = 8,
    TURNS_INTERRUPT_AFTER_MS = 1000, // A button can interrupt a turn that has run for this long.
};

typedef struct {
    char text[MAX_SEED_LENGTH + 1];
} Seed;

// What a turn was started for, which says how to run it again if it is interrupted. A turn that is
// never run again, such as an undo or a tick, has TURN_KIND_NONE.
typedef enum {
    TURN_KIND_NONE,
    TURN_KIND_START,
    TURN_KIND_RESTART,
    TURN_KIND_MOVE,
    TURN_KIND_AGAIN,
} TurnKind;

// Callbacks for a platform that wants to follow or interrupt the turns. Any of them may be null.
typedef struct {
    void *context;
    // Called when a level starts, and a second time if a saved position is then loaded into it.
    void (*on_start)(void *context, bool is_from_save);
    // Called after each move. An `again` turn is not a move.
    void (*on_move)(void *context, Move move);
    // Called periodically during a long turn. Returning true interrupts the turn, which is run
    // again in the next step.
    bool (*should_yield)(void *context);
} TurnHooks;

// How fast the game runs. The values come from the prelude, and a platform may change them.
typedef struct {
    uint32_t again_ms;
    uint32_t tick_ms; // 0 stops a real-time game's clock.
    // A direction that is pressed again sooner than this is ignored.
    uint32_t throttle_ms;
    uint32_t step_microseconds; // The length of a step, in a game with timed steps.
} Timing;

typedef struct {
    GameState *game;
    Buttons *buttons;
    TurnHooks turn_hooks;
    const Sounds *sounds;
    Timing timing;
    uint32_t allowed_buttons; // The buttons that do something in this level.
    // The turns set these two, and the caller resets them when it has dealt with them.
    uint32_t message;
    bool has_new_checkpoint;

    uint32_t level;
    Seed seed;
    uint32_t move_count; // Since the level started, not counting ticks.
    // The last move, kept so that it can be played again if it is interrupted.
    Move move;
    // The turn that is running, or that ran last.
    TurnKind current_kind;
    // An interrupted turn, which is run again unless an undo or a restart replaces it.
    TurnKind unfinished;
    Time turn_started_at;
    // The next `again` turn and the next tick are timed from these two.
    Time last_turn;
    Time last_tick;
    // Whether a tick was played more recently than a press.
    bool tick_went_last;
    Press last_direction;
    // How many turns of an `again` chain have run while a move was waiting, and since when.
    uint32_t hurried_turns;
    Time hurried_since;
    Time step_began;
    Time last_step; // This counts even a step that was blocked, or that took a door.
} TurnScheduler;

typedef enum {
    TURNS_IDLE,
    TURNS_NO_CHANGE, // Some work was done, but nothing visible has changed.
    TURNS_PLAYED,
    TURNS_MENU_REQUESTED,
} TurnsResult;

// This also initialises the game, with the pack that `sounds` holds.
void turns_init(TurnScheduler *turns, GameState *game, Buttons *buttons, const Sounds *sounds,
                EngineMemory memory);
void turns_start_level(TurnScheduler *turns, uint32_t level, Seed seed);
// Reports that a saved position has been loaded into the level that was just started.
void turns_start_from_save(TurnScheduler *turns);
// Call this whenever the board comes into view, because game time stops while a page is shown.
void turns_resume(TurnScheduler *turns);
// Plays at most one turn.
TurnsResult turns_step(TurnScheduler *turns);
// `button` is BUTTON_UNDO or BUTTON_RESTART.
void turns_undo_or_restart(TurnScheduler *turns, uint32_t button);
