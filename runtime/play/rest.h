// For a platform that sleeps between inputs.
#pragma once

#include "runtime/play/play.h"

// After a step with no more to do: whether nothing can change until a button is pressed.
bool play_is_at_rest(const Play *play);
