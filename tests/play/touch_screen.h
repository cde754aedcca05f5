// Works the stylus and reads the lower screen of a game that host_start_dual() has started. Keys
// are found by what is written on them, as a player finds them.
#pragma once

#include "runtime/draw/page.h"
#include "tests/play/host_game.h"

// Returns a touch on these words of the lower screen. Its `is_down` is false if they are not there.
Touch touch_at_words(const HostGame *host, const PackString *words);
Touch touch_at_label(const HostGame *host, PackLabel label);
Touch touch_at_icon(const HostGame *host, Icon icon);
bool lower_has(const HostGame *host, PackLabel label);

void press_stylus(HostGame *host, Touch touch, uint32_t frames);
// Waits until the stroke has ended.
void lift_stylus(HostGame *host);
void touch_briefly(HostGame *host, Touch touch);
void touch_label(HostGame *host, PackLabel label);

// Draws the lower screen afresh, and returns its palette indexes.
const uint8_t *lower_picture(const HostGame *host);
