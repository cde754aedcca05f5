#include "platform/console/palette.h"

#include "format/art.h"

static uint16_t to_15_bits(uint32_t rgb) {
    return (uint16_t)((rgb >> 19 & 31) | (rgb >> 11 & 31) << 5 | (rgb >> 3 & 31) << 10);
}

void palette_load(const Pack *pack, volatile uint16_t *palette) {
    const PackList list = pack_art(pack)->palette;
    const uint32_t *colours = pack_at(pack, list.at);
    for (uint32_t i = 0; i < list.count; i++) {
        palette[i] = to_15_bits(colours[i]);
    }
}
