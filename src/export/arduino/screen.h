// Draws the Arduino's screen from the image in its SRAM. Every pixel is looked up on its own, with
// no drawing code in common with the firmware, so the firmware's picture can be tested against this
// one.
#pragma once

#include "runtime/world/hero.h"
#include "src/assets/image/image.h"
#include "src/base/buffer.h"

// Returns the hero at the start of the world. The image must not be moved afterwards.
WorldHero arduino_walker(const Buffer *image);
// `screen` has the display's size.
void arduino_draw_screen(const Buffer *image, const WorldHero *world_hero, const Image *screen);
