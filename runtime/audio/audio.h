// All of a game's sound. The game gives orders, and the platform pulls samples:
//
//     orders -> sequencer -> synth -> voices -> mixer -> audio_render()
//
// The two sides may be different threads, or one may interrupt the other. Each order is one atomic
// word, so neither side ever waits.
#pragma once

#include <stdint.h> // first, because the next one needs it in newlib

#include <stdatomic.h>

#include "runtime/audio/sequencer.h"
#include "runtime/audio/synth.h"

enum {
    AUDIO_RATE = PACK_SAMPLE_RATE,
    AUDIO_BLOCK = PACK_BLOCK_SAMPLES,
    AUDIO_WAITING_EFFECTS = 8,
};

// It is not to be moved once initialised.
typedef struct {
    _Atomic uint16_t wanted_song;
    _Atomic uint16_t waiting_effects[AUDIO_WAITING_EFFECTS]; // a ring; PACK_NONE where free
    uint8_t next_to_order;                                   // the game's place in the ring

    // The rest belongs to the side that renders.
    uint8_t next_to_start;
    uint16_t song;
    const uint8_t *next_event;
    Sequencer sequencer;
    Synth synth;
    uint32_t unread; // samples at the end of `block`
    union {
        int16_t block[AUDIO_BLOCK];
        uint32_t halves[2][AUDIO_BLOCK / 4]; // free for a platform that uses audio_render_bytes()
    };
} Audio;

// Before either side begins.
void audio_init(Audio *audio, const Pack *pack);

// For a platform whose two sides share no memory, and which has an Audio for each: it reads the
// orders from the game's with these, and repeats them to the other. PACK_NONE when there are none.
uint16_t audio_wanted_song(const Audio *audio);
uint16_t audio_take_effect(Audio *audio);

// ---- The game's side ----

// A song's number, or PACK_NONE for silence. The song that is playing carries on.
void audio_play_song(Audio *audio, uint16_t song);
void audio_play_effect(Audio *audio, uint16_t sound);
// Whether rendering has yet to act on an order. Only for a platform whose rendering has stopped.
bool audio_has_orders(const Audio *audio);

// ---- The platform's side: it uses one of these two, and 1.4 KB of stack ----

// Any number of mono samples at AUDIO_RATE.
void audio_render(Audio *audio, int16_t *samples, uint32_t count);
// AUDIO_BLOCK samples as signed bytes, four to a little-endian word.
void audio_render_bytes(Audio *audio, uint32_t *words);
// Whether the last block was silence, as all will be until the next order.
bool audio_is_silent(const Audio *audio);
