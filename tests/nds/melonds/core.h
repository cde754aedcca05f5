// The C face of melonDS's core, which is written in C++. There is one console at a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const uint8_t *rom;
    size_t rom_size;
    const uint8_t *chip; // what the save chip holds; null for a blank one
    size_t chip_size;
    // A card's image, or null. melonDS gives it only to a ROM that it takes for homebrew. It then
    // patches its own DLDI driver in, copies the ROM to the card as game.nds, and passes that path.
    const char *sd_card;
} MelonMedia;

typedef struct {
    uint32_t keys; // melonDS's bits are those of the key register, and then X and Y
    bool is_touched;
    uint8_t x;
    uint8_t y;
} MelonInput;

void melon_switch_on(MelonMedia media);
void melon_switch_off(void);
void melon_run_frame(MelonInput input);

// Screen 0 is the upper one. Its pixels are 0xAARRGGBB.
const uint32_t *melon_screen(uint32_t screen);
uint8_t *melon_main_ram(void);
const uint8_t *melon_chip(size_t *size);
// Whether the protection unit has stopped an access, or the console has halted.
bool melon_has_crashed(void);

#ifdef __cplusplus
}
#endif
