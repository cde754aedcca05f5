// An SD card in SPI mode, for reading, as the Physical Layer Simplified Specification has it.
#pragma once

#include "simulator/chip/peripherals.h"

enum {
    SD_BLOCK_BYTES = 512,
    SD_COMMAND_BYTES = 6,
};

typedef enum {
    CARD_BY_SIZE, // SDHC if the image is over 2 GB, and otherwise SD
    CARD_SD_1,    // from before version 2, which does not know CMD8
    CARD_SD,
    CARD_SDHC,
} CardKind;

// Zero gives an ordinary card: ready in 250 ms, and 1 ms to find a block, give or take a half.
typedef struct {
    CardKind kind;
    uint32_t start_up_ms; // the specification allows 1,000
    uint32_t read_us;     // and 100,000
} CardModel;

typedef enum {
    SD_NATIVE, // as it powers up
    SD_IDLE,
    SD_READY,
} SdState;

typedef struct {
    ViolationLog *violations;
    const uint8_t *image; // null if the slot is empty
    uint64_t size;
    CardModel model;
    NoisyWire wire; // for the blocks that it sends
    Cycles powered_at;
    bool has_missed_bytes; // it was put in late, so the host may be in the middle of anything

    SdState state;
    uint32_t power_up_clocks;
    bool has_had_cmd8; // from CMD8
    bool checks_crc;
    bool expects_application_command;
    Cycles ready_at; // 0 until it is asked to start up
    uint8_t command[SD_COMMAND_BYTES];
    uint32_t command_count;
    uint8_t reply[SD_BLOCK_BYTES + 16];
    uint32_t reply_count;
    uint32_t reply_sent;
    uint32_t block_starts; // the place in the reply that waits for `block_at`; 0 if there is none
    Cycles block_at;
} SdCard;

// `is_late` is for a card that is put in while the power is already on.
void sd_card_power_on(SdCard *card, Cycles time, bool is_late);
uint8_t sd_card_exchange(SdCard *card, SpiByte byte, bool is_selected);
