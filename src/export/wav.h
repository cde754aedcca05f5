// A song as the consoles play it, in a WAV file.
#pragma once

#include "format/pack.h"
#include "src/base/buffer.h"

// Fills the empty buffer `out` with one time through the song: 16 bits, mono, 32,768 Hz.
void wav_write_song(const Pack *pack, uint16_t song, Buffer *out);
