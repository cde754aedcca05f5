// A song as it is between its file and the pack: a list of instruments, and a list of events timed
// in seconds. A text song or a MIDI file is compiled to a Song. Then song_normalize(),
// song_resample_clips() and song_encode() prepare it for the pack, in that order.
#pragma once

#include "format/audio.h"
#include "src/assets/sound/clip.h"
#include "src/base/buffer.h"
#include "src/base/list.h"

enum {
    MAX_SONG_SECONDS = 30 * 60,
    MAX_SONG_EVENTS = 1000000,
    MAX_INSTRUMENTS = 256,
    HIGHEST_KEY = 119, // the highest that a waveform can play, at four samples a cycle
};

// The fields mean the same as those of PackEnvelope.
typedef struct {
    LIST(int16_t) steps;
    uint16_t loop;
    uint16_t exit;
} Envelope;

// The fields with no comment mean the same as those of PackInstrument.
typedef struct {
    AudioClip clip; // empty for an instrument that plays a waveform
    bool is_noise;  // resampling holds each of the clip's values, and does not interpolate
    PackWaveform shape;
    double level; // of a waveform's peak or a clip's full scale; relative until song_normalize()
    Envelope volume;
    Envelope pitch;
    uint16_t root;
    uint16_t top;
    uint16_t release;
    uint8_t drum;
    uint8_t choke_group;
    uint8_t program; // the nearest in General MIDI
} Instrument;

// An event of format/events.h. Every note other than a drum's comes after its own MIDI_PROGRAM
// event, which song_encode() leaves out if it changes nothing.
typedef struct {
    double time;
    uint8_t status;
    uint8_t first;
    uint8_t second;
    uint32_t order; // how many events were added before it
} SongEvent;

typedef struct {
    Arena *arena;
    LIST(Instrument) instruments;
    LIST(SongEvent) events; // in order of time
    double seconds;
    bool loops;
    double loop_time;
    double loudness; // a factor, normally 1
} Song;

// Returns the instrument's index.
uint8_t song_add_instrument(Song *song, Instrument instrument);
// Adds an event. `kind` is the top half of its status byte, such as MIDI_NOTE_ON.
void song_add(Song *song, double time, uint32_t kind, uint32_t channel, uint32_t first,
              uint32_t second);
void song_add_program(Song *song, double time, uint32_t channel, uint8_t instrument);
// `amplitude` is from 0 to 1.
void song_add_volume(Song *song, double time, uint32_t channel, double amplitude);
void song_add_bend(Song *song, double time, uint32_t channel, double semitones);
// Also adds the drum's instrument, the first time that it is played.
void song_add_drum(Song *song, double time, uint8_t key, uint8_t velocity);

// The instrument that `key` plays on the drum channel, or null.
const Instrument *song_drum(const Song *song, uint8_t key);
// The velocity or the volume that gives an amplitude.
uint8_t midi_loudness(double amplitude);
// Sorts the events by time. Events at the same time stay in the order in which they were added.
void song_sort(Song *song);

// Decides by the file's first bytes, or failing that by its name.
bool is_midi_file(const File *file);
// Compiles a Standard MIDI File to a song that repeats from its start. `song` has only its arena
// set. Returns null, or what is wrong with the file.
const char *midi_compile(const File *file, Song *song);

// Brings every song to the same comfortable level, however softly or thickly it is written.
// Afterwards the instruments' levels are fractions of full scale.
void song_normalize(Song *song);
// Trades ROM for the console's time, by giving a sampled instrument a resampled copy for each key
// that it is played at. The song sounds the same.
void song_resample_clips(Song *song);
// Appends the events to `out`, as the bytes of format/events.h. Returns the offset among them at
// which the loop starts, or PACK_NO_LOOP.
uint32_t song_encode(const Song *song, Buffer *out);

static inline uint32_t event_kind(const SongEvent *event) {
    return event->status & 0xF0U;
}

static inline uint32_t event_channel(const SongEvent *event) {
    return event->status & 0x0FU;
}

static inline bool event_is_note(const SongEvent *event) {
    return event_kind(event) == MIDI_NOTE_ON || event_kind(event) == SONG_SOLO_NOTE;
}
