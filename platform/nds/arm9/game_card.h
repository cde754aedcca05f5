// The card in slot 1.
#pragma once

#include "format/pack.h"
#include "platform/nds/saves/save_chip.h"

// The way to its save chip. The card is this game's own if its ROM holds `pack`.
ChipBus game_card_bus(const Pack *pack);
