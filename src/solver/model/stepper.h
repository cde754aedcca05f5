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
    uint32_t position;
    uint64_t hash;
} Fact;

typedef struct {
    const uint32_t *words;
    uint32_t count;
    uint32_t hash;
} State;

// What the way to a state has used up.
typedef struct {
    uint32_t draws; // of the random generator
    uint32_t spent; // moves, under a limit
} Course;

typedef enum {
    STEP_SAME,
    STEP_MOVED,
    STEP_WON,
    STEP_STUCK,   // in an `again` chain that repeats for ever
    STEP_UNKNOWN, // it went on too long to tell
} Step;

typedef struct {
    GameState game;
    GameWatch control;
    Chance *chance;
    bool uses_chance;
    uint32_t slot_words; // from one slot of the game's state to the next
    uint32_t state_words;
    Arena *arena;
    uint32_t *fact_numbers; // by slot and position; counting from 1, and 0 if not yet seen
    LIST(Fact) facts;
    uint32_t *chunks;    // of the state that the board is in
    uint32_t *packed;    // room for it as stored
    uint32_t *odd_flips; // scratch, laid out as the chunks; all 0 between uses
    uint64_t hash;       // of its facts
    uint64_t hash_before;
    LIST(PositionChange) flips; // since the last stepper_load() or stepper_back()
    LIST(uint32_t) toggled;     // the facts of those flips
    LIST(Chance) chances;       // the generator, every so many draws
    Course before;
    bool counts_draws; // a state starts with them, so that one board can be several states
    bool has_drawn;    // chance has had a part in some move, or in the start
} Stepper;

// Starts the pack's one level. The stepper is not to be moved afterwards.
Step stepper_start(Stepper *stepper, const Pack *pack, const char *seed, EngineHooks hooks,
                   Arena *arena);
void stepper_load(Stepper *stepper, State state, Course course);
// Plays a move and its `again` chain. stepper_back() comes next.
Step stepper_move(Stepper *stepper, Move move);
void stepper_back(Stepper *stepper);
// Good until the next call.
State stepper_state(Stepper *stepper);

static inline bool stepper_uses_chance(const Stepper *stepper) {
    return stepper->uses_chance;
}

static inline uint32_t stepper_move_limit(const Stepper *stepper) {
    return stepper->game.level->move_limit;
}

// After stepper_move().
static inline Course stepper_course(const Stepper *stepper) {
    return (Course){stepper->chance->draws,
                    stepper_move_limit(stepper) ? game_scalars(&stepper->game).steps : 0};
}

static inline uint32_t stepper_hash(const Stepper *stepper) {
    const uint32_t draws = stepper->counts_draws ? stepper->chance->draws : 0;
    return (uint32_t)stepper->hash + draws * 0x9E3779B1U;
}

// That it has grown by since the start.
static inline size_t stepper_bytes(const Stepper *stepper) {
    const size_t lists =
        stepper->facts.capacity * sizeof(Fact) + stepper->flips.capacity * sizeof(PositionChange) +
        stepper->toggled.capacity * sizeof(uint32_t) + stepper->chances.capacity * sizeof(Chance);
    return 2 * lists; // with the arrays that they have outgrown
}

// That any state can need.
static inline uint32_t stepper_most_words(const Stepper *stepper) {
    return stepper->state_words * (uint32_t)sizeof(Word) / 2 + 4;
}
