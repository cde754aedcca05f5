// The master's world_read(), which reads from the SRAM. Finding a cell reads the hero's map and
// then its neighbours, and that is repeated for every cell of a row. Those records are therefore
// cached in RAM, so that only the cell itself crosses the bus.
#include "platform/arduino/master/master.h"

#include <string.h>

#include "platform/arduino/master/drivers/drivers.h"
#include "runtime/world/lookup.h"

#define NO_OFFSET ARDUINO_SRAM_BYTES

enum {
    CACHED_NEIGHBOURS = 8, // a power of two
};

static struct {
    WorldOffset at;
    WorldMap record;
} map;

static struct {
    WorldOffset at;
    WorldNeighbour record;
} neighbours[CACHED_NEIGHBOURS];

void world_cache_clear(void) {
    map.at = NO_OFFSET;
    for (uint8_t i = 0; i < CACHED_NEIGHBOURS; i++) {
        neighbours[i].at = NO_OFFSET;
    }
}

static void fetch(WorldOffset at, void *out, uint8_t size) {
    sram_read(sizeof(ArduinoContents) + at, out, size);
}

static void read_cached(WorldOffset *kept_at, void *kept, WorldOffset at, void *out, uint8_t size) {
    if (*kept_at != at) {
        *kept_at = at;
        fetch(at, kept, size);
    }
    memcpy(out, kept, size);
}

// The kind of record is told by its size. Other data of the same size is cached too, which does no
// harm.
void world_read(const void *source, WorldOffset at, void *out, uint8_t size) {
    (void)source;
    if (size == sizeof(WorldNeighbour)) {
        const uint8_t slot = (uint8_t)((uint8_t)at / sizeof(WorldNeighbour) % CACHED_NEIGHBOURS);
        read_cached(&neighbours[slot].at, &neighbours[slot].record, at, out, size);
    } else if (size == sizeof(WorldMap)) {
        read_cached(&map.at, &map.record, at, out, size);
    } else {
        fetch(at, out, size);
    }
}
