// A song's events as the bytes of format/events.h.
#pragma once

#include "src/assets/music/song.h"
#include "src/base/buffer.h"

// Appends them to `out`. Returns where the loop starts among them, or PACK_NO_LOOP.
uint32_t song_encode(const Song *song, Buffer *out);
