// The pack's audio section.
#pragma once

#include "src/pack/write.h"

// Appends it to `pack`, and returns its offset.
PackOffset pack_write_audio(const Game *game, PackOptions options, Diagnostics *diagnostics,
                            Buffer *pack);
// Fills the empty buffer `out` with a pack that has only this song, as number 0. Returns false if
// it reports an error.
bool pack_write_lone_song(File file, PackOptions options, Diagnostics *diagnostics, Buffer *out);
