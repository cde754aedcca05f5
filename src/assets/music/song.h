// A song between its file and the pack: instruments, and what happens when, in seconds.
//
//     tracker/, midi  ->  Song  ->  balance, retune, encode
#pragma once

#include "format/audio.h"
#include "src/assets/sound/clip.h"
#include "src/base/list.h"

enum {
    MAX_SONG_SECONDS = 30 * 60,
    MAX_SONG_EVENTS = 1000000,
    MAX_INSTRUMENTS = 256,
    HIGHEST_KEY = 119, // of a tone: four samples a cycle
};

// As in PackEnvelope.
typedef struct {
    LIST(int16_t) steps;
    uint16_t loop;
    uint16_t exit;
} Envelope;

// As in PackInstrument.
typedef struct {
    Clip clip;     // empty for a tone
    bool is_noise; // the clip's values are held, where a sample's are joined by lines
    PackShape shape;
    double level; // of a tone's peak or a clip's full scale: relative, until song_balance()
    Envelope volume;
    Envelope pitch;
    uint16_t root;
    uint16_t top;
    uint16_t release;
    uint8_t drum;
    uint8_t choke;
    uint8_t program; // the nearest in General MIDI
} Instrument;

// As in format/events.h. A note that is not a drum's follows a MIDI_PROGRAM of its own, which
// song_encode() leaves out if it changes nothing.
typedef struct {
    double time;
    uint8_t status;
    uint8_t first;
    uint8_t second;
} SongEvent;

typedef struct {
    Arena *arena;
    LIST(Instrument) instruments;
    LIST(SongEvent) events; // in order of time
    double seconds;
    bool loops;
    double loop_time;
    double loudness; // 1 for the usual
} Song;

// Returns its number.
uint8_t song_add_instrument(Song *song, Instrument instrument);
// Adds an event, which is of the `kind` that the top half of its status gives.
void song_add(Song *song, double time, uint32_t kind, uint32_t channel, uint32_t first,
              uint32_t second);
void song_add_program(Song *song, double time, uint32_t channel, uint8_t instrument);
// `amplitude` is from 0 to 1.
void song_add_volume(Song *song, double time, uint32_t channel, double amplitude);
void song_add_bend(Song *song, double time, uint32_t channel, double semitones);
// Also adds that drum's instrument, if it is the first.
void song_add_drum(Song *song, double time, uint8_t key, uint8_t velocity);

// The instrument that `key` plays on the drum channel, or null.
const Instrument *song_drum(const Song *song, uint8_t key);
// The velocity or the volume that gives an amplitude.
uint8_t midi_loudness(double amplitude);
// Events at the same time stay in the order in which they were added.
void song_sort(Song *song);

static inline uint32_t event_kind(const SongEvent *event) {
    return event->status & 0xF0U;
}

static inline uint32_t event_channel(const SongEvent *event) {
    return event->status & 0x0FU;
}

static inline bool event_is_note(const SongEvent *event) {
    return event_kind(event) == MIDI_NOTE_ON || event_kind(event) == SONG_SOLO_NOTE;
}
