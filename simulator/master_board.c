// Connects each chip's pins to its parts, as platform/arduino/pins.h says. On the master, only the
// SRAM drives MISO.
#include "simulator/master_board.h"

#include <string.h>

static void end_frame(MasterBoard *board, Cycles time) {
    const Frame frame = {seconds_of(time),
                         (uint32_t)(board->display.pixels_written - board->pixels_in_frames)};
    board->pixels_in_frames = board->display.pixels_written;
    board->frame_count++;
    if (board->watcher.see) {
        board->watcher.see(board->watcher.context, frame);
    }
}

static void check_lines(const MasterBoard *board, Cycles time) {
    if (board->display_select == PIN_FLOATING || board->sram_select == PIN_FLOATING ||
        (board->display_select == PIN_LOW && board->display_data == PIN_FLOATING)) {
        complain(board->chip.complaints, time, "the master used SPI while a line was floating");
    }
    if (board->display_select == PIN_LOW && board->sram_select == PIN_LOW &&
        !sram_is_streaming(&board->sram)) {
        complain(board->chip.complaints, time,
                 "the display and the SRAM were both selected, and both listening");
    }
}

static uint8_t exchange(void *context, SpiByte byte) {
    MasterBoard *board = context;
    check_lines(board, byte.time);
    if (board->display_select == PIN_LOW) {
        st7735_receive(&board->display, byte, board->display_data != PIN_LOW);
        if (board->display_data == PIN_LOW && byte.value == ST7735_NOP) {
            end_frame(board, byte.time);
        }
    }
    return board->sram_select == PIN_LOW ? sram_exchange(&board->sram, byte) : UINT8_MAX;
}

static void pins_changed(void *context) {
    MasterBoard *board = context;
    const Chip *chip = &board->chip;
    spi_follow_line(&board->spi, &board->display_select,
                    chip_pin(chip, PORT_B, PORTB_DISPLAY_SELECT), "the display's select");
    spi_follow_line(&board->spi, &board->display_data, chip_pin(chip, PORT_B, PORTB_DISPLAY_DATA),
                    "the display's data line");
    spi_follow_line(&board->spi, &board->sram_select, chip_pin(chip, PORT_D, PORTD_SRAM_SELECT),
                    "the SRAM's select");
    if (board->sram_select != PIN_LOW) {
        sram_deselect(&board->sram);
    }
    st7735_hold_reset(&board->display, chip_now(chip),
                      chip_pin(chip, PORT_B, PORTB_DISPLAY_RESET) == PIN_LOW);
}

static void was_reset(void *context) {
    MasterBoard *board = context;
    spi_attach(&board->spi, &board->chip, (SpiBus){board, exchange});
    adc_attach(&board->adc, &board->chip, (AnalogueInputs){&board->keypad, keypad_millivolts});
    eeprom_attach(&board->eeprom, &board->chip);
    i2c_attach_master(board->i2c, &board->chip);
}

const char *master_board_open(MasterBoard *board, const char *hex_path, I2c *i2c,
                              Complaints *complaints) {
    board->i2c = i2c;
    board->display.complaints = board->sram.complaints = complaints;
    memset(board->eeprom.bytes, UINT8_MAX, sizeof board->eeprom.bytes);
    return chip_open(&board->chip, "master", hex_path, (Board){board, pins_changed, was_reset},
                     complaints);
}

// The parts lose their state without power, so they are reset whichever way the power changes.
void master_board_set_power(MasterBoard *board, bool is_on) {
    if (is_on != board->chip.is_on) {
        st7735_power_on(&board->display, &board->chip.noise);
        sram_power_on(&board->sram, &board->chip.noise);
        chip_set_power(&board->chip, is_on);
    }
}
