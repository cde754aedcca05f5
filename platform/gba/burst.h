// When two affine backgrounds are on, the processor cannot reach their VRAM while a line is being
// drawn. So VRAM is accessed in pieces that each fit the 200 cycles of a horizontal blank.
//
// The wait for the blank is done before touching VRAM. mGBA runs no timers while the processor is
// stalled on VRAM, so the speaker would repeat a sample.
#pragma once

#include "platform/gba/hardware.h"

enum {
    BURST_BYTES = 64,
};

// The first waits for a blank, if necessary. Interrupts are off until the second.
void burst_begin(void);

static inline void burst_end(void) {
    IME = 1;
}

// Copies to or from VRAM. `bytes` is a multiple of HBLANK_COPY_BYTES.
void burst_copy(void *to, const void *from, uint32_t bytes);
