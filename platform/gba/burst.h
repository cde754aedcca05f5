// While a line is drawn, two affine backgrounds leave the processor no turn at their VRAM. So it is
// used in bursts, each short enough for a horizontal blank: 200 cycles.
//
// A burst waits for its blank outside VRAM. mGBA runs no timer while the processor is held up
// inside, and the speaker would repeat a sample.
#pragma once

#include "platform/gba/hardware.h"

enum {
    BURST_BYTES = 64,
};

// Interrupts are off between these two.
void burst_begin(void);

static inline void burst_end(void) {
    IME = 1;
}

// To or from VRAM. `bytes` is a multiple of BURST_BYTES.
void burst_copy(void *to, const void *from, uint32_t bytes);
