// Recorded sound at the consoles' rate, and the three sources of it: seeds, WAV files and modules.
//
// A clip has the level at which it would sound right if played alone, so it may reach full scale.
// The mixer is responsible for leaving room for several at once.
#pragma once

#include <stdbool.h>

#include "src/base/arena.h"
#include "src/base/files.h"

enum {
    CLIP_RATE = 32768,
    MAX_WAV_SECONDS = 600,
    MAX_MODULE_SECONDS = 900,
    MAX_RECORDED_SECONDS = 2400, // the total of all the WAV files and modules that a game names
};

typedef struct {
    const int16_t *samples; // mono
    uint32_t count;         // may be 0 for a seed, never for a file
    bool loops;
    uint32_t loop_start; // where to carry on after the last sample; 0 unless it loops
    // The length of one time through. A module's clip runs a little way into its second time, so
    // that notes ring across the seam; and a WAV may go on after its loop, past `count`.
    uint32_t once_count;
} AudioClip;

// Converts a level from -1 to 1 to a sample, clamping any that is out of range.
static inline int16_t clip_sample(double level) {
    const double raised = level * 32768 + 32768.5;
    return (int16_t)((int32_t)(raised < 0 ? 0 : raised > 65535 ? 65535 : raised) - 32768);
}

// The sound that PuzzleScript makes of a seed.
AudioClip clip_from_seed(uint64_t seed, Arena *arena);

// Returns null, or what is wrong with the file, worded to follow its name and a colon.
typedef const char *ClipDecoder(const File *file, Arena *arena, AudioClip *clip);

// These need libraries, so the compiler's caller supplies them. A game that names no files needs
// none of them.
typedef struct {
    ClipDecoder *wav;    // loops if the file has a sampler's loop
    ClipDecoder *sample; // a WAV file as an instrument, whose loop must stay in tune
    ClipDecoder *module; // MOD, XM, S3M or IT; always loops
    double (*wav_seconds)(const File *file); // reads only the header; 0 if that is damaged
} ClipDecoders;

// A cache for a caller that builds a game many times. Its function calls the decoder, unless it
// already has the result for that file.
typedef struct {
    void *context;
    const char *(*get_or_decode)(void *context, ClipDecoder *decoder, const File *file,
                                 AudioClip *clip);
} ClipCache;

typedef enum {
    RECORDING_NONE,
    RECORDING_WAV,
    RECORDING_MODULE,
} RecordingKind;

// Says which decoder a file needs, by its first bytes or failing that by its name.
RecordingKind recording_kind(const File *file);
