// A command's whole reply is laid out when the command ends, and is then clocked out.
#include "simulator/parts/sd_card.h"

enum {
    GO_IDLE = 0,
    SEND_CONDITIONS = 8,
    SEND_STATUS = 13,
    SET_BLOCK_LENGTH = 16,
    READ_BLOCK = 17,
    START_UP = 41,
    APPLICATION_COMMAND = 55,
    READ_CONDITIONS = 58,
    SET_CRC = 59,

    IS_IDLE = 0x01, // in the first byte of a reply
    ILLEGAL = 0x04,
    BAD_CRC = 0x08,
    BAD_ADDRESS = 0x20,
    BAD_ARGUMENT = 0x40,

    IDLE_BYTE = 0xFF,
    BLOCK_TOKEN = 0xFE,
    POWER_UP_CLOCKS = 74,
    SLOW_BIT_CYCLES = 40,     // 400 kHz
    SLOWEST_BIT_CYCLES = 160, // 100 kHz
    MAX_REPLY_DELAY = 8,      // in bytes
    HIGH_CAPACITY = 1 << 30,
    VOLTAGES = 0xFF8000,
    DEFAULT_START_UP_MS = 250,
    DEFAULT_READ_US = 1000,
};

#define STARTED_UP 0x80000000U
#define MAX_SD_BYTES (2ULL << 30)

void sd_card_power_on(SdCard *card, Cycles time, bool is_late) {
    CardModel model = card->model;
    if (model.kind == CARD_BY_SIZE) {
        model.kind = card->size > MAX_SD_BYTES ? CARD_SDHC : CARD_SD;
    }
    model.start_up_ms = model.start_up_ms ? model.start_up_ms : DEFAULT_START_UP_MS;
    model.read_us = model.read_us ? model.read_us : DEFAULT_READ_US;
    *card = (SdCard){.violations = card->violations,
                     .image = card->image,
                     .size = card->size,
                     .model = model,
                     .wire = card->wire,
                     .powered_at = time,
                     .has_missed_bytes = is_late};
}

// The remainder of a CRC whose polynomial has its top term left out and is aligned to bit 15.
static uint16_t crc(const uint8_t *bytes, uint32_t count, uint16_t polynomial) {
    uint16_t remainder = 0;
    for (uint32_t i = 0; i < count; i++) {
        remainder ^= (uint16_t)(bytes[i] << 8);
        for (uint32_t bit = 0; bit < 8; bit++) {
            remainder = (uint16_t)(remainder << 1 ^ (remainder & 0x8000 ? polynomial : 0));
        }
    }
    return remainder;
}

// ---- Replies ----

static void add(SdCard *card, uint32_t value, uint32_t bytes) {
    while (bytes-- > 0) {
        card->reply[card->reply_count++] = (uint8_t)(value >> 8 * bytes);
    }
}

static void reply(SdCard *card, uint32_t errors) {
    card->reply_count = card->reply_sent = card->block_starts = 0;
    for (uint32_t i = random_next(&card->wire.generator) % MAX_REPLY_DELAY + 1; i > 0; i--) {
        add(card, IDLE_BYTE, 1);
    }
    add(card, errors | (card->state == SD_IDLE ? IS_IDLE : 0), 1);
}

static void refuse(SdCard *card, Cycles time, uint32_t errors, const char *why) {
    report_violation(card->violations, time, "the card refused CMD%u: %s", card->command[0] & 0x3FU,
                     why);
    reply(card, errors);
}

// Asking for a block beyond the end is no violation, since a damaged file system can lead to it.
static void send_block(SdCard *card, Cycles time, uint32_t argument) {
    const uint64_t at = (uint64_t)argument * (card->model.kind == CARD_SDHC ? SD_BLOCK_BYTES : 1);
    if (at % SD_BLOCK_BYTES != 0) {
        refuse(card, time, BAD_ADDRESS, "a card of this kind counts addresses in bytes");
        return;
    }
    const bool exists = at + SD_BLOCK_BYTES <= card->size;
    reply(card, exists ? 0 : BAD_ARGUMENT);
    if (exists) {
        const Cycles usual = MICROSECONDS(card->model.read_us);
        card->block_at = time + usual / 2 + random_next(&card->wire.generator) % usual;
        card->block_starts = card->reply_count;
        add(card, BLOCK_TOKEN, 1);
        for (uint32_t i = 0; i < SD_BLOCK_BYTES; i++) {
            add(card, wire_transmit(&card->wire, card->image[at + i]), 1);
        }
        add(card, crc(card->image + at, SD_BLOCK_BYTES, 0x1021), 2);
    }
}

// An SDHC card never becomes ready for a host that has not said that it can read one.
static void start_up(SdCard *card, Cycles time, uint32_t argument) {
    if (card->ready_at == 0) {
        card->ready_at = time + MILLISECONDS(card->model.start_up_ms);
    }
    const bool suits_host =
        card->model.kind != CARD_SDHC || (card->has_had_cmd8 && argument & HIGH_CAPACITY);
    if (suits_host && time >= card->ready_at) {
        card->state = SD_READY;
    }
    reply(card, 0);
}

