// Compiles the game that the command line names, which is the first step of most verbs. These
// functions print any error.
#pragma once

#include "src/cli/verbs.h"
#include "src/project/project.h"

// Prints the diagnostics, and checks that the level and art mode in `options` exist. The project
// must not be moved afterwards, and must be closed whatever the status.
Status project_open(Project *project, const Options *options, PackOptions pack_options);

// The disk that an opened project was read from.
static inline const Disk *project_disk(const Project *project) {
    return project->input.files.context;
}

// `level` is the one that the options name, or the first, counting from 0.
typedef Status LevelAction(Project *project, const Options *options, uint32_t level);

// Opens the project, runs the action if the game has a level, and closes the project.
Status project_run_on_level(const Options *options, PackOptions pack_options, LevelAction *action);

// Returns the target that the options name, or the first. Null means a usage error.
const Target *target_choose(const Options *options);
// Lists some targets for a message, as in "gba, nds or arduino". `word_for` returns null to skip
// one.
const char *list_targets(const char *(*word_for)(const Target *target), Arena *arena);
