// Writes MIDI, WAV, MOD and song files for tests in the scratch folder. Each function returns its
// file's path.
#pragma once

#include "src/base/buffer.h"
#include "tests/support/command.h"

typedef struct {
    const char *bytes;
    size_t size;
} Track;

#define TRACK(literal) ((Track){literal, sizeof(literal) - 1})

// Adds the end of each track. `division` is as in the file's header.
const char *write_midi_file(const char *name, uint32_t division, const Track *tracks,
                            uint32_t count);
const char *write_sine_wav(const char *name, double hertz, double seconds, double amplitude);
// A MOD of BEEP_COUNT beeps at MODULE_BEEP_HERTZ, one every 0.96 seconds.
const char *write_beeps_module(const char *name);
// Five columns, among them a drum, that play all the time.
const char *write_five_voice_song(const char *name);

enum {
    BEEP_COUNT = 128,
};

// The PAL Amiga's clock, over the note's period and the sample's length.
#define MODULE_BEEP_HERTZ (3546895.0 / 214 / 32)
