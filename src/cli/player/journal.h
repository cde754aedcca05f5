// All that has been played in the present level: enough to reach the same position again.
#pragma once

#include "src/cli/player/save_file.h"

// Zeroed, it is empty.
typedef struct {
    Buffer letters;    // as in replay.h, with no terminator
    Memory checkpoint; // from which the level was continued
    uint32_t checkpoint_steps;
    bool has_checkpoint;
    uint32_t starts; // how many levels have been started
} Journal;

// Takes what an Onlooker is told.
void journal_note(Journal *journal, const Engine *engine, char letter);
// Puts an engine that has just started the level where the journal begins. False if it cannot.
bool journal_begin(Journal *journal, Engine *engine);
void journal_free(Journal *journal);
