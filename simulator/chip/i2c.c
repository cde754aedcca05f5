// A step on the bus lasts as long as its bits take, counted from when the slave releases the clock.
// A timer on the master fires at the earliest that the step could end, and is postponed for as long
// as the slave delays it.
#include "simulator/chip/i2c.h"

enum {
    STARTED = 0x08,
    RESTARTED = 0x10,
    WRITE_ACCEPTED = 0x18,
    WRITTEN = 0x28,
    READ_ACCEPTED = 0x40,
    BYTE_READ = 0x50,
    UNACKNOWLEDGED = 0x08,    // added to each of the four above
    SHORTEST_BIT_CYCLES = 40, // 400 kHz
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
        twi_hear_start_or_stop(&i2c->slave);
        twi_report(&i2c->master, i2c->next == I2C_NOTHING ? STARTED : RESTARTED);
        i2c->next = I2C_ADDRESS;
    } else if (step == I2C_ADDRESS) {
        i2c->next = data[TWDR] & 1 ? I2C_READ : I2C_WRITE;
        end_byte(i2c, i2c->next == I2C_READ ? READ_ACCEPTED : WRITE_ACCEPTED,
                 twi_hear_address(&i2c->slave, data[TWDR]));
    } else if (step == I2C_WRITE) {
        end_byte(i2c, WRITTEN, twi_hear_byte(&i2c->slave, wire_carry(&i2c->wire, data[TWDR])));
    } else if (step == I2C_READ) {
        const bool wants_more = data[TWCR] & TWI_ACKNOWLEDGE;
        data[TWDR] = wire_carry(&i2c->wire, twi_give_byte(&i2c->slave, wants_more));
        end_byte(i2c, BYTE_READ, wants_more);
    } else {
        twi_hear_start_or_stop(&i2c->slave);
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
    Complaints *complaints = i2c->master.chip->complaints;
    if (bit_cycles(i2c) < SHORTEST_BIT_CYCLES) {
        complain(complaints, avr->cycle, "the I2C clock is over 400 kHz");
    }
    if (step != I2C_READ && i2c->next == I2C_READ && i2c->slave.role == TWI_SENDING) {
        complain(complaints, avr->cycle, "an I2C read ended with its last byte acknowledged");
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
    chip_take_register(chip, TWCR, NULL, write_control, i2c);
}
