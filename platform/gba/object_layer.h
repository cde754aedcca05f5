// The cells that lie over scenery, on the one text background that scenery leaves free. This is for
// views with more objects than there are sprites, so their cells are small: 8 or 16 pixels.
#pragma once

#include "platform/console/scenery_layers.h"
#include "platform/gba/characters.h"
#include "platform/gba/lcd.h"

bool object_layer_suits(const View *view, VramGap gap);
// Empties the cache, and confines it to the VRAM that the scenery leaves free.
void object_layer_start(Characters *characters, VramGap gap);
// Draws into the map of `buffer`, 0 or 1. Returns false if the cache runs out of room.
bool object_layer_draw(uint32_t buffer, const LookGrid *grid, Characters *characters, VramGap gap);
// Adds that map to a setup that shows the scenery.
void object_layer_show(uint32_t buffer, const View *view, VramGap gap, LcdSetup *setup);
