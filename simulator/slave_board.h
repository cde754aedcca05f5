// The slave has the card's slot and the VS1053.
#pragma once

#include "simulator/card_image.h"
#include "simulator/chip/twi.h"
#include "simulator/parts/sd_card.h"
#include "simulator/parts/vs1053.h"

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
                             Complaints *complaints);
void slave_board_set_power(SlaveBoard *board, bool is_on);
// Takes out the card, and puts in one with this image unless that is null.
void slave_board_change_card(SlaveBoard *board, const CardImage *image, CardModel model);
