// The functions with which the compilers of songs build a Song.
#include "src/assets/music/song.h"

#include <math.h>
#include <stdlib.h>

#include "src/assets/music/instruments.h"

uint8_t song_add_instrument(Song *song, Instrument instrument) {
    LIST_PUSH(song->arena, &song->instruments, instrument);
    return (uint8_t)(song->instruments.count - 1);
}

void song_add(Song *song, double time, uint32_t kind, uint32_t channel, uint32_t first,
              uint32_t second) {
    const SongEvent event = {time, (uint8_t)(kind | channel), (uint8_t)first, (uint8_t)second,
                             song->events.count};
    LIST_PUSH(song->arena, &song->events, event);
}

void song_add_program(Song *song, double time, uint32_t channel, uint8_t instrument) {
    const uint8_t program = song->instruments.items[instrument].program;
    song_add(song, time, MIDI_PROGRAM, channel, program, instrument);
}

uint8_t midi_loudness(double amplitude) {
    return (uint8_t)lround(MIDI_MAX_VOLUME * sqrt(amplitude));
}

void song_add_volume(Song *song, double time, uint32_t channel, double amplitude) {
    song_add(song, time, MIDI_CONTROL, channel, MIDI_VOLUME, midi_loudness(amplitude));
}

void song_add_bend(Song *song, double time, uint32_t channel, double semitones) {
    const double value = round(MIDI_NO_BEND + semitones * SONG_SEMITONE);
    const uint32_t bend = (uint32_t)fmin(fmax(value, 0), 2 * MIDI_NO_BEND - 1);
    song_add(song, time, MIDI_BEND, channel, bend % 128, bend / 128);
}

const Instrument *song_drum(const Song *song, uint8_t key) {
    for (uint32_t i = 0; i < song->instruments.count; i++) {
        if (song->instruments.items[i].drum == key) {
            return &song->instruments.items[i];
        }
    }
    return NULL;
}

void song_add_drum(Song *song, double time, uint8_t key, uint8_t velocity) {
    if (key < FIRST_DRUM || key > LAST_DRUM || velocity == 0) {
        return;
    }
    if (!song_drum(song, key)) {
        song_add_instrument(song, drum_instrument(key, song->arena));
    }
    song_add(song, time, MIDI_NOTE_ON, MIDI_DRUM_CHANNEL, key, velocity);
}

static int by_time_then_order(const void *left, const void *right) {
    const SongEvent *a = left;
    const SongEvent *b = right;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

void song_sort(Song *song) {
    qsort(song->events.items, song->events.count, sizeof(SongEvent), by_time_then_order);
}
