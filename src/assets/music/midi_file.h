// The bytes of a Standard MIDI File, read into one list of timed messages.
#pragma once

#include "src/assets/music/song.h"

typedef struct {
    LIST(SongEvent) messages; // MIDI's own channel messages, in order of time
    double seconds;
} MidiFile;

// By its first bytes, or failing that by its name.
bool is_midi_file(const File *file);
// Returns null, or what is wrong with the file and where.
const char *midi_file_read(const File *file, Arena *arena, MidiFile *midi);
