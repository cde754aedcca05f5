// A Game Boy Advance for tests, made of libmgba. It is harsher than the emulator that players use:
// memory starts full of rubbish, as on a real console, and a stray access is a fault.
#pragma once

#include <stddef.h>

#include "src/export/gba/gba.h"

#define TARGET "gba"

enum {
    GBA_WIDTH = 240,
    GBA_HEIGHT = 160,
    PICTURE_WIDTH = GBA_WIDTH,
    PICTURE_HEIGHT = GBA_HEIGHT,
    SCREENS = 1,
    SLOWEST_PICTURE_FRAMES = 40, // enough for any page, or a board's first picture
    SOUND_RATE = 32768,
    FRAME_CYCLES = 280896,
};

// The pack follows the runtime in a ROM.
#define PACK_OFFSET gba_runtime_image_size

#include "tests/emulated/emulator.h"

// Runs one frame, and returns the cycles of it for which the processor was awake.
uint32_t emulator_run_timed(Emulator *emulator, uint32_t keys);
// The bytes at the far end of the runtime's stack that nothing has written since it was painted.
uint32_t emulator_spare_stack(const Emulator *emulator);
// Power-on paints it all. This waits for the processor to sleep, paints the part that is then
// free, and returns its size.
uint32_t emulator_paint_stack(Emulator *emulator);
// Stops the speaker's clock, so that the mixer runs no more.
void emulator_stop_speaker(Emulator *emulator);
// The display's mode: 0 for text backgrounds, 2 for affine ones, 4 for a bitmap.
uint32_t emulator_mode(const Emulator *emulator);
// Whether the picture comes from the affine tile backgrounds, and not from a bitmap.
bool emulator_shows_tiles(const Emulator *emulator);

// A cartridge that needs at least these wait states. While the program sets fewer, one halfword in
// every `error_spacing` has a wrong bit, whether it is read as data, as code or by DMA.
typedef struct {
    uint32_t first_access;
    uint32_t sequential_access;
    uint32_t error_spacing;
} SlowCartridge;

// Call this at most once, and then switch off and on.
void emulator_set_slow_cartridge(Emulator *emulator, SlowCartridge cartridge);
// The register WAITCNT.
uint32_t emulator_wait_control(const Emulator *emulator);

// All 32 KB, to read or change.
uint8_t *emulator_sram(Emulator *emulator);

typedef struct {
    uint32_t offset;
    uint8_t value;
} SramStore;

// Appends a SramStore for each byte that the program stores there, until `stores` is null.
void emulator_watch_sram(Emulator *emulator, Buffer *stores);
