// What `tesela shot` does for --target arduino.
#pragma once

#include "src/cli/project.h"

// Saves the screen after the moves, or a film of them. Prints any error.
Status arduino_shoot(Project *project, const Options *options, bool is_film);
