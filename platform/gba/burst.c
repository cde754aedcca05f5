// The inner loops that write to VRAM, which run from IWRAM.
#include "platform/gba/burst.h"

#include <string.h>

enum {
    BOTH_AFFINE_LAYERS = DISPCNT_AFFINE_TILES | DISPCNT_BG3,
};

// This is not inlined, so that IWRAM holds one copy. If a blank has already begun it may be nearly
// over, so the wait is for the next.
__attribute__((noinline)) void burst_begin(void) {
    IME = 0;
    const uint32_t line = VCOUNT;
    if ((DISPCNT & BOTH_AFFINE_LAYERS) == BOTH_AFFINE_LAYERS &&
        (line < LCD_HEIGHT || line == LCD_LINES - 1)) {
        while (DISPSTAT & DISPSTAT_IN_HBLANK) {
        }
        while (!(DISPSTAT & DISPSTAT_IN_HBLANK)) {
        }
    }
}

void burst_copy(void *to, const void *from, uint32_t bytes) {
    for (uint32_t at = 0; at < bytes; at += BURST_BYTES) {
        burst_begin();
        memcpy((uint8_t *)to + at, (const uint8_t *)from + at, BURST_BYTES);
        burst_end();
    }
}
