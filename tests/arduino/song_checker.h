// Compares the notes that the simulated VS1053 received with those that the runtime's sequencer
// plays from the same pack on the consoles.
#pragma once

#include "simulator/parts/vs1053.h"

typedef struct {
    uint32_t song; // or WORLD_NONE
    double seconds;
} ExpectedSong;

typedef struct {
    LIST(ExpectedSong) expected;
} SongChecker;

// The song that should start now, or WORLD_NONE, which the last must be.
void song_checker_expect(SongChecker *checker, uint32_t song, double seconds);
// Asserts that those songs were heard in turn, each from its start, with no note missing or out of
// time.
void song_checker_verify(const SongChecker *checker, const char *game, const MidiLog *log);
