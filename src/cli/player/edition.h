// One build of the game and, if it had no errors, the game as it runs.
#pragma once

#include "runtime/play/play.h"
#include "src/cli/player/journal.h"
#include "src/cli/player/recordings.h"

enum {
    FRAME_MICROSECONDS = 16667,
};

typedef struct {
    Project project;
    Status status;
    uint64_t stamp; // of its files, as they were read

    Play play;
    Audio audio;
    SaveFile save;
    Journal journal;
} Edition;

// Prints the diagnostics. The options are to outlast it.
Edition *edition_build(const Options *options, Recordings *recordings);
// Starts a good build at its title.
void edition_start(Edition *edition, const char *data_folder, Onlooker onlooker);
// The stamp of its files as they are now.
uint64_t edition_stamp(const Edition *edition);
// Null is allowed.
void edition_free(Edition *edition);

// Whether the player is at an entry of LEVELS, and not at the title or the ending.
bool edition_is_in_story(const Edition *edition);
// The level that is being played, behind a message or the menu too, from 1; otherwise 0.
uint32_t edition_level(const Edition *edition);
// Goes to the next level or the one before, passing over messages. False if there is none.
bool edition_skip(Edition *edition, bool is_forwards);
