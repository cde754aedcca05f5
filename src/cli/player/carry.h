// Takes the player's place from one edition of a game to the next.
#pragma once

#include "src/cli/player/build.h"

// `to` has just been started, and may take over the journal of `from`. Returns false if moves had
// been made and the level has had to start again.
bool carry_place(Build *from, Build *to);
