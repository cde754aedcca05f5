// Decides which turn the engine takes next, and when: presses, repeats, `again` and real time.
#pragma once

#include "runtime/game/game.h"
#include "runtime/play/buttons.h"
#include "runtime/play/sounds.h"

#define NO_MESSAGE UINT32_MAX

enum {
    MAX_SEED_LENGTH = 8,
    TURNS_GIVE_UP_MS = 1000, // after which a turn may be ended by a button
};

typedef struct {
    char text[MAX_SEED_LENGTH + 1];
} Seed;

typedef enum {
    WORK_NONE,
    WORK_START,
    WORK_RESTART,
    WORK_MOVE,
    WORK_CHAIN,
} Work;

// For a platform that looks over the player's shoulder. Any function may be null.
typedef struct {
    void *context;
    // A level has been started, or then put in a saved position.
    void (*on_start)(void *context, bool is_from_save);
    // A move has been played. `again` turns are not moves.
    void (*on_move)(void *context, Move move);
    // Called now and then during a long turn. True puts the turn off until the next step.
    bool (*should_yield)(void *context);
} Onlooker;

// How fast the game runs. It starts as the prelude has it, and a platform may change it.
typedef struct {
    uint32_t again_ms;
    uint32_t tick_ms;           // 0 stops a real-time game's clock
    uint32_t throttle_ms;       // a direction that is pressed again sooner is ignored
    uint32_t step_microseconds; // where steps take time
} Timing;

typedef struct {
    GameState *game;
    Buttons *buttons;
    Onlooker onlooker;
    const Sounds *sounds;
    Timing timing;
    uint32_t allowed_buttons; // in this level
    // What the turns have caused. The caller resets these when it has dealt with them.
    uint32_t message;
    bool has_new_checkpoint;

    uint32_t level;
    Seed seed;
    Move move; // the last, which is played again if it was given up
    Work work;
    Work unfinished; // given up, and to be done again unless undo or restart replaces it
    Time work_started;
    Time last_turn;
    Time last_tick;
    bool tick_went_last;
    Press last_direction;
    uint32_t hurried_turns; // of an `again` chain, while a move has waited
    Time hurried_since;
    Time step_began;
    Time last_step; // even one that was blocked, or took a door
} Turns;

typedef enum {
    TURNS_IDLE,
    TURNS_THOUGHT, // nothing visible has changed
    TURNS_PLAYED,
    TURNS_WANT_MENU,
} TurnsResult;

// Initialises the game too, for the pack that `sounds` has.
void turns_init(Turns *turns, GameState *game, Buttons *buttons, const Sounds *sounds,
                EngineMemory memory);
void turns_start_level(Turns *turns, uint32_t level, Seed seed);
// Says that the level just started has been put in a saved position.
void turns_start_from_save(Turns *turns);
// To be called whenever the board comes into view, since time stands still behind a page.
void turns_resume(Turns *turns);
TurnsResult turns_step(Turns *turns);
// Undoes or restarts, as that button would.
void turns_go_back(Turns *turns, uint32_t button);
