// GBATEK says that SRAM must be read by code that runs from work RAM, which is why this file is
// hot.
#include "platform/gba/hardware.h"
#include "platform/gba/machine.h"

static void read_sram(void *context, uint32_t offset, uint8_t *bytes, uint32_t count) {
    (void)context;
    for (uint32_t i = 0; i < count; i++) {
        bytes[i] = SRAM[offset + i];
    }
}

static void write_sram(void *context, uint32_t offset, const uint8_t *bytes, uint32_t count) {
    (void)context;
    for (uint32_t i = 0; i < count; i++) {
        SRAM[offset + i] = bytes[i];
    }
}

Storage sram_storage(void) {
    return (Storage){.size = GBA_SRAM_SIZE, .read = read_sram, .write = write_sram};
}
