// The VS1053's reset line has a pull-down resistor. The card's output has no level shifter, and is
// pulled up to 3.3 V.
#include "simulator/slave_board.h"

static uint8_t exchange(void *context, SpiByte byte) {
    SlaveBoard *board = context;
    return sd_card_exchange(&board->card, byte, board->card_select == PIN_LOW);
}

static void send_to_synth(void *context, SerialByte byte) {
    vs1053_receive(context, byte);
}

static void pins_changed(void *context) {
    SlaveBoard *board = context;
    const Chip *chip = &board->chip;
    spi_follow_line(&board->spi, &board->card_select, chip_pin(chip, PORT_B, PORTB_CARD_SELECT),
                    "the card's select");
    const PinLevel from_card = chip_pin(chip, PORT_B, PORTB_MISO);
    if (from_card == PIN_PULLED_UP || from_card == PIN_HIGH) {
        complain(chip->complaints, chip_now(chip), "the slave puts 5 V on the card's output");
    }
    vs1053_hold_reset(&board->synth, chip_now(chip),
                      chip_pin(chip, PORT_B, PORTB_SYNTH_RESET) != PIN_HIGH);
}

static void was_reset(void *context) {
    SlaveBoard *board = context;
    spi_attach(&board->spi, &board->chip, (SpiBus){board, exchange});
    uart_attach(&board->uart, &board->chip, (SerialLine){&board->synth, send_to_synth});
    twi_attach(board->twi, &board->chip);
}

const char *slave_board_open(SlaveBoard *board, const char *hex_path, Twi *twi,
                             Complaints *complaints) {
    board->twi = twi;
    board->card.complaints = board->synth.complaints = complaints;
    board->synth.arena = &complaints->arena;
    twi->chip = &board->chip;
    return chip_open(&board->chip, "slave", hex_path, (Board){board, pins_changed, was_reset},
                     complaints);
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
