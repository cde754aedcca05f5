// A replay as a player would see it, in a GIF.
#pragma once

#include "runtime/draw/canvas.h"
#include "src/cli/project.h"

// Plays the moves in a level, counting from 0, on a screen of the canvas's size. It alters the
// timing of the project's pack. False if the GIF cannot be encoded.
bool film_replay(Project *project, uint32_t level, const char *moves, Canvas canvas, Buffer *out);
