// Boards at scales 1 and 2, on the two affine tile backgrounds. Each cell is on the layer that has
// its characters, and is transparent on the other.
//
// The characters and both buffers' maps lie within the first bitmap page, so the second page can
// be on screen while they are written, and the other way round.
#pragma once

#include "platform/gba/characters.h"
#include "platform/gba/lcd.h"
#include "runtime/draw/surface.h"

// Draws into the maps of `buffer`, 0 or 1. False if the character cache runs out of room.
bool tile_map_draw(uint32_t buffer, Surface *surface, const LookGrid *grid, Characters *characters,
                   const Pack *pack);
// Pins the characters that the maps of `buffer` use to show `view`.
void tile_map_pin(uint32_t buffer, const View *view, Characters *characters);
LcdSetup tile_map_setup(uint32_t buffer, const View *view);
