#include "platform/web/picture.h"

#include "platform/web/memory.h"
#include "runtime/draw/drawn.h"
#include "src/pack/format_art.h"

static struct {
    size_t capacity; // in pixels
    uint16_t *indexes;
    uint32_t *colours;
    Drawn drawn;
} shown;

// Memory is never freed, so a window that is dragged larger must not ask for it at each step.
static void make_room(size_t pixels) {
    if (pixels > shown.capacity) {
        shown.capacity = 2 * pixels;
        shown.indexes = reserve(shown.capacity);
        shown.colours = reserve(shown.capacity * sizeof *shown.colours);
    }
}

static void colour_in(const Pack *pack, size_t pixels) {
    const PackList list = pack_art(pack)->palette;
    const uint32_t *entries = pack_at(pack, list.at);
    uint32_t palette[PACK_MAX_COLOURS] = {0};
    for (uint32_t i = 0; i < list.count; i++) {
        palette[i] = __builtin_bswap32(entries[i] << 8 | 0xFF);
    }
    const uint8_t *indexes = (const uint8_t *)shown.indexes;
    for (size_t i = 0; i < pixels; i++) {
        shown.colours[i] = palette[indexes[i]];
    }
}

const uint32_t *picture_update(Play *play, bool is_lost) {
    if (!is_lost && !drawn_is_stale(&shown.drawn, &play->screen, &play->engine)) {
        return NULL;
    }
    const size_t pixels = (size_t)play->screen_width * play->screen_height;
    make_room(pixels);
    drawn_renew(&shown.drawn, &play->screen, &play->engine,
                (Canvas){shown.indexes, play->screen_width, play->screen_height});
    colour_in(play->engine.pack, pixels);
    return shown.colours;
}
