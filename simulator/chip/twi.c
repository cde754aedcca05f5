// Models each chip's I2C unit, and then the bus between the two. The statuses are those in the data
// sheet's tables.
#include "simulator/chip/twi.h"

enum {
    BUS_ERROR = 0x00,
    CALLED_TO_RECEIVE = 0x60,
    RECEIVED = 0x80,
    RECEIVED_LAST = 0x88,
    STOPPED = 0xA0,
    CALLED_TO_SEND = 0xA8,
    SENT = 0xB8,
    SENT_UNACKNOWLEDGED = 0xC0,
    SENT_LAST = 0xC8,
    NO_STATUS = 0xF8,
    VECTOR = 24,
};

static bool has(const Twi *twi, uint8_t bits) {
    return (twi->chip->avr->data[TWCR] & bits) == bits;
}

static void set_status(const Twi *twi, uint8_t status) {
    uint8_t *data = twi->chip->avr->data;
    data[TWSR] = (data[TWSR] & TWI_PRESCALER) | status;
}

bool twi_holds_clock(const Twi *twi) {
    return has(twi, TWI_WAITING | TWI_ENABLE);
}

void twi_report(Twi *twi, uint8_t status) {
    set_status(twi, status);
    twi->chip->avr->data[TWCR] |= TWI_WAITING;
    chip_want_interrupt(twi->chip, VECTOR, has(twi, TWI_INTERRUPT));
}

void twi_write_control(Twi *twi, uint8_t value) {
    uint8_t *data = twi->chip->avr->data;
    const bool was_holding = twi_holds_clock(twi);
    data[TWCR] = (uint8_t)((value & ~TWI_WAITING) | (data[TWCR] & ~value & TWI_WAITING));
    if (was_holding && !twi_holds_clock(twi)) {
        twi->released_at = chip_now(twi->chip);
        set_status(twi, NO_STATUS);
    }
    chip_want_interrupt(twi->chip, VECTOR, has(twi, TWI_WAITING | TWI_INTERRUPT));
}

// To a slave, the stop bit means only that it leaves the transfer.
static void write_slave_control(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
    (void)address;
    Twi *twi = context;
    if (value & TWI_START) {
        complain(twi->chip->complaints, avr->cycle, "the slave tried to start an I2C transfer");
    }
    if (value & TWI_STOP || !(value & TWI_ENABLE)) {
        twi->role = TWI_UNADDRESSED;
    }
    twi_write_control(twi, value & (uint8_t)~TWI_STOP);
}

static void write_status(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
    (void)context;
    avr->data[address] = (uint8_t)((avr->data[address] & ~TWI_PRESCALER) | (value & TWI_PRESCALER));
}

static void write_data(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
    const Twi *twi = context;
    if (has(twi, TWI_WAITING)) {
        avr->data[address] = value;
    } else {
        complain(twi->chip->complaints, avr->cycle, "the %s wrote TWDR out of turn",
                 twi->chip->name);
    }
}

void twi_attach(Twi *twi, Chip *chip) {
    *twi = (Twi){.chip = chip, .released_at = chip_now(chip)};
    set_status(twi, NO_STATUS);
    chip_take_register(chip, TWSR, NULL, write_status, twi);
    chip_take_register(chip, TWDR, NULL, write_data, twi);
    chip_take_register(chip, TWCR, NULL, write_slave_control, twi);
}

bool twi_hear_address(Twi *twi, uint8_t byte) {
    uint8_t *data = twi->chip->avr->data;
    if (!has(twi, TWI_ENABLE | TWI_ACKNOWLEDGE) || byte >> 1 != data[TWAR] >> 1) {
        return false;
    }
    data[TWDR] = byte;
    twi->role = byte & 1 ? TWI_SENDING : TWI_RECEIVING;
    twi_report(twi, byte & 1 ? CALLED_TO_SEND : CALLED_TO_RECEIVE);
    return true;
}

bool twi_hear_byte(Twi *twi, uint8_t byte) {
    if (twi->role != TWI_RECEIVING) {
        return false;
    }
    const bool wants_more = has(twi, TWI_ACKNOWLEDGE);
    twi->chip->avr->data[TWDR] = byte;
    twi->role = wants_more ? TWI_RECEIVING : TWI_UNADDRESSED;
    twi_report(twi, wants_more ? RECEIVED : RECEIVED_LAST);
    return wants_more;
}

uint8_t twi_give_byte(Twi *twi, bool is_acknowledged) {
    if (twi->role != TWI_SENDING) {
        return 0xFF;
    }
    const bool goes_on = is_acknowledged && has(twi, TWI_ACKNOWLEDGE);
    twi->role = goes_on ? TWI_SENDING : TWI_UNADDRESSED;
    twi_report(twi, goes_on ? SENT : is_acknowledged ? SENT_LAST : SENT_UNACKNOWLEDGED);
    return twi->chip->avr->data[TWDR];
}

void twi_hear_start_or_stop(Twi *twi) {
    if (twi->role != TWI_UNADDRESSED) {
        twi_report(twi, twi->role == TWI_RECEIVING ? STOPPED : BUS_ERROR);
    }
    twi->role = TWI_UNADDRESSED;
}
