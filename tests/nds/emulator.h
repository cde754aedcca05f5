// A Nintendo DS for tests, made of DeSmuME's libretro core, so only one can be open at a time. Its
// picture is both screens. With a screen, main RAM starts full of rubbish, as on a real console.
#pragma once

#include <stddef.h>

#include "format/nds.h"
#include "src/export/nds/nds.h"

#define TARGET "nds"

enum {
    NDS_WIDTH = 256,
    NDS_HEIGHT = 192, // of each screen
    PICTURE_WIDTH = NDS_WIDTH,
    PICTURE_HEIGHT = 2 * NDS_HEIGHT,
    SCREENS = 2,
    SLOWEST_PICTURE_FRAMES = 8, // enough for any page, or a board's first picture
    SOUND_RATE = 44100,
};

// The pack follows the runtime in a ROM.
#define PACK_OFFSET (NDS_ARM9_OFFSET + nds_arm9_image_size)

#include "tests/emulated/emulator.h"

enum {
    PAD_X = 1 << 10,
    PAD_Y = 1 << 11,
    PAD_LID = 1 << 12, // shuts or opens it, and then does nothing for LID_FRAMES
    LID_FRAMES = 30,
};

// Turns the card into another game's, or back again. The save chip stays, and so does the program
// that power-on loads, as if that came from an SD card. Only with a screen.
void emulator_swap_card(Emulator *emulator);
// The next power cycle starts this ROM, with the same save chip. Only with a screen.
void emulator_replace_rom(Emulator *emulator, const void *rom, size_t size);
// All 4 MB of it, which may be changed between frames.
uint8_t *emulator_main_ram(Emulator *emulator);
// The file in which the save chip is kept.
const char *emulator_save_path(const Emulator *emulator);
