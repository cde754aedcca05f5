// A program that takes the arguments of `tesela replay` and plays on another platform links main.c,
// and defines this.
#pragma once

#include "src/cli/project.h"

// Plays a level, counting from 0, and prints the report.
Status replay_elsewhere(Project *project, const Options *options, uint32_t level);
