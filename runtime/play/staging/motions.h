// Where a motion leads, in cells.
#pragma once

#include "runtime/rules/engine.h"

static inline int32_t motion_across(uint32_t motion) {
    return (motion == INPUT_RIGHT) - (motion == INPUT_LEFT);
}

static inline int32_t motion_down(uint32_t motion) {
    return (motion == INPUT_DOWN) - (motion == INPUT_UP);
}
