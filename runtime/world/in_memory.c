// world_read() for every machine that can point at the data.
#include <string.h>

#include "runtime/world/lookup.h"

void world_read(const void *source, WorldOffset at, void *out, uint8_t size) {
    memcpy(out, (const uint8_t *)source + at, size);
}
