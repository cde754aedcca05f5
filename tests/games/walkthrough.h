// The walkthrough of games/overworld that is played on every target. Its moves are the game's
// stored solution: u d l r step, or turn to what blocks the way; x reads a sign; f flies.
#pragma once

#include <stddef.h>

#define WALKTHROUGH_FOLDER TESELA_SOURCE_DIR "/games/overworld"

typedef struct {
    const char *game;
    const char *moves;
    size_t length;
    size_t power_cut; // the machine is switched off and on after this many moves
} Walkthrough;

Walkthrough walkthrough_load(void);
