// Holds the notes that reached the VS1053 against those that the runtime's sequencer plays from the
// pack, as it does on the consoles.
#pragma once

#include "simulator/parts/vs1053.h"

typedef struct {
    uint32_t song; // or WORLD_NONE
    double seconds;
} Cue;

typedef struct {
    LIST(Cue) cues;
} Listener;

// The song that should start now, or WORLD_NONE, which the last must be.
void listener_expect(Listener *listener, uint32_t song, double seconds);
// Asserts that those songs were heard in turn, each from its start, with no note missing or out of
// time.
void listener_judge(const Listener *listener, const char *game, const MidiLog *log);
