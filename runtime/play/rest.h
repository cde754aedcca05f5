// For a platform that sleeps between inputs.
#pragma once

#include "runtime/play/play.h"

enum {
    REST_UNTIL_PRESSED = INT32_MAX,
};

// After a step with no more to do: the milliseconds for which nothing changes unless a button is
// pressed. The frames that a platform sleeps through are still to be sampled, when it wakes.
uint32_t play_rest_ms(const Play *play);
