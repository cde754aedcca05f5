// Drives an SD card as the SD Physical Layer Simplified Specification describes. CRCs are on in
// both directions, because the wires of a home-made machine are long.
#include "platform/arduino/slave/slave.h"

#include <avr/io.h>
#include <stddef.h>
#include <util/crc16.h>

#include "platform/arduino/pins.h"

enum {
    GO_IDLE = 0,
    SEND_CONDITIONS = 8,
    SET_BLOCK_LENGTH = 16,
    READ_BLOCK = 17,
    START_UP = 41,
    APPLICATION_COMMAND = 55,
    READ_CONDITIONS = 58,
    SET_CRC = 59,
};

enum {
    COMMAND_MARK = 0x40,
    CRC7_POLYNOMIAL = 0x09 << 1,
    IS_IDLE = 0x01, // in a reply
    ILLEGAL = 0x04,
    NOT_A_REPLY = 0x80,
    IDLE_BYTE = 0xFF,
    BLOCK_TOKEN = 0xFE,
    VOLTAGE_AND_ECHO = 0x1AA,
    POWER_UP_BYTES = 10,
    REPLY_BYTES = 10,
    // A card that was cut off in the middle of a block takes about this many to get to its end.
    RESET_TRIES = 32,
    READ_TRIES = 4,
    START_UP_TICKS = 1200,
    READ_TICKS = 150,
};

#define HIGH_CAPACITY (UINT32_C(1) << 30)

static bool counts_in_blocks;

static uint8_t spi_exchange(uint8_t byte) {
    SPDR = byte;
    loop_until_bit_is_set(SPSR, SPIF);
    return SPDR;
}

static uint32_t receive_32(void) {
    uint32_t value = 0;
    for (uint8_t i = 0; i < 4; i++) {
        value = value << 8 | spi_exchange(IDLE_BYTE);
    }
    return value;
}

// A card lets go of MISO only on the next clock.
static void deselect(void) {
    PORTB |= _BV(PORTB_CARD_SELECT);
    spi_exchange(IDLE_BYTE);
}

// Returns the first byte of the reply, and leaves the card selected for the rest.
static uint8_t command(uint8_t index, uint32_t argument) {
    const uint8_t bytes[] = {COMMAND_MARK | index, (uint8_t)(argument >> 24),
                             (uint8_t)(argument >> 16), (uint8_t)(argument >> 8),
                             (uint8_t)argument};
    deselect();
    PORTB &= (uint8_t)~_BV(PORTB_CARD_SELECT);
    spi_exchange(IDLE_BYTE);
    uint8_t crc = 0;
    for (size_t i = 0; i < sizeof bytes; i++) {
        spi_exchange(bytes[i]);
        crc ^= bytes[i];
        for (uint8_t bit = 0; bit < 8; bit++) {
            crc = (uint8_t)(crc << 1 ^ (crc & 0x80 ? CRC7_POLYNOMIAL : 0));
        }
    }
    spi_exchange(crc | 1);
    uint8_t reply = IDLE_BYTE;
    for (uint8_t i = 0; i < REPLY_BYTES && reply & NOT_A_REPLY; i++) {
        reply = spi_exchange(IDLE_BYTE);
    }
    return reply;
}

// ---- Starting ----

// MISO's pull-up is a resistor to 3.3 V. The chip's own would put 5 V on the card.
static bool reset(void) {
    PORTB |= _BV(PORTB_CARD_SELECT);
    DDRB |= _BV(PORTB_CARD_SELECT) | _BV(PORTB_MOSI) | _BV(PORTB_SCK);
    SPCR = _BV(SPE) | _BV(MSTR) | _BV(SPR1); // 250 kHz
    SPSR = 0;
    for (int i = 0; i < POWER_UP_BYTES; i++) {
        spi_exchange(IDLE_BYTE);
    }
    for (int i = 0; i < RESET_TRIES; i++) {
        if (command(GO_IDLE, 0) == IS_IDLE) {
            return true;
        }
    }
    return false;
}

static bool wait_for_start_up(uint32_t offer) {
    const uint16_t began = timer_now();
    uint8_t reply = IS_IDLE;
    while (reply != 0 && reply != IDLE_BYTE && timer_since(began) < START_UP_TICKS) {
        timer_sleep();
        command(APPLICATION_COMMAND, 0);
        reply = command(START_UP, offer);
    }
    return reply == 0;
}

// An older card may set other error bits as well as ILLEGAL.
static bool negotiate(void) {
    const uint8_t reply = command(SEND_CONDITIONS, VOLTAGE_AND_ECHO);
    const bool is_version_2 = reply == IDLE_BYTE || !(reply & ILLEGAL);
    if (is_version_2 && (receive_32() & 0xFFF) != VOLTAGE_AND_ECHO) {
        return false;
    }
    command(SET_CRC, 1);
    if (!wait_for_start_up(is_version_2 ? HIGH_CAPACITY : 0)) {
        return false;
    }
    counts_in_blocks =
        is_version_2 && command(READ_CONDITIONS, 0) <= IS_IDLE && receive_32() & HIGH_CAPACITY;
    return counts_in_blocks || command(SET_BLOCK_LENGTH, FAT_SECTOR_BYTES) == 0;
}

bool card_start(void) {
    const bool is_ready = reset() && negotiate();
    deselect();
    SPCR = _BV(SPE) | _BV(MSTR); // 8 MHz
    SPSR = _BV(SPI2X);
    return is_ready;
}

// ---- Reading ----

// The CRC of each byte is worked out while the next one crosses.
static bool receive_block(uint8_t *bytes) {
    uint16_t crc = 0;
    SPDR = IDLE_BYTE;
    for (const uint8_t *end = bytes + FAT_SECTOR_BYTES; bytes < end; bytes++) {
        loop_until_bit_is_set(SPSR, SPIF);
        const uint8_t byte = SPDR;
        SPDR = IDLE_BYTE;
        *bytes = byte;
        crc = _crc_xmodem_update(crc, byte);
    }
    loop_until_bit_is_set(SPSR, SPIF);
    crc = _crc_xmodem_update(crc, SPDR);
    return _crc_xmodem_update(crc, spi_exchange(IDLE_BYTE)) == 0;
}

static FatResult try_to_read(uint32_t address, uint8_t *bytes) {
    const uint8_t reply = command(READ_BLOCK, address);
    if (reply != 0) {
        return reply & (NOT_A_REPLY | IS_IDLE) ? FAT_NO_CARD : FAT_DAMAGED;
    }
    const uint16_t began = timer_now();
    uint8_t token = IDLE_BYTE;
    while ((token = spi_exchange(IDLE_BYTE)) == IDLE_BYTE) {
        if (timer_since(began) > READ_TICKS) {
            return FAT_NO_CARD;
        }
    }
    return token == BLOCK_TOKEN && receive_block(bytes) ? FAT_OK : FAT_DAMAGED;
}

FatResult card_read(void *context, uint32_t sector, uint8_t *bytes) {
    (void)context;
    FatResult result = FAT_DAMAGED;
    if (!counts_in_blocks && sector > UINT32_MAX / FAT_SECTOR_BYTES) {
        return result;
    }
    for (uint8_t i = 0; i < READ_TRIES && result == FAT_DAMAGED; i++) {
        result = try_to_read(counts_in_blocks ? sector : sector * FAT_SECTOR_BYTES, bytes);
        deselect();
    }
    return result;
}
