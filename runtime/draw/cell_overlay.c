// The inner loops that compose cells and enlarge them, which the GBA keeps in fast memory.
#include "runtime/draw/cell.h"

_Static_assert(PACK_COLOUR_BACKGROUND == 0, "a pixel is transparent if it has no bit set");

void cell_overlay_by_fours(FourPixels *pixels, const FourPixels *above, uint32_t count) {
    const uint32_t low_bits = 0x7F7F7F7F;
    while (count-- > 0) {
        const uint32_t four = above[count];
        if (four != 0) {
            // The addition carries into the top bit of each pixel whose lower bits are not all 0.
            const uint32_t tops = (((four & low_bits) + low_bits) | four) & ~low_bits;
            pixels[count] = (pixels[count] & ~((tops << 1) - (tops >> 7))) | four;
        }
    }
}
