// The inside of the engine, which only this folder includes.
#pragma once

#include "runtime/rules/engine.h"
#include "runtime/rules/history.h"
#include "runtime/rules/noises.h"
#include "runtime/rules/orders.h"
#include "runtime/rules/rigid.h"
#include "runtime/rules/tuples.h"
#include "runtime/rules/win.h"

struct Engine {
    const Pack *pack;
    const PackLevel *level;
    EngineHooks hooks;
    Trail *trail;     // may be null
    uint16_t outcome; // of the call in progress
    AgainState again;
    bool gave_up;
    bool holds_next_turn; // the board is as the `again` turn that is due will leave it
    bool restarting;
    bool has_just_restarted; // by the button, with no move or undo since
    MoveKind input;          // of the turn in progress
    int32_t work_before_asking;
    const PackRules *rules;
    const PackRule *rule_list;
    Board board;
    Tuples tuples;
    Orders orders;
    Noises noises;
    Rigid rigid;
    Hindrance hindrance;
    History history;
    Position checkpoint;
    EngineMemory memory;
    Chance chance;
};

// Adds a step to the trail. It is called while the object is still at `position`.
void trail_add(Trail *trail, const Board *board, const PackMover *mover, uint32_t position,
               uint32_t motion, bool was_blocked);
