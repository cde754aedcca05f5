#pragma once

#include "platform/arduino/master/ring.h"

// Draws the world and its hero, sending every pixel of the screen.
void scene_draw(const ArduinoContents *contents, const Ring *ring, const Lens *lens,
                uint16_t hero_tile);
