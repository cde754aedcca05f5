// The pack's sounds: effects as samples, and songs as events with the instruments that play them.
#pragma once

#include "format/events.h"
#include "format/pack.h"

#define PACK_NO_LOOP UINT32_MAX

enum {
    PACK_SAMPLE_RATE = 32768,
    PACK_BLOCK_SAMPLES = 256, // how many samples are mixed at a time
    PACK_ENVELOPE_RATE = 64,  // envelope steps a second
    PACK_FULL_SCALE = 32768,  // the unit of levels
    PACK_UNITY = 256,         // the unit of envelopes' volumes and of other fractions
    PACK_MAX_CLIP_SPEED = 8,  // the most that a higher pitch may speed up a clip
    PACK_VOICES = 8,          // notes that sound at once
};

// Recorded sound. Samples are unsigned bytes with 128 for silence, scaled to use their whole range.
// They continue past `count` for as far as one block can read, with the start of the loop or with
// silence, so the mixer never tests for the end inside a block.
typedef struct {
    PackOffset samples; // aligned to 4 bytes; 0 if there is no clip
    uint32_t count;
    uint32_t loop;  // the sample to jump to at the end, or PACK_NO_LOOP
    uint32_t level; // the amplitude at which to play its peak
} PackClip;

// A wave that ramps up, stays, ramps down and stays. Times are fractions of its period.
//
//       |rise|     |fall|
//            _______              a square has no ramps, a triangle has nothing else,
//           /       \             and a saw has only a rise
//     _____/         \______
//          |--duty---|
typedef struct {
    uint16_t rise;
    uint16_t fall;  // no more than `rise`
    uint16_t duty;  // no more than a half
    uint16_t depth; // of the low part, as a fraction of the high part: makes the mean zero
} PackWaveform;

// While a note is held, steps `loop` to `exit` - 1 repeat. Its release goes on from `exit`, if
// there are steps there.
typedef struct {
    PackList steps; // int16_t; at least one
    uint16_t loop;
    uint16_t exit;
} PackEnvelope;

typedef struct {
    PackClip clip; // its level applies to a waveform too
    PackWaveform shape;
    PackEnvelope volume;
    PackEnvelope pitch;
    uint16_t root;       // the pitch at which the clip plays at its own speed
    uint16_t top;        // higher pitches play as this one
    uint16_t release;    // each step after the note's end multiplies the volume by this
    uint8_t drum;        // the key that plays it on the drum channel, or 0
    uint8_t choke_group; // drums that have the same number here cut each other off
} PackInstrument;

// Either a recording or events.
typedef struct {
    PackClip recording;
    PackList events; // bytes
    uint32_t loop;   // the byte at which the events repeat, or PACK_NO_LOOP
    PackList instruments;
    uint32_t length; // once through, in samples
    uint32_t bytes;  // its size in the pack
} PackSong;

typedef struct {
    PackList effects;       // PackClip, by sound number
    PackList songs;         // PackSong
    PackOffset stage_songs; // uint16_t for each stage: a song or PACK_NONE
    uint32_t title_song;    // a song or PACK_NONE
    uint32_t effect_bytes;  // the size of all effects in the pack
} PackAudio;

static inline const PackAudio *pack_audio(const Pack *pack) {
    return pack_at(pack, pack->audio);
}

static inline const PackSong *pack_song(const Pack *pack, uint32_t index) {
    return (const PackSong *)pack_at(pack, pack_audio(pack)->songs.at) + index;
}
