// It takes the channel messages that its data sheet lists, at 31,250 bits a second.
#include "simulator/parts/vs1053.h"

#include <string.h>

#include "format/events.h"

enum {
    BIT_CYCLES = CYCLES_PER_SECOND / 31250,
    TOLERANCE = BIT_CYCLES / 100,
    IS_STATUS = 0x80,
    KEY_PRESSURE = 0xA0,
    CHANNEL_PRESSURE = 0xD0,
    SYSTEM = 0xF0,
};

#define START_UP MICROSECONDS(1800) // 22,000 cycles of its 12.288 MHz crystal

static const uint8_t CONTROLLERS[] = {0x00, 0x06, 0x07, 0x0A, 0x0B, 0x0C, 0x26, 0x40, 0x42, 0x5B,
                                      0x62, 0x63, 0x64, 0x65, 0x78, 0x79, 0x7B, 0x7C, 0x7D};

void vs1053_hold_reset(Vs1053 *synth, Cycles time, bool is_held) {
    if (is_held) {
        synth->accepts_input_at = NEVER;
        synth->message.status = 0;
        synth->has_first = false;
        memset(synth->log.is_down, 0, sizeof synth->log.is_down);
    } else if (synth->accepts_input_at == NEVER) {
        synth->accepts_input_at = time + START_UP;
    }
}

static void run_command(Vs1053 *synth, Cycles time, ReceivedMessage message) {
    const uint32_t kind = message.status & 0xF0;
    const uint32_t channel = message.status & 0x0F;
    bool *is_down = synth->log.is_down[channel];
    LIST_PUSH(synth->arena, &synth->log.messages, message);
    if (kind == MIDI_NOTE_ON || kind == MIDI_NOTE_OFF) {
        is_down[message.first] =
            kind == MIDI_NOTE_ON && message.second > 0 && channel != MIDI_DRUM_CHANNEL;
    } else if (kind == MIDI_CONTROL && !memchr(CONTROLLERS, message.first, sizeof CONTROLLERS)) {
        report_violation(synth->violations, time, "the VS1053 has no controller %u", message.first);
    } else if (kind == MIDI_CONTROL &&
               (message.first == MIDI_ALL_SOUND_OFF || message.first >= MIDI_ALL_NOTES_OFF)) {
        memset(is_down, 0, VS1053_KEYS);
    }
}

static void receive_status(Vs1053 *synth, Cycles time, uint8_t status) {
    const uint32_t kind = status & 0xF0;
    if (synth->has_first) {
        report_violation(synth->violations, time, "a MIDI message was cut short by 0x%02X", status);
    }
    if (kind == KEY_PRESSURE || kind == CHANNEL_PRESSURE || kind == SYSTEM) {
        report_violation(synth->violations, time, "the VS1053 does not take the status 0x%02X",
                         status);
    }
    synth->message = (ReceivedMessage){.status = status};
    synth->has_first = false;
}

static void receive_data(Vs1053 *synth, Cycles time, uint8_t value) {
    ReceivedMessage *message = &synth->message;
    if (message->status == 0) {
        report_violation(synth->violations, time, "MIDI data came before any status");
        return;
    }
    *(synth->has_first ? &message->second : &message->first) = value;
    synth->has_first = !synth->has_first && (message->status & 0xF0) != MIDI_PROGRAM;
    if (!synth->has_first) {
        message->time = seconds_of(time);
        run_command(synth, time, *message);
    }
}

void vs1053_receive(void *context, SerialByte byte) {
    Vs1053 *synth = context;
    const Cycles ends = byte.starts + SERIAL_FRAME_BITS * byte.bit_cycles;
    const ReceivedByte heard = {seconds_of(ends), byte.value};
    LIST_PUSH(synth->arena, &synth->log.bytes, heard);
    if (byte.bit_cycles < BIT_CYCLES - TOLERANCE || byte.bit_cycles > BIT_CYCLES + TOLERANCE) {
        report_violation(synth->violations, ends,
                         "the MIDI line runs at %u bits a second, not 31,250",
                         CYCLES_PER_SECOND / byte.bit_cycles);
    } else if (byte.starts < synth->accepts_input_at) {
        report_violation(synth->violations, ends,
                         "the VS1053 was sent a byte before it had started");
    } else if (byte.value & IS_STATUS) {
        receive_status(synth, ends, byte.value);
    } else {
        receive_data(synth, ends, byte.value);
    }
}