static void send_conditions(SdCard *card, uint32_t argument) {
    card->has_had_cmd8 = card->model.kind != CARD_SD_1;
    reply(card, card->has_had_cmd8 ? 0 : ILLEGAL);
    add(card, argument & 0xFFF, card->has_had_cmd8 ? 4 : 0);
}

static void run_data_command(SdCard *card, Cycles time, uint32_t index, uint32_t argument) {
    if (card->state != SD_READY) {
        refuse(card, time, ILLEGAL, "it has not started up");
    } else if (index == READ_BLOCK) {
        send_block(card, time, argument);
    } else if (index == SEND_STATUS) {
        reply(card, 0);
        add(card, 0, 1);
    } else if (index == SET_BLOCK_LENGTH && argument == SD_BLOCK_BYTES) {
        reply(card, 0);
    } else {
        refuse(card, time, ILLEGAL, "it is not modelled");
    }
}

static void run_command(SdCard *card, Cycles time, uint32_t index, uint32_t argument) {
    const bool is_application_command = card->expects_application_command;
    card->expects_application_command = index == APPLICATION_COMMAND;
    if (index == GO_IDLE) {
        card->state = SD_IDLE;
        card->ready_at = 0;
        card->has_had_cmd8 = card->checks_crc = card->has_missed_bytes = false;
        reply(card, 0);
    } else if (index == SEND_CONDITIONS) {
        send_conditions(card, argument);
    } else if (index == START_UP && is_application_command) {
        start_up(card, time, argument);
    } else if (index == READ_CONDITIONS) {
        const uint32_t started = STARTED_UP | (card->model.kind == CARD_SDHC ? HIGH_CAPACITY : 0);
        reply(card, 0);
        add(card, VOLTAGES | (card->state == SD_READY ? started : 0), 4);
    } else if (index == APPLICATION_COMMAND || index == SET_CRC) {
        card->checks_crc = index == SET_CRC ? argument & 1 : card->checks_crc;
        reply(card, 0);
    } else {
        run_data_command(card, time, index, argument);
    }
}

// ---- The wire ----

static const char *reason_ignored(const SdCard *card, SpiByte byte) {
    if (card->state == SD_NATIVE && card->power_up_clocks < POWER_UP_CLOCKS) {
        return "it needs 1 ms of power, and then 74 clocks while it is not selected";
    }
    if (card->state == SD_NATIVE && (card->command[0] & 0x3F) != GO_IDLE) {
        return "it needs CMD0 first";
    }
    const bool is_slow =
        byte.bit_cycles >= SLOW_BIT_CYCLES && byte.bit_cycles <= SLOWEST_BIT_CYCLES;
    return card->state == SD_READY || is_slow ? NULL : "it starts up at 100 to 400 kHz";
}

static void end_command(SdCard *card, SpiByte byte) {
    const uint8_t *bytes = card->command;
    const uint32_t index = bytes[0] & 0x3FU;
    const char *why = reason_ignored(card, byte);
    const bool needs_crc = card->checks_crc || index == GO_IDLE || index == SEND_CONDITIONS;
    if (why) {
        if (!card->has_missed_bytes) {
            report_violation(card->violations, byte.time, "the card did not hear CMD%u: %s", index,
                             why);
        }
    } else if (needs_crc && bytes[5] != (crc(bytes, 5, 0x09 << 9) >> 8 | 1)) {
        refuse(card, byte.time, BAD_CRC, "its CRC is wrong");
    } else {
        run_command(card, byte.time, index,
                    (uint32_t)bytes[1] << 24 |
                        (uint32_t)(bytes[2] << 16 | bytes[3] << 8 | bytes[4]));
    }
}

static uint8_t send_reply(SdCard *card, SpiByte byte) {
    if (byte.value != IDLE_BYTE) {
        report_violation(card->violations, byte.time, "the card was sent 0x%02X during its reply",
                         byte.value);
    }
    const bool is_searching = card->block_starts != 0 && card->reply_sent == card->block_starts &&
                              byte.time < card->block_at;
    return is_searching ? IDLE_BYTE : card->reply[card->reply_sent++];
}

uint8_t sd_card_exchange(SdCard *card, SpiByte byte, bool is_selected) {
    if (!card->image) {
        return IDLE_BYTE;
    }
    if (!is_selected) {
        card->power_up_clocks += byte.time >= card->powered_at + MILLISECONDS(1) ? 8 : 0;
        card->command_count = card->reply_count = card->reply_sent = 0;
    } else if (card->reply_sent < card->reply_count) {
        return send_reply(card, byte);
    } else if (card->command_count > 0 || byte.value >> 6 == 1) {
        card->command[card->command_count++] = byte.value;
        if (card->command_count == SD_COMMAND_BYTES) {
            card->command_count = 0;
            end_command(card, byte);
        }
    }
    return IDLE_BYTE;
}
