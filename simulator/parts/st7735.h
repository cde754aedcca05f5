// The ST7735 display controller with a 128x160 panel, on its side.
#pragma once

#include "simulator/chip/peripherals.h"

enum {
    SCREEN_WIDTH = 160,
    SCREEN_HEIGHT = 128,
    SCREEN_PIXELS = SCREEN_WIDTH * SCREEN_HEIGHT,
    ST7735_MAX_ARGUMENTS = 128,
    ST7735_NOP = 0x00,
};

typedef struct {
    uint16_t first;
    uint16_t last;
    uint16_t at;
} AddressRange;

// The state that a reset restores.
typedef struct {
    bool is_awake;
    bool is_showing;
    bool is_inverted;
    uint8_t access;       // MADCTL
    uint8_t pixel_format; // COLMOD
    AddressRange columns;
    AddressRange rows;
    uint8_t command;
    uint8_t count; // of the command's arguments, or of the bytes of unfinished pixels
    uint8_t bytes[ST7735_MAX_ARGUMENTS];
} St7735Settings;

typedef struct {
    ViolationLog *violations;
    St7735Settings settings;
    bool has_been_reset;
    Cycles reset_began; // NEVER unless the reset line is low
    Cycles accepts_input_at;
    Cycles can_wake_at;
    uint32_t pixels[SCREEN_PIXELS]; // 0xRRGGBB, as the player sees them
    uint64_t pixels_written;
} St7735;

void st7735_power_on(St7735 *display, RandomGenerator *generator);
void st7735_hold_reset(St7735 *display, Cycles time, bool is_held);
void st7735_receive(St7735 *display, SpiByte byte, bool is_data);
// White while it is asleep or off, as the backlight is.
void st7735_picture(const St7735 *display, uint32_t pixels[SCREEN_PIXELS]);
