// The ROM of the card in slot 1, which need not be what the game was started from.
#pragma once

#include <stdbool.h>

#include "format/pack.h"

// Returns whether the card's ROM holds this pack's header, at the place that it was loaded from.
bool card_holds(const Pack *pack);
