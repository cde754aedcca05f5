// Brings every song to the same comfortable level, however softly or thickly it is written.
#pragma once

#include "src/assets/music/song.h"

// Scales the instruments' levels, after which they are fractions of full scale.
void song_balance(Song *song);
