// Boards on the two affine tile backgrounds. Each cell is on the layer that has its characters, and
// is transparent on the other. A map starts with the view's first cell, and the hardware scrolls
// within that cell.
#pragma once

#include "platform/gba/characters.h"
#include "platform/gba/lcd.h"
#include "runtime/draw/look_grid.h"

// Returns whether the maps are large enough for the view, and its cells can be stored as
// characters.
bool tile_map_holds(const View *view, const Stretch *stretch);
// Draws into the maps of `buffer`, 0 or 1. Returns false if the character cache runs out of room.
bool tile_map_draw(uint32_t buffer, Surface *surface, const LookGrid *grid, Characters *characters);
// Pins the characters that the maps of `buffer` use to show `view`.
void tile_map_pin(uint32_t buffer, const View *view, const Pack *pack, Characters *characters);
// After an eviction, marks the cells whose characters have gone, in a buffer that was not pinned.
void tile_map_spoil_evicted(Surface *surface, const Characters *characters);
LcdSetup tile_map_setup(uint32_t buffer, const View *view, const Characters *characters);
