// A song's events: a stream of bytes that is read once from start to end, and has MIDI's meanings.
// Tempo, the sustain pedal and expression are worked out by the compiler, so they are not here.
// Every value fits an `int` of 16 bits.
//
//     0ttttttt                  wait t + 1 ticks
//     1000cccc key              note off, on channel c
//     1001cccc key velocity     note on
//     1010cccc key              silence the channel, then note on at full velocity
//     1011cccc controller value
//     1100cccc program index    a General MIDI program, and which of the song's instruments it is
//     1101cccc                  all notes off
//     1110cccc low high         bend, in 7 bits each
//     11110000 low high         wait that many ticks, in 8 bits each
//     11110001 fraction         wait that many 256ths of a tick, and go to the loop point
//     11110010                  the end
#pragma once

enum {
    SONG_TICK_RATE = 1024, // ticks a second
    SONG_MAX_SHORT_WAIT = 128,
    SONG_SEMITONE = 256, // the unit of pitch and bend, whose range is thus 32 semitones each way
};

enum {
    MIDI_NOTE_OFF = 0x80,
    MIDI_NOTE_ON = 0x90,
    SONG_SOLO_NOTE = 0xA0,
    MIDI_CONTROL = 0xB0,
    MIDI_PROGRAM = 0xC0,
    SONG_RELEASE = 0xD0,
    MIDI_BEND = 0xE0,
    SONG_LONG_WAIT = 0xF0,
    SONG_LOOP = 0xF1,
    SONG_END = 0xF2,
};

enum {
    MIDI_CHANNELS = 16,
    MIDI_DRUM_CHANNEL = 9,
    MIDI_KEYS = 128,
    MIDI_MAX_VOLUME = 127, // amplitude goes as the square of velocity, and of volume
    MIDI_NO_BEND = 8192,
};

// Controllers.
enum {
    MIDI_VOLUME = 7,
    MIDI_ALL_SOUND_OFF = 120,
    MIDI_ALL_NOTES_OFF = 123,
};
