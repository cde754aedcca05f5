// The VS1053 in real-time MIDI mode. Only its serial input is modelled, and it makes no sound.
#pragma once

#include "simulator/chip/peripherals.h"

enum {
    VS1053_CHANNELS = 16,
    VS1053_KEYS = 128,
};

// A message with its running status spelt out. `second` is 0 where it has none.
typedef struct {
    double time; // in seconds, at the end of its last byte
    uint8_t status;
    uint8_t first;
    uint8_t second;
} ReceivedMessage;

typedef struct {
    double time; // at the end of its stop bit
    uint8_t value;
} ReceivedByte;

typedef struct {
    LIST(ReceivedByte) bytes;
    LIST(ReceivedMessage) messages;
    bool is_down[VS1053_CHANNELS][VS1053_KEYS]; // drums have no ends, and are not here
} MidiLog;

typedef struct {
    ViolationLog *violations;
    Arena *arena;
    Cycles accepts_input_at; // NEVER in reset
    ReceivedMessage message;
    bool has_first;
    MidiLog log;
} Vs1053;

void vs1053_hold_reset(Vs1053 *synth, Cycles time, bool is_held);
// The function of a SerialLine whose context is the Vs1053.
void vs1053_receive(void *context, SerialByte byte);
