// The cartridge header, which a console checks before it starts a game.
#pragma once

#include <stdint.h>

// Fills in all of the header at the start of `rom` but its first word, the jump to the code.
void gba_header_write(uint8_t *rom, const char *title, uint32_t game_id);
