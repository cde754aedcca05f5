// A replay as a player would see it, in a GIF.
#pragma once

#include "src/cli/project.h"
#include "src/project/targets.h"

// Plays the moves in a level, counting from 0, on the target's screens. False if the GIF cannot be
// encoded.
bool film_replay(Project *project, uint32_t level, const char *moves, const Target *target,
                 Buffer *out);
