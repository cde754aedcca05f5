// Models each chip's I2C unit, and then the bus between the two. The statuses are those in the data
// sheet's tables.
#include "simulator/chip/i2c.h"

enum {
    BUS_ERROR = 0x00,
    ADDRESSED_TO_RECEIVE = 0x60,
    RECEIVED = 0x80,
    RECEIVED_LAST = 0x88,
    STOPPED = 0xA0,
    ADDRESSED_TO_SEND = 0xA8,
    SENT = 0xB8,
    SENT_UNACKNOWLEDGED = 0xC0,
    SENT_LAST = 0xC8,
    NO_STATUS = 0xF8,
    VECTOR = 24,
};

static bool has_control_bits(const Twi *twi, uint8_t bits) {
    return (twi->chip->avr->data[TWCR] & bits) == bits;
}

static void set_status(const Twi *twi, uint8_t status) {
    uint8_t *data = twi->chip->avr->data;
    data[TWSR] = (data[TWSR] & TWI_PRESCALER) | status;
}

bool twi_holds_clock(const Twi *twi) {
    return has_control_bits(twi, TWI_WAITING | TWI_ENABLE);
}

// Gives the firmware a status, and holds the clock until it responds.
static void twi_report(Twi *twi, uint8_t status) {
    set_status(twi, status);
    twi->chip->avr->data[TWCR] |= TWI_WAITING;
    chip_set_interrupt(twi->chip, VECTOR, has_control_bits(twi, TWI_INTERRUPT));
}

void twi_write_control(Twi *twi, uint8_t value) {
    uint8_t *data = twi->chip->avr->data;
    const bool was_holding = twi_holds_clock(twi);
    data[TWCR] = (uint8_t)((value & ~TWI_WAITING) | (data[TWCR] & ~value & TWI_WAITING));
    if (was_holding && !twi_holds_clock(twi)) {
        twi->released_at = chip_now(twi->chip);
        set_status(twi, NO_STATUS);
    }
    chip_set_interrupt(twi->chip, VECTOR, has_control_bits(twi, TWI_WAITING | TWI_INTERRUPT));
}

