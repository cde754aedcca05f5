// Trades ROM for the console's time: a sample gets a copy for each key that it is played at.
#pragma once

#include "src/assets/music/song.h"

enum {
    MAX_RETUNED_BYTES = 1 << 20, // for a song
};

// Adds the copies as instruments, and has the notes play them. The song sounds as it did.
void song_retune(Song *song);
