// What the Arduino leaves out of a game that it can play.
#pragma once

#include "format/pack.h"
#include "src/lang/game.h"

// One warning that names all of it, or none. The game must be one that is not refused.
void arduino_warn_of_omissions(const Game *game, const Pack *pack, Diagnostics *diagnostics);
