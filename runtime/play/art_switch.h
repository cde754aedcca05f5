// The player's choice between a game's two art modes, which is saved with their other switches.
#pragma once

#include "runtime/play/play.h"

// Takes up the saved choice, if there is one.
void art_switch_restore(Play *play);
// The pause menu's option, which names the mode in use.
PackLabel art_switch_label(const Play *play);
void art_switch_flip(Play *play);
