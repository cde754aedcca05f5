// Transfers to and from the slave, one at a time and in the background.
#pragma once

#include <stdbool.h>
#include <stdint.h>

void i2c_start(void);
// The buffer is in use until i2c_finish().
void i2c_begin_writing(uint8_t *bytes, uint8_t count);
// Reads a report of link.h, and stops soon after its head if no chunk follows.
void i2c_begin_reading(uint8_t *bytes, uint8_t count);
// Waits for the transfer. Returns false if the slave did not answer, or held the bus for too long.
bool i2c_finish(void);
