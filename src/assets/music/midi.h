// A Standard MIDI File as a song, which repeats from its start.
#pragma once

#include "src/assets/music/song.h"

// Decides by the file's first bytes, or failing that by its name.
bool is_midi_file(const File *file);
// Fills `song`, which has only its arena set. Returns null, or what is wrong with the file.
const char *midi_compile(const File *file, Song *song);
