// The inside of the engine. A turn goes through these files:
//
//     engine.c        runs the steps of a turn, and then acts on its commands
//     rules_hot.c     runs the early or late rules, and applies their edits
//     match_hot.c     finds a rule's matches; match.c has the rarer cases
//     movement_hot.c  moves objects; movement.c has the sounds, log and rigid bans that follow
//     board_hot.c     holds the planes, and wakes the rules that a change affects
//     history.c       commits the turn, and records it for undo
//     win.c           checks the win conditions
//
// The GBA keeps files named *_hot.c in its small fast memory. Code that is seldom run, or is run
// only once in a turn, belongs in the others.
#pragma once

#include "runtime/rules/engine.h"
#include "runtime/rules/match_internal.h"

// The commands that a turn's rules have given.
typedef struct {
    uint32_t bits; // 1 << PackCommand for each
    uint32_t message;
    uint32_t status;
    uint32_t sfx_count;
    uint8_t sfx[PACK_SFX_COUNT]; // in the order given
} TurnCommands;

typedef struct {
    uint64_t sort_key;
    uint16_t kind; // a SoundKind
    uint16_t id;   // sounds with the same kind and id are heard only once
    uint16_t sound;
} QueuedSound;

// The sounds that objects have made in a turn. They wait here because the turn may be cancelled.
typedef struct {
    QueuedSound *list; // sorted by key
    uint32_t count;
} SoundQueue;

// A rigid rule marks each motion that it sets with the number of its group. If a marked motion is
// blocked, that group is banned and the turn is tried again without it.
typedef struct {
    uint8_t *marks; // for each cell and each rigid slot, a rigid group or 0
    uint32_t slot_count;
    uint32_t first_marked; // the marks outside this range of cell indexes are 0
    uint32_t end_marked;   // 0 if there are no marks
    uint32_t banned;       // 1 << rigid group for each
    // A copy of the motions that a late rule left for this turn, from which each try starts. It is
    // null in a game that has no such rule.
    Word *first_motions;
} RigidState;

// Why the last check for a win failed. It is all zero for a new level.
typedef struct {
    uint32_t condition;         // the one that failed
    uint32_t word;              // where a `no` or an `all` found its witness
    uint32_t next_turn;         // the turn after the one in which a `some` found nothing, or 0
    uint32_t outside_witnesses; // see engine_set_outside_witnesses()
} WinCache;

// The undo history: a ring of entries, whose format history.c describes.
typedef struct {
    uint32_t *entries;
    uint32_t capacity; // 0 keeps no history
    uint32_t end;      // where the next entry goes
    uint32_t count;
    uint32_t records;       // now in the ring
    uint32_t records_begun; // since the board was loaded
    uint32_t unmerged;      // entries added since the newest record was begun or merged
    uint32_t merged;        // the length of that record at that time
} History;

struct Engine {
    const Pack *pack;
    const PackLevel *level;
    EngineHooks hooks;
    MovementLog *movement_log; // may be null
    uint16_t outcome;          // of the call in progress
    AgainState again;
    bool gave_up;
    bool has_pending_turn;   // the `again` turn that is due has been run, but not committed
    bool restarting;         // a restart is running the level's start rules
    bool has_just_restarted; // by the button, with no move or undo since
    MoveKind input;          // of the turn in progress
    int32_t work_until_poll; // see must_give_up()
    const PackRules *rules;
    const PackRule *rule_list;
    Board board;
    Tuples tuples;
    TurnCommands commands;
    SoundQueue sounds;
    RigidState rigid;
    WinCache win_cache;
    History history;
    Position checkpoint;
    EngineMemory memory;
    Rng rng;
};

// ---- Giving up ----
//
// The caller may end a turn that goes on too long. Every loop that a game can make long counts its
// work, in units of about one word searched or one tuple applied, and polls the caller at times.

bool poll_give_up(Engine *engine);

ALWAYS_INLINE void count_plane_work(Engine *engine, const Plane *plane) {
    engine->work_until_poll -= (int32_t)(plane->nonzero_count / 4);
}

// Counts one unit of work.
ALWAYS_INLINE bool must_give_up(Engine *engine) {
    return --engine->work_until_poll < 0 && poll_give_up(engine);
}

