// Turns a checked game into a pack.
#pragma once

#include "format/pack.h"
#include "src/assets/image/image.h"
#include "src/assets/sound/clip.h"
#include "src/base/buffer.h"
#include "src/lang/game.h"
#include "src/text/diagnostic.h"

typedef struct {
    uint32_t start_level;        // counts from 1; 0 starts at the title
    uint32_t art_mode;           // the mode that the game starts in, from 0
    bool rules_only;             // leaves out art, text and sound
    bool silent;                 // leaves out sound
    bool omits_generated_sounds; // leaves out generated sounds, which never have an error
    // These read and decode the files that the game names, and the files that those name.
    const Files *files;
    const ClipDecoders *decoders;
    ClipCache clip_cache; // may be zero
    ImageDecoder *png;
    Image *overflow_picture; // if not null, receives the picture of a map with too many characters
} PackOptions;

// Fills the empty buffer `out`. Returns false if it reports an error.
bool pack_write(const Game *game, PackOptions options, Diagnostics *diagnostics, Buffer *out);
