// For platforms on which a save is not one running game's alone, as it is on a cartridge.
#pragma once

#include "runtime/play/play.h"

// Whether a save that was made under the same title and author, but somewhere else, is from a
// version of this game: whether it names a level that this game has.
bool shared_save_is_related(Storage storage, const Pack *pack);
// Goes on with the save that another window has written. The level being played is not disturbed.
void shared_save_adopt(Play *play, Storage storage);
