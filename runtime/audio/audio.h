// All of a game's sound. The game requests songs and effects, and the platform pulls samples:
//
//     requests -> sequencer -> synth -> voices -> mixer -> audio_render()
//
// The two sides may be different threads, or one may interrupt the other. Each request is one
// atomic word, so neither side ever waits.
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

// It holds pointers into itself, so it must not be moved once it is initialised.
typedef struct {
    _Atomic uint16_t requested_song;
    _Atomic uint16_t waiting_effects[AUDIO_WAITING_EFFECTS]; // a ring; PACK_NONE where free
    uint8_t next_to_request;                                 // where the game puts its next effect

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

// Must be called before either side starts.
void audio_init(Audio *audio, const Pack *pack);

// This is for a platform whose two sides share no memory, and so have an Audio each. It takes the
// new requests from the game's Audio, which never renders, and sends their numbers to the other.
typedef void AudioSender(uint32_t number);
void audio_forward_requests(Audio *audio, AudioSender *send_song, AudioSender *send_effect);

// ---- The game's side ----

// Takes a song's number, or PACK_NONE for silence. If that song is already playing, it carries on.
void audio_play_song(Audio *audio, uint16_t song);
void audio_play_effect(Audio *audio, uint16_t sound);
// Returns whether a request is waiting. Call it only while rendering is stopped.
bool audio_has_requests(const Audio *audio);

// ---- The platform's side: it uses one of these two, and 1.4 KB of stack ----

// Any number of mono samples at AUDIO_RATE.
void audio_render(Audio *audio, int16_t *samples, uint32_t count);
// AUDIO_BLOCK samples as signed bytes, four to a little-endian word.
void audio_render_bytes(Audio *audio, uint32_t *words);
// Returns whether the last block was silent. If so, all will be until the next request.
bool audio_is_silent(const Audio *audio);
