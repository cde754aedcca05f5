// One build of the game in the desktop player. If it has no errors, it also holds the running game.
// A new one is made whenever the watcher sees that the game's files have changed.
#pragma once

#include "runtime/play/play.h"
#include "src/cli/player/journal.h"
#include "src/project/decoded_clips.h"

enum {
    FRAME_MICROSECONDS = 16667,
};

typedef struct {
    Project project;
    Status status;
    uint64_t stamp; // the stamp of its files when they were read

    Play play;
    Audio audio;
    SaveFile save;
    Journal journal;
} Build;

// Notices when the files of a game have been saved. A zeroed one is ready for use.
typedef struct {
    double next_poll_time;
    uint64_t last_stamp;
} FileWatcher;

// Compiles the game, and prints the diagnostics.
Build *build_new(const Options *options, DecodedClips *clips);
// Starts a build that has no errors at its title screen.
void build_start(Build *build, const char *data_folder, TurnHooks turn_hooks);
// Call it once a frame. Returns true if the files have changed since the build, and have stopped
// changing.
bool file_watcher_poll(FileWatcher *watcher, const Build *build);
// Null is allowed.
void build_free(Build *build);

// Whether the player is at an entry of LEVELS, and not at the title or the ending.
bool build_is_in_story(const Build *build);
// Returns the level that is being played, counting from 1, even if a message or the menu covers it.
// Returns 0 if there is none.
uint32_t build_level(const Build *build);
// Goes to the next level or the one before, passing over messages. False if there is none.
bool build_skip_level(Build *build, bool is_forwards);
