// General MIDI's drum kit, synthesised.
#pragma once

#include "src/assets/music/song.h"

enum {
    FIRST_DRUM = 35,
    LAST_DRUM = 81,
};

Instrument drum_instrument(uint8_t key, Arena *arena);
