// The whole screen is drawn afresh as palette indexes, which is cheap. Colours cost more, here and
// in the browser, so they are made only for the rows that differ from the picture before.
#include "platform/web/picture.h"

#include <string.h>

#include "platform/web/memory.h"
#include "platform/web/wasm.h"
#include "runtime/draw/drawn.h"
#include "src/pack/format/art.h"

IMPORTED(void, show_rows, const uint32_t *colours, uint32_t top, uint32_t count);

static struct {
    size_t capacity; // in pixels
    uint8_t *indexes;
    uint8_t *earlier_indexes;
    uint32_t *colours;
    Drawn drawn;
} shown;

// Memory is never freed, so a window that is dragged larger must not ask for it at each step.
static void make_room(size_t pixels) {
    if (pixels > shown.capacity) {
        shown.capacity = 2 * pixels;
        shown.indexes = reserve(shown.capacity);
        shown.earlier_indexes = reserve(shown.capacity);
        shown.colours = reserve(shown.capacity * sizeof *shown.colours);
    }
}

// This libc's memcmp() goes a byte at a time. The last word may reach into the next row.
static bool row_has_changed(size_t row, size_t width) {
    for (size_t at = row * width; at < (row + 1) * width; at += sizeof(uint64_t)) {
        uint64_t words[2];
        memcpy(&words[0], shown.indexes + at, sizeof *words);
        memcpy(&words[1], shown.earlier_indexes + at, sizeof *words);
        if (words[0] != words[1]) {
            return true;
        }
    }
    return false;
}

static void colour_in(const Pack *pack, const uint8_t *indexes, size_t count, uint32_t *colours) {
    const PackList list = pack_art(pack)->palette;
    const uint32_t *entries = pack_at(pack, list.at);
    uint32_t palette[PACK_MAX_COLOURS] = {0};
    for (uint32_t i = 0; i < list.count; i++) {
        palette[i] = __builtin_bswap32(entries[i] << 8 | 0xFF);
    }
    for (size_t i = 0; i < count; i++) {
        colours[i] = palette[indexes[i]];
    }
}

static void draw(Play *play) {
    make_room((size_t)play->screen_width * play->screen_height);
    uint8_t *spare = shown.earlier_indexes;
    shown.earlier_indexes = shown.indexes;
    shown.indexes = spare;
    drawn_renew(&shown.drawn, &play->screen, &play->engine,
                (Canvas){(uint16_t *)spare, play->screen_width, play->screen_height});
}

void picture_update(Play *play, bool is_lost) {
    if (!is_lost && !drawn_is_stale(&shown.drawn, &play->screen, &play->engine)) {
        return;
    }
    draw(play);
    const uint32_t width = play->screen_width;
    uint32_t top = 0;
    uint32_t end = play->screen_height;
    while (!is_lost && top < end && !row_has_changed(top, width)) {
        top++;
    }
    while (!is_lost && top < end && !row_has_changed(end - 1, width)) {
        end--;
    }
    if (top < end) {
        colour_in(play->engine.pack, shown.indexes + top * width, (end - top) * width,
                  shown.colours);
        show_rows(shown.colours, top, end - top);
    }
}
