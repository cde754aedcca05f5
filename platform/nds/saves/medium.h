// What keeps a DS game's saves while the power is off: a save chip, or a file on an SD card. Each
// half of it is a save slot.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    MEDIUM_MAX_PAGE_BYTES = 512,
    MEDIUM_MAX_PAGES = 2048,
};

typedef enum {
    MEDIUM_READY,
    MEDIUM_BUSY,     // it is still writing the last page
    MEDIUM_REPLACED, // the card has been taken out, and any card that is there now is not ours
} MediumState;

// A size of 0 means that there is no medium. Reads and writes are of one whole page, and are made
// only while the medium is ready.
typedef struct {
    void *context;
    uint32_t size;
    uint32_t page_bytes;
    bool (*read)(void *context, uint32_t offset, uint8_t *bytes);
    // A write may fail with no sign of it, so the page has to be read back.
    void (*write)(void *context, uint32_t offset, const uint8_t *bytes);
    MediumState (*state)(void *context);
} Medium;
