// The driver runs on the ARM9, which owns both slots (EXMEMCNT). start.s lets it reach slot 2.
#include "platform/nds/arm9/dldi.h"

#include <stddef.h>
#include <string.h>

#include "platform/nds/arm9/hardware.h"

enum {
    CAN_READ = 1 << 0,
    CAN_WRITE = 1 << 1,
    ARGUMENTS_MAGIC = 0x5F617267, // "_arg"
    MAX_PATH_BYTES = 1024,
};

// The start of a driver.
typedef struct {
    uint8_t for_loader[0x64];
    uint32_t features;
    bool (*start)(void);
    bool (*is_inserted)(void);
    bool (*read)(uint32_t sector, uint32_t count, void *bytes);
    bool (*write)(uint32_t sector, uint32_t count, const void *bytes);
} DldiDriver;

extern const DldiDriver dldi_driver;

// A driver may use DMA, which can reach neither DTCM nor the data cache. So it is given only this
// buffer, which shares no cache line with anything else and is always used past the cache.
static uint8_t *sector_buffer(void) {
    static _Alignas(CACHE_LINE_BYTES) uint8_t buffer[FAT_SECTOR_BYTES] UNCLEARED;
    return (uint8_t *)((uintptr_t)buffer + UNCACHED_MIRROR_OFFSET);
}

static FatResult read_sector(void *context, uint32_t sector, uint8_t *bytes) {
    (void)context;
    if (!dldi_driver.read(sector, 1, sector_buffer())) {
        return FAT_DAMAGED;
    }
    memcpy(bytes, sector_buffer(), FAT_SECTOR_BYTES);
    return FAT_OK;
}

static void write_sector(void *context, uint32_t sector, const uint8_t *bytes) {
    (void)context;
    memcpy(sector_buffer(), bytes, FAT_SECTOR_BYTES);
    dldi_driver.write(sector, 1, sector_buffer());
    // Otherwise a driver that did nothing at all would seem to read back what it had been given.
    memset(sector_buffer(), ~bytes[0], FAT_SECTOR_BYTES);
}

bool dldi_open(SdCard *card) {
    *card = (SdCard){{NULL, read_sector}, write_sector};
    return (dldi_driver.features & (CAN_READ | CAN_WRITE)) == (CAN_READ | CAN_WRITE) &&
           dldi_driver.start() && dldi_driver.is_inserted();
}

// The arguments follow each other, each with its terminator, and the first is the path. Their size
// is of no use, because loaders disagree on whether it counts the last terminator.
const char *loader_rom_path(void) {
    if (ARGV_MAGIC != ARGUMENTS_MAGIC ||
        ARGV_ADDRESS - MAIN_RAM_ADDRESS > MAIN_RAM_SPAN - MAX_PATH_BYTES) {
        return NULL;
    }
    const char *path = (const char *)ARGV_ADDRESS;
    for (uint32_t i = 0; i < MAX_PATH_BYTES; i++) {
        if (path[i] == '\0') {
            return path;
        }
    }
    return NULL;
}
