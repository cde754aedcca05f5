// Connects each chip's pins to its parts, as platform/arduino/pins.h says. On the master, only the
// SRAM drives MISO.
#include "simulator/boards.h"

#include <string.h>

static void end_frame(MasterBoard *board, Cycles time) {
    const Frame frame = {seconds_of(time),
                         (uint32_t)(board->display.pixels_written - board->pixels_in_frames)};
    board->pixels_in_frames = board->display.pixels_written;
    board->frame_count++;
    if (board->watcher.on_frame) {
        board->watcher.on_frame(board->watcher.context, frame);
    }
}

static void check_lines(const MasterBoard *board) {
    if (board->display_select == PIN_FLOATING || board->sram_select == PIN_FLOATING ||
        (board->display_select == PIN_LOW && board->display_data == PIN_FLOATING)) {
        CHIP_VIOLATION(&board->chip, "the master used SPI while a line was floating");
    }
    if (board->display_select == PIN_LOW && board->sram_select == PIN_LOW &&
        !sram_is_streaming(&board->sram)) {
        CHIP_VIOLATION(&board->chip,
                       "the display and the SRAM were both selected, and both listening");
    }
}

static uint8_t master_exchange(void *context, SpiByte byte) {
    MasterBoard *board = context;
    check_lines(board);
    if (board->display_select == PIN_LOW) {
        st7735_receive(&board->display, byte, board->display_data != PIN_LOW);
        if (board->display_data == PIN_LOW && byte.value == ST7735_NOP) {
            end_frame(board, byte.time);
        }
    }
    return board->sram_select == PIN_LOW ? sram_exchange(&board->sram, byte) : UINT8_MAX;
}

static void master_pins_changed(void *context) {
    MasterBoard *board = context;
    const Chip *chip = &board->chip;
    spi_track_line(&board->spi, &board->display_select,
                   chip_pin(chip, PORT_B, PORTB_DISPLAY_SELECT), "the display's select");
    spi_track_line(&board->spi, &board->display_data, chip_pin(chip, PORT_B, PORTB_DISPLAY_DATA),
                   "the display's data line");
    spi_track_line(&board->spi, &board->sram_select, chip_pin(chip, PORT_D, PORTD_SRAM_SELECT),
                   "the SRAM's select");
    if (board->sram_select != PIN_LOW) {
        sram_deselect(&board->sram);
    }
    st7735_hold_reset(&board->display, chip_now(chip),
                      chip_pin(chip, PORT_B, PORTB_DISPLAY_RESET) == PIN_LOW);
}

static void master_was_reset(void *context) {
    MasterBoard *board = context;
    spi_attach(&board->spi, &board->chip, (SpiBus){board, master_exchange});
    adc_attach(&board->adc, &board->chip, (AnalogueInputs){&board->keypad, keypad_millivolts});
    eeprom_attach(&board->eeprom, &board->chip);
    i2c_attach_master(board->i2c, &board->chip);
}

const char *master_board_open(MasterBoard *board, const char *hex_path, I2c *i2c,
                              ViolationLog *violations) {
    board->i2c = i2c;
    board->display.violations = board->sram.violations = violations;
    memset(board->eeprom.bytes, UINT8_MAX, sizeof board->eeprom.bytes);
    return chip_open(&board->chip, "master", hex_path,
                     (BoardCallbacks){board, master_pins_changed, master_was_reset}, violations);
}

// The parts lose their state without power, so they are reset whichever way the power changes.
void master_board_set_power(MasterBoard *board, bool is_on) {
    if (is_on != board->chip.is_on) {
        st7735_power_on(&board->display, &board->chip.generator);
        sram_power_on(&board->sram, &board->chip.generator);
        chip_set_power(&board->chip, is_on);
    }
}

// ---- The slave ----

// The VS1053's reset line has a pull-down resistor. The card's output has no level shifter, and is
// pulled up to 3.3 V.

static uint8_t slave_exchange(void *context, SpiByte byte) {
    SlaveBoard *board = context;
    return sd_card_exchange(&board->card, byte, board->card_select == PIN_LOW);
}

static void slave_pins_changed(void *context) {
    SlaveBoard *board = context;
    const Chip *chip = &board->chip;
    spi_track_line(&board->spi, &board->card_select, chip_pin(chip, PORT_B, PORTB_CARD_SELECT),
                   "the card's select");
    const PinLevel from_card = chip_pin(chip, PORT_B, PORTB_MISO);
    if (from_card == PIN_PULLED_UP || from_card == PIN_HIGH) {
        CHIP_VIOLATION(chip, "the slave puts 5 V on the card's output");
    }
    vs1053_hold_reset(&board->synth, chip_now(chip),
                      chip_pin(chip, PORT_B, PORTB_SYNTH_RESET) != PIN_HIGH);
}

static void slave_was_reset(void *context) {
    SlaveBoard *board = context;
    spi_attach(&board->spi, &board->chip, (SpiBus){board, slave_exchange});
    uart_attach(&board->uart, &board->chip, (SerialLine){&board->synth, vs1053_receive});
    twi_attach(board->twi, &board->chip);
}

const char *slave_board_open(SlaveBoard *board, const char *hex_path, Twi *twi,
                             ViolationLog *violations) {
    board->twi = twi;
    board->card.violations = board->synth.violations = violations;
    board->synth.arena = &violations->arena;
    twi->chip = &board->chip;
    return chip_open(&board->chip, "slave", hex_path,
                     (BoardCallbacks){board, slave_pins_changed, slave_was_reset}, violations);
}

void slave_board_set_power(SlaveBoard *board, bool is_on) {
    if (is_on != board->chip.is_on) {
        sd_card_power_on(&board->card, chip_now(&board->chip), false);
        chip_set_power(&board->chip, is_on);
    }
}

void slave_board_change_card(SlaveBoard *board, const CardImage *image, CardModel model) {
    board->card.image = image ? image->bytes : NULL;
    board->card.size = image ? image->size : 0;
    board->card.model = model;
    sd_card_power_on(&board->card, chip_now(&board->chip), true);
}
