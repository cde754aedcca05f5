// A sine made of arithmetic alone, because the last bits of sin() differ between C libraries.
#pragma once

#include <math.h>
#include <stdint.h>

// Of an angle in whole turns, which is not negative. Good to 1e-7.
static inline double sine_of_turns(double turns) {
    const double shifted = turns + 0.75;
    const double x = 2 * M_PI * (fabs(shifted - (double)(int32_t)shifted - 0.5) - 0.25);
    const double s = x * x;
    const double tail = 1 / 362880.0 - s * (1 / 39916800.0);
    return x * (1 - s * (1 / 6.0 - s * (1 / 120.0 - s * (1 / 5040.0 - s * tail))));
}
