// What each button does on a page. Pages answer to presses and never to held buttons, so one press
// cannot close two of them.
#pragma once

#include "runtime/play/play.h"

// Acts on the next press, and returns whether there was one.
bool presses_step_page(Play *play);
