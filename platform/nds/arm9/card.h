// The ROM of the card in slot 1, which need not be what the game was started from.
#pragma once

#include <stdbool.h>

#include "format/pack.h"

// Whether the card has the head of this pack, which is in main RAM, at the same place in its ROM.
bool card_holds(const Pack *pack);
