// A Standard MIDI File as a song, which repeats from its start.
#pragma once

#include "src/assets/music/midi_file.h"

// Fills `song`, which has only its arena. Returns null, or what is wrong with the file.
const char *midi_compile(const File *file, Song *song);
