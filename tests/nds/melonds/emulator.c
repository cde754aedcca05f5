// The tests' emulator, made of melonDS's core. It has no sound, no lid and no second card, so a
// test that needs one of those does not link with it.
#include "tests/nds/emulator.h"

#include "tests/nds/melonds/core.h"

struct Emulator {
    Buffer rom;
};

Emulator *emulator_open(const void *rom, size_t size, bool has_screen) {
    static Emulator emulator;
    (void)has_screen;
    emulator_close(&emulator); // a test that fails leaves it open
    buffer_append(&emulator.rom, rom, size, 1);
    melon_switch_on((MelonMedia){.rom = rom, .rom_size = size});
    return &emulator;
}

void emulator_close(Emulator *emulator) {
    melon_switch_off();
    buffer_free(&emulator->rom);
}

void emulator_power_cycle(Emulator *emulator) {
    size_t size = 0;
    const uint8_t *bytes = melon_chip(&size);
    Buffer chip = {0};
    buffer_append(&chip, bytes, size, 1);
    melon_switch_on((MelonMedia){emulator->rom.bytes, emulator->rom.size, chip.bytes, size, NULL});
    buffer_free(&chip);
}

void emulator_run(Emulator *emulator, uint32_t keys, uint32_t frames) {
    (void)emulator;
    while (frames-- > 0) {
        melon_run_frame((MelonInput){keys & (PAD_LID - 1), keys & PAD_PEN,
                                     (uint8_t)(keys >> PAD_PEN_X_SHIFT),
                                     (uint8_t)(keys >> PAD_PEN_Y_SHIFT)});
    }
}

void emulator_picture(const Emulator *emulator, Picture *picture) {
    (void)emulator;
    for (uint32_t y = 0; y < PICTURE_HEIGHT; y++) {
        const uint32_t *line = melon_screen(y / NDS_HEIGHT) + y % NDS_HEIGHT * NDS_WIDTH;
        for (uint32_t x = 0; x < PICTURE_WIDTH; x++) {
            picture->pixels[y][x] =
                picture_colour((uint8_t)(line[x] >> 16), (uint8_t)(line[x] >> 8), (uint8_t)line[x]);
        }
    }
}

uint8_t *emulator_main_ram(Emulator *emulator) {
    (void)emulator;
    return melon_main_ram();
}

const char *emulator_fault(const Emulator *emulator) {
    (void)emulator;
    return melon_has_crashed() ? "an access was aborted, or the console has stopped" : NULL;
}
