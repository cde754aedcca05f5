// What is where in video memory, in bytes from its start.
//
//     0x00000  the first bitmap page; or the board's characters and maps; or scenery's
//     0x0A000  the second bitmap page
//     0x14000  the characters of sprites
//     0x17000  with a status line, in their place: its characters twice
//
// All that is drawn with characters lies within the first page. So the second can be on screen
// while that is written, and the other way round.
#pragma once

#include "platform/gba/hardware.h"

enum {
    VRAM_SECOND_PAGE = 0xA000,
    VRAM_SPRITES = 0x14000, // the lower half of the hardware's room for them is in the second page
    VRAM_STATUS_CHARACTERS = 0x17000,
    VRAM_END = 0x18000,
};

// VRAM ignores writes of single bytes, so write through `volatile`, or use memcpy() with even
// arguments.
static inline void *vram_at(uint32_t offset) {
    return VRAM + offset;
}

// Returns the number by which a sprite refers to the characters at an offset.
static inline uint32_t vram_sprite_character(uint32_t offset) {
    return (offset - VRAM_SPRITE_BLOCK) / SPRITE_CHARACTER_UNIT;
}

// ---- Access during horizontal blanks ----

// When two affine backgrounds are on, the processor cannot reach their VRAM while a line is being
// drawn. So VRAM is accessed in pieces that each fit the 200 cycles of a horizontal blank.
//
// The wait for the blank is done before touching VRAM. mGBA runs no timers while the processor is
// stalled on VRAM, so the speaker would repeat a sample.

enum {
    HBLANK_COPY_BYTES = 64,
};

// The first waits for a blank, if necessary. Interrupts are off until the second.
void vram_access_begin(void);

static inline void vram_access_end(void) {
    IME = 1;
}

// Copies to or from VRAM. `bytes` is a multiple of HBLANK_COPY_BYTES.
void vram_copy(void *to, const void *from, uint32_t bytes);