// ---- Rules ----

// Runs the early or the late rules. It stops short if the engine gives up.
void rules_run_phase(Engine *engine, const PackPhase *phase);
// Returns the first rule from `from` in which every segment has a match, or `end`. The matches are
// left in `engine->tuples`. Each rule that is tried goes to sleep, unless it must run again anyway.
uint32_t find_matching_rule(Engine *engine, uint32_t from, uint32_t end);
// Applies the rule's edits to the current tuple, and returns whether anything changed.
bool apply_to_tuple(Engine *engine, const PackRule *rule);
// Runs a `random` group, of which `first` has just been found to be the first rule that matches.
// Returns whether anything changed.
bool run_random_group(Engine *engine, uint32_t first, uint32_t end);
void commands_add(TurnCommands *commands, const PackCommands *added);

ALWAYS_INLINE void queue_rule_commands(Engine *engine, const PackRule *rule) {
    if (rule->commands) {
        commands_add(&engine->commands, pack_at(engine->pack, rule->commands));
    }
}

ALWAYS_INLINE uint8_t *rigid_marks(const RigidState *rigid, uint32_t cell_index) {
    return rigid->marks + cell_index * rigid->slot_count;
}

// ---- Movement ----

// The layer that is being moved.
typedef struct {
    Engine *engine;
    Board *board;
    const PackMover *mover;
    uint32_t sweep; // counts passes over the layer; for blocked motions, attempts at the turn
} MovingLayer;

// Gives every player the input's motion, and returns whether there is a player.
bool movement_start(Engine *engine, MoveKind input);
// Moves what can move and clears all motion. Returns false if that has banned a rigid group.
bool movement_resolve(Engine *engine, uint32_t attempt);
void movement_clear(Engine *engine);
// These two copy all motion to `rigid.first_motions`, and back to a board that has none.
void movement_save(Engine *engine);
void movement_restore(Engine *engine);
// Deals with the motions that are left when nothing more can move.
void movement_handle_blocked(Engine *engine, uint32_t attempt);
// These two are called while the object is still in the cell that it is leaving.
void queue_motion_sounds(const MovingLayer *layer, uint32_t cell_index, uint32_t motion,
                         bool blocked);
void log_movement(const MovingLayer *layer, uint32_t cell_index, uint32_t motion, bool blocked);
// Queues the sounds of the objects that were created or destroyed after `epoch`.
void queue_change_sounds(SoundQueue *sounds, const Board *board, Word epoch);
void keep_only_blocked_sounds(SoundQueue *sounds);

ALWAYS_INLINE const PackMover *first_mover(const Engine *engine) {
    return pack_at(engine->pack, engine->rules->movers.at);
}

ALWAYS_INLINE const PackMover *end_of_movers(const Engine *engine) {
    return first_mover(engine) + engine->rules->movers.count;
}

// The cell must be moving. A motion that has no plane of its own can only be the input's.
ALWAYS_INLINE uint32_t motion_at(const MovingLayer *layer, uint32_t cell_index) {
    for (uint32_t motion = 0; motion < PACK_MOTION_COUNT; motion++) {
        const uint16_t plane = layer->mover->motions[motion];
        if (plane != PACK_NONE && bit_at(layer->board->planes[plane].words, cell_index)) {
            return motion;
        }
    }
    return layer->engine->input;
}

ALWAYS_INLINE bool is_audible(const MovingLayer *layer) {
    return layer->mover->sounds.count && layer->engine->hooks.on_event;
}

// ---- Undo and winning ----

// Makes the committed position one that undo returns to.
void history_begin_record(History *history);
// Commits the board, and adds what has changed to the newest record.
void history_commit(History *history, Board *board);
// Takes the board back to the start of the latest record that differs from it, and returns whether
// there was one. With `steps_matter`, a different count of steps is enough of a difference.
bool history_undo(History *history, Board *board, bool steps_matter);
// Makes the next undo return to the start of an earlier record, unless the board is already the
// same as it was then. `number` is the value that `records_begun` had during that record.
void history_repeat_record(History *history, Board *board, uint32_t number);

bool win_conditions_hold(const Board *board, WinCache *cache);
