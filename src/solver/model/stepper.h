// A game, driven from state to state.
//
// A fact is one bit of the game's state, such as one object in one cell. Facts are numbered as they
// are first seen to change, so that what never changes in practice costs nothing. A state is the
// set of facts that differ from the level's start, in 32-bit chunks. It is stored with its empty
// chunks left out:
//
//     [ mask of chunks 0-31 ][ those chunks ][ mask of chunks 32-63 ][ those chunks ] ...
#pragma once

#include "runtime/game/watch.h"
#include "src/base/list.h"

typedef struct {
    uint32_t slot;
    uint32_t cell_index;
    uint64_t hash;
} Fact;

typedef struct {
    const uint32_t *words;
    uint32_t count;
    uint32_t hash;
} PackedState;

// What the path to a state has used up.
typedef struct {
    uint32_t draws;       // of the random generator
    uint32_t moves_spent; // moves, under a limit
} PathCost;

typedef enum {
    STEP_SAME,
    STEP_MOVED,
    STEP_WON,
    STEP_DEAD_END, // an `again` chain repeats for ever, or a world has lost its hero
    STEP_UNKNOWN,  // it went on too long to tell
} StepResult;

typedef struct {
    GameState game;
    GameWatch watch;
    Rng *rng;
    bool uses_chance;
    uint32_t slot_words; // from one slot of the game's state to the next
    uint32_t state_words;
    Arena *arena;
    uint32_t *fact_numbers; // by slot and cell; counting from 1, and 0 if not yet seen
    LIST(Fact) facts;
    uint32_t *chunks;        // of the state that the board is in
    uint32_t *packed;        // room for it as stored
    uint32_t *toggle_parity; // scratch, laid out as the chunks; all 0 between uses
    uint64_t hash;           // of its facts
    uint64_t hash_before;
    LIST(PositionChange) changes; // since the last stepper_load() or stepper_undo_move()
    LIST(uint32_t) toggled;       // the facts of those changes
    LIST(Rng) rng_snapshots;      // the generator, every so many draws
    PathCost before;
    bool counts_draws;    // a state starts with them, so that one board can be several states
    bool has_used_chance; // chance has had a part in some move, or in the start
} Stepper;

// Starts the pack's one level. The stepper is not to be moved afterwards.
StepResult stepper_start(Stepper *stepper, const Pack *pack, const char *seed, EngineHooks hooks,
                         Arena *arena);
void stepper_load(Stepper *stepper, PackedState state, PathCost path_cost);
// Plays a move and its `again` chain. stepper_undo_move() comes next.
StepResult stepper_move(Stepper *stepper, Move move);
void stepper_undo_move(Stepper *stepper);
// The state that the game is in. It is valid until the next call.
PackedState stepper_state(Stepper *stepper);

static inline uint32_t stepper_move_limit(const Stepper *stepper) {
    return stepper->game.level->move_limit;
}

// After stepper_move().
static inline PathCost stepper_path_cost(const Stepper *stepper) {
    return (PathCost){stepper->rng->draws,
                      stepper_move_limit(stepper) ? game_scalars(&stepper->game).steps : 0};
}

static inline uint32_t stepper_hash(const Stepper *stepper) {
    const uint32_t draws = stepper->counts_draws ? stepper->rng->draws : 0;
    return (uint32_t)stepper->hash + draws * 0x9E3779B1U;
}

// The memory that it has taken since the start.
static inline size_t stepper_bytes(const Stepper *stepper) {
    const size_t lists = stepper->facts.capacity * sizeof(Fact) +
                         stepper->changes.capacity * sizeof(PositionChange) +
                         stepper->toggled.capacity * sizeof(uint32_t) +
                         stepper->rng_snapshots.capacity * sizeof(Rng);
    return 2 * lists; // with the arrays that they have outgrown
}

// The most words that any packed state can need.
static inline uint32_t stepper_max_state_words(const Stepper *stepper) {
    return stepper->state_words * (uint32_t)sizeof(Word) / 2 + 4;
}
