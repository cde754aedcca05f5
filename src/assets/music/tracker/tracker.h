// Songs written as text, in tracker notation (docs/music.md).
#pragma once

#include "src/assets/music/song.h"
#include "src/text/diagnostic.h"

// How the parser reads and decodes the WAV files that a song names.
typedef struct {
    const Files *files;
    ClipDecoder *decode_wav;
} SampleSource;

// Fills `song`, which must be zeroed but for its arena. Returns false if it reports an error.
bool tracker_compile(const File *file, SampleSource samples, Diagnostics *diagnostics, Song *song);
