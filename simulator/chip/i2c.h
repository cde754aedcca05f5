// The I2C bus between the two chips. Nothing else connects them, so the master runs freely, and the
// slave is brought up to the master's time only when something happens on this bus.
#pragma once

#include "simulator/chip/twi.h"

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
