#pragma once

#include "platform/arduino/link.h"
#include "platform/arduino/slave/fat.h"

// Returns the state that reports a FAT result to the master: LINK_IDLE, or a fault. `if_missing` is
// the fault that names the file in question.
static inline uint8_t fault_of(FatResult result, uint8_t if_missing) {
    switch (result) {
    case FAT_OK:
        return LINK_IDLE;
    case FAT_FOREIGN:
        return LINK_BAD_FORMAT;
    case FAT_MISSING:
        return if_missing;
    case FAT_DAMAGED:
        return LINK_BAD_TABLES;
    default:
        return LINK_NO_CARD;
    }
}
