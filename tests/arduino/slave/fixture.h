// The real slave on its board, with the test in the master's place on the I2C bus.
#pragma once

#include "format/arduino_card.h"
#include "platform/arduino/link.h"
#include "simulator/boards.h"
#include "tests/arduino/slave/cards.h"

typedef struct {
    Complaints complaints;
    Twi twi;
    SlaveBoard board;
    CardImage image;
    NoisyWire wire;
    Cycles longest_stretch;
} Rig;

typedef struct {
    uint8_t state; // LINK_STATE_COUNT if the head is garbled
    uint8_t song;
    uint8_t chunk[CARD_CHUNK_BYTES];
    uint16_t crc;
} Report;

// It takes over the image, which may be zero for an empty slot, and the power comes on.
Rig *rig_open(CardImage image, CardModel model);
// Checks that no part complained, that the clock was never held long, and that RAM is left.
void rig_close(Rig *rig);
void rig_change_card(Rig *rig, CardImage image);

void rig_run(Rig *rig, double seconds);
double rig_seconds(const Rig *rig);

void rig_order(Rig *rig, uint8_t what, uint16_t argument);
Report rig_report(Rig *rig);
// Fails unless the state comes in that time.
void rig_await(Rig *rig, uint8_t state, double most_seconds);
// Reads WORLD.DAT to its end, asking again for what is garbled, and compares it with `expected`.
void rig_read_world(Rig *rig, const uint8_t *expected);
