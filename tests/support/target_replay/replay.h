// on-gba, on-nds and on-web take the arguments of `tesela replay` and play on their target. Each
// links main.c and defines this function.
#pragma once

#include "src/cli/project.h"

// Plays a level, counting from 0, and prints the report.
Status replay_on_target(Project *project, const Options *options, uint32_t level);
