// The stylus and the lower screen of a console that switch_on_dual() has started. Keys are found
// by what is written on them, as a player finds them.
#pragma once

#include "runtime/draw/page.h"
#include "tests/play/console.h"

// Returns a touch on these words of the lower screen. Its `is_down` is false if they are not there.
Touch touch_at_words(const Console *console, const PackString *words);
Touch touch_at_label(const Console *console, PackLabel label);
Touch touch_at_icon(const Console *console, Icon icon);
bool lower_has(const Console *console, PackLabel label);

void press_stylus(Console *console, Touch touch, uint32_t frames);
// Waits until the stroke has ended.
void lift_stylus(Console *console);
void touch_briefly(Console *console, Touch touch);
void touch_label(Console *console, PackLabel label);

// Draws the lower screen afresh, and returns its palette indexes.
const uint8_t *lower_picture(const Console *console);
