// Clips as the mixer reads them: 8 bits a sample, uncompressed.
#pragma once

#include "format/audio.h"
#include "src/assets/sound/clip.h"
#include "src/base/buffer.h"
#include "src/base/list.h"

typedef struct {
    Clip clip;
    uint32_t most_speed;
    PackClip stored; // its level is the clip's own peak
} WrittenClip;

typedef struct {
    Arena *arena;
    Buffer *pack;
    LIST(WrittenClip) written;
} ClipWriter;

// `gain` is what the clip's samples are to be multiplied by. The same clip is stored only once.
PackClip clips_write(ClipWriter *writer, const Clip *clip, double gain, uint32_t most_speed);
