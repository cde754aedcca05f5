// The two boards. The master has the display, the SRAM and the keypad.
#pragma once

#include "simulator/card_image.h"
#include "simulator/chip/i2c.h"
#include "simulator/chip/peripherals.h"
#include "simulator/parts/keypad.h"
#include "simulator/parts/sd_card.h"
#include "simulator/parts/sram.h"
#include "simulator/parts/st7735.h"
#include "simulator/parts/vs1053.h"

// The firmware ends each frame with the display's NOP command.
typedef struct {
    double time;     // in seconds
    uint32_t pixels; // written since the frame before
} Frame;

// It is called in the middle of a run, while the display holds exactly that frame.
typedef struct {
    void *context;
    void (*on_frame)(void *context, Frame frame);
} FrameWatcher;

typedef struct {
    Chip chip;
    Spi spi;
    Adc adc;
    Eeprom eeprom;
    I2c *i2c;
    PinLevel display_select;
    PinLevel display_data;
    PinLevel sram_select;

    St7735 display;
    Sram sram;
    Keypad keypad;

    FrameWatcher watcher;
    uint32_t frame_count;
    uint64_t pixels_in_frames;
} MasterBoard;

// Returns null, or what is wrong with the firmware. The board must start zeroed, and not be moved.
const char *master_board_open(MasterBoard *board, const char *hex_path, I2c *i2c,
                              ViolationLog *violations);
void master_board_set_power(MasterBoard *board, bool is_on);

// ---- The slave ----

// The slave has the card's slot and the VS1053.

typedef struct {
    Chip chip;
    Spi spi;
    Uart uart;
    Twi *twi;
    PinLevel card_select;

    SdCard card;
    Vs1053 synth;
} SlaveBoard;

// Returns null, or what is wrong with the firmware. The board must start zeroed, and not be moved.
const char *slave_board_open(SlaveBoard *board, const char *hex_path, Twi *twi,
                             ViolationLog *violations);
void slave_board_set_power(SlaveBoard *board, bool is_on);
// Takes out the card, and puts in one with this image unless that is null.
void slave_board_change_card(SlaveBoard *board, const CardImage *image, CardModel model);