// To a slave, the stop bit means only that it leaves the transfer.
static void write_slave_control(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
    (void)avr, (void)address;
    Twi *twi = context;
    if (value & TWI_START) {
        CHIP_VIOLATION(twi->chip, "the slave tried to start an I2C transfer");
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
    if (has_control_bits(twi, TWI_WAITING)) {
        avr->data[address] = value;
    } else {
        CHIP_VIOLATION(twi->chip, "the %s wrote TWDR out of turn", twi->chip->name);
    }
}

void twi_attach(Twi *twi, Chip *chip) {
    *twi = (Twi){.chip = chip, .released_at = chip_now(chip)};
    set_status(twi, NO_STATUS);
    chip_hook_register(chip, TWSR, NULL, write_status, twi);
    chip_hook_register(chip, TWDR, NULL, write_data, twi);
    chip_hook_register(chip, TWCR, NULL, write_slave_control, twi);
}

bool twi_receive_address(Twi *twi, uint8_t byte) {
    uint8_t *data = twi->chip->avr->data;
    if (!has_control_bits(twi, TWI_ENABLE | TWI_ACKNOWLEDGE) || byte >> 1 != data[TWAR] >> 1) {
        return false;
    }
    data[TWDR] = byte;
    twi->role = byte & 1 ? TWI_SENDING : TWI_RECEIVING;
    twi_report(twi, byte & 1 ? ADDRESSED_TO_SEND : ADDRESSED_TO_RECEIVE);
    return true;
}

bool twi_receive_byte(Twi *twi, uint8_t byte) {
    if (twi->role != TWI_RECEIVING) {
        return false;
    }
    const bool wants_more = has_control_bits(twi, TWI_ACKNOWLEDGE);
    twi->chip->avr->data[TWDR] = byte;
    twi->role = wants_more ? TWI_RECEIVING : TWI_UNADDRESSED;
    twi_report(twi, wants_more ? RECEIVED : RECEIVED_LAST);
    return wants_more;
}

uint8_t twi_send_byte(Twi *twi, bool is_acknowledged) {
    if (twi->role != TWI_SENDING) {
        return 0xFF;
    }
    const bool goes_on = is_acknowledged && has_control_bits(twi, TWI_ACKNOWLEDGE);
    twi->role = goes_on ? TWI_SENDING : TWI_UNADDRESSED;
    twi_report(twi, goes_on ? SENT : is_acknowledged ? SENT_LAST : SENT_UNACKNOWLEDGED);
    return twi->chip->avr->data[TWDR];
}

void twi_receive_start_or_stop(Twi *twi) {
    if (twi->role != TWI_UNADDRESSED) {
        twi_report(twi, twi->role == TWI_RECEIVING ? STOPPED : BUS_ERROR);
    }
    twi->role = TWI_UNADDRESSED;
}

// ---- The bus ----

// A step on the bus lasts as long as its bits take, counted from when the slave releases the clock.
// A timer on the master fires at the earliest that the step could end, and is postponed for as long
// as the slave delays it.

enum {
    STARTED = 0x08,
    RESTARTED = 0x10,
    WRITE_ACCEPTED = 0x18,
    WRITTEN = 0x28,
    READ_ACCEPTED = 0x40,
    BYTE_READ = 0x50,
    UNACKNOWLEDGED = 0x08, // added to each of the four above
    MIN_BIT_CYCLES = 40,   // 400 kHz
    BYTE_BITS = 9,
};

static uint8_t *registers(const I2c *i2c) {
    return i2c->master.chip->avr->data;
}

static Cycles bit_cycles(const I2c *i2c) {
    const uint8_t *data = registers(i2c);
    return 16 + ((Cycles)2 * data[TWBR] << 2 * (data[TWSR] & TWI_PRESCALER));
}

static Cycles step_cycles(const I2c *i2c) {
    return bit_cycles(i2c) * (i2c->step == I2C_START || i2c->step == I2C_STOP ? 1 : BYTE_BITS);
}

static void end_byte(I2c *i2c, uint8_t status, bool is_acknowledged) {
    i2c->bytes++;
    twi_report(&i2c->master, is_acknowledged ? status : status + UNACKNOWLEDGED);
}

static void end_step(I2c *i2c) {
    uint8_t *data = registers(i2c);
    const I2cStep step = i2c->step;
    i2c->step = I2C_NOTHING;
    if (step == I2C_START) {
        twi_receive_start_or_stop(&i2c->slave);
        twi_report(&i2c->master, i2c->next == I2C_NOTHING ? STARTED : RESTARTED);
        i2c->next = I2C_ADDRESS;
    } else if (step == I2C_ADDRESS) {
        i2c->next = data[TWDR] & 1 ? I2C_READ : I2C_WRITE;
        end_byte(i2c, i2c->next == I2C_READ ? READ_ACCEPTED : WRITE_ACCEPTED,
                 twi_receive_address(&i2c->slave, data[TWDR]));
    } else if (step == I2C_WRITE) {
        end_byte(i2c, WRITTEN,
                 twi_receive_byte(&i2c->slave, wire_transmit(&i2c->wire, data[TWDR])));
    } else if (step == I2C_READ) {
        const bool wants_more = data[TWCR] & TWI_ACKNOWLEDGE;
        data[TWDR] = wire_transmit(&i2c->wire, twi_send_byte(&i2c->slave, wants_more));
        end_byte(i2c, BYTE_READ, wants_more);
    } else {
        twi_receive_start_or_stop(&i2c->slave);
        data[TWCR] &= (uint8_t)~TWI_STOP;
        i2c->next = I2C_NOTHING;
        i2c->step = data[TWCR] & TWI_START ? I2C_START : I2C_NOTHING;
    }
}

static avr_cycle_count_t try_to_end_step(avr_t *avr, avr_cycle_count_t when, void *context) {
    (void)avr;
    I2c *i2c = context;
    chip_run(i2c->slave.chip, when);
    // The clock is low for the first half of a bit in any case.
    const Cycles from_rise = step_cycles(i2c) - bit_cycles(i2c) / 2;
    const Cycles rises = twi_holds_clock(&i2c->slave) ? when : i2c->slave.released_at;
    if (rises + from_rise > when) {
        return rises + from_rise;
    }
    end_step(i2c);
    return i2c->step == I2C_NOTHING ? 0 : when + step_cycles(i2c);
}

static void begin_step(I2c *i2c, avr_t *avr, I2cStep step) {
    if (bit_cycles(i2c) < MIN_BIT_CYCLES) {
        CHIP_VIOLATION(i2c->master.chip, "the I2C clock is over 400 kHz");
    }
    if (step != I2C_READ && i2c->next == I2C_READ && i2c->slave.role == TWI_SENDING) {
        CHIP_VIOLATION(i2c->master.chip, "an I2C read ended with its last byte acknowledged");
    }
    i2c->step = step;
    avr_cycle_timer_register(avr, step_cycles(i2c), try_to_end_step, i2c);
}

static void write_control(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
    I2c *i2c = context;
    twi_write_control(&i2c->master, value);
    if (!(value & TWI_ENABLE)) {
        avr_cycle_timer_cancel(avr, try_to_end_step, i2c);
        avr->data[address] &= (uint8_t)~TWI_STOP;
        i2c->step = i2c->next = I2C_NOTHING;
    } else if (i2c->step != I2C_NOTHING || !(value & TWI_WAITING)) {
        return;
    } else if (value & (TWI_STOP | TWI_START)) {
        begin_step(i2c, avr, value & TWI_STOP ? I2C_STOP : I2C_START);
    } else if (i2c->next != I2C_NOTHING) {
        begin_step(i2c, avr, i2c->next);
    }
}

void i2c_attach_master(I2c *i2c, Chip *chip) {
    twi_attach(&i2c->master, chip);
    i2c->step = i2c->next = I2C_NOTHING;
    chip_hook_register(chip, TWCR, NULL, write_control, i2c);
}
