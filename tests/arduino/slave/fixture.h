// Runs the slave chip's real firmware on its simulated board. The test takes the master's place on
// the I2C bus.
#pragma once

#include "format/arduino_card.h"
#include "platform/arduino/link.h"
#include "simulator/boards.h"
#include "tests/arduino/slave/cards.h"

typedef struct {
    ViolationLog violations;
    Twi twi;
    SlaveBoard board;
    CardImage image;
    NoisyWire wire;
    Cycles longest_stretch;
} SlaveFixture;

typedef struct {
    uint8_t state; // LINK_STATE_COUNT if the head is garbled
    uint8_t song;
    uint8_t chunk[CARD_CHUNK_BYTES];
    uint16_t crc;
} SlaveReport;

// It takes over the image, which may be zero for an empty slot, and the power comes on.
SlaveFixture *fixture_open(CardImage image, CardModel model);
// Checks that no part logged a violation, that the clock was never held long, and that RAM is left.
void fixture_close(SlaveFixture *fixture);
void fixture_change_card(SlaveFixture *fixture, CardImage image);

void fixture_run(SlaveFixture *fixture, double seconds);
double fixture_seconds(const SlaveFixture *fixture);

void fixture_send_command(SlaveFixture *fixture, uint8_t what, uint16_t argument);
SlaveReport fixture_read_report(SlaveFixture *fixture);
// Fails unless the state comes in that time.
void fixture_await_state(SlaveFixture *fixture, uint8_t state, double max_seconds);
// Reads WORLD.DAT to its end, asking again for what is garbled, and compares it with `expected`.
void fixture_read_world(SlaveFixture *fixture, const uint8_t *expected);
