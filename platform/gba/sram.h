// The cartridge's battery-backed memory, as the place for saves.
#pragma once

#include "runtime/play/play.h"

Storage sram_storage(void);
