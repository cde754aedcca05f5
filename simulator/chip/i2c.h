// A chip's I2C unit, which the data sheet calls TWI: its registers, and its behaviour as a slave.
#pragma once

#include "simulator/chip/chip.h"

enum {
    TWBR = 0xB8,
    TWSR = 0xB9,
    TWAR = 0xBA,
    TWDR = 0xBB,
    TWCR = 0xBC,
    TWI_WAITING = 0x80, // in TWCR
    TWI_ACKNOWLEDGE = 0x40,
    TWI_START = 0x20,
    TWI_STOP = 0x10,
    TWI_ENABLE = 0x04,
    TWI_INTERRUPT = 0x01,
    TWI_PRESCALER = 0x03, // in TWSR
};

typedef enum {
    TWI_UNADDRESSED,
    TWI_RECEIVING,
    TWI_SENDING,
} TwiRole;

typedef struct {
    Chip *chip;
    TwiRole role;       // as a slave
    Cycles released_at; // when it last let the clock go
} Twi;

// Call this after each reset of the chip. The unit is a slave, unless TWCR's handler is then
// replaced.
void twi_attach(Twi *twi, Chip *chip);
void twi_write_control(Twi *twi, uint8_t value);
bool twi_holds_clock(const Twi *twi);

// ---- What a slave sees on the bus. Those that return a bool say whether it acknowledges. ----

bool twi_receive_address(Twi *twi, uint8_t byte);
bool twi_receive_byte(Twi *twi, uint8_t byte);
uint8_t twi_send_byte(Twi *twi, bool is_acknowledged);
void twi_receive_start_or_stop(Twi *twi);

// ---- The bus ----

// The I2C bus between the two chips. Nothing else connects them, so the master runs freely, and the
// slave is brought up to the master's time only when something happens on this bus.

typedef enum {
    I2C_NOTHING,
    I2C_START,
    I2C_ADDRESS,
    I2C_WRITE,
    I2C_READ,
    I2C_STOP,
} I2cStep;

typedef struct {
    Twi master;
    Twi slave;
    NoisyWire wire; // corrupts data, but never addresses
    I2cStep step;   // the one in progress
    I2cStep next;   // unless the master asks for a start or a stop; I2C_NOTHING on a free bus
    uint64_t bytes; // that have crossed, addresses included
} I2c;

// Call this after each reset of the master.
void i2c_attach_master(I2c *i2c, Chip *chip);
