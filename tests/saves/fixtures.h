// Reads fixtures.json, which lists the save files that every future version must still open and
// what each holds.
#pragma once

#include "tests/play/host_game.h"

typedef struct {
    const char *name; // of the folder that has its files
    const char *game;
    const char *moves; // from the level's start to where it was saved
    const char *then;  // the next moves, which in a world lead to another map
    int32_t level;     // this and `art` count from 1
    int32_t art;
    int32_t muted; // MUTE_ bits
    int32_t won;   // the levels up to this one have ticks
} Fixture;

// False past the last.
bool fixture_at(uint32_t index, Fixture *fixture);
const char *fixture_path(const Fixture *fixture, const char *file);
// Call this just after choosing Continue. It checks what was loaded, and plays on.
void fixture_assert_whole(const Fixture *fixture, HostGame *host);

// Each half of the bytes is a slot.
void save_memory_load(SaveMemory *save_memory, const uint8_t *bytes, size_t size);
