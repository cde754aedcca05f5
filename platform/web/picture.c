// The screen is kept as palette indexes: retouched if only cells have changed, and otherwise drawn
// afresh. Colours cost more, here and in the browser, so they are made only for the part that
// differs.
#include "platform/web/picture.h"

#include <string.h>

#include "format/art.h"
#include "platform/web/memory.h"
#include "platform/web/retouch.h"
#include "platform/web/wasm.h"
#include "runtime/draw/drawn.h"
#include "runtime/rules/sight.h"

IMPORTED(void, show_patch, const uint32_t *colours, uint32_t left, uint32_t top, uint32_t width,
         uint32_t height);

static struct {
    size_t capacity; // in pixels
    uint8_t *indexes;
    uint8_t *earlier_indexes;
    uint32_t *colours;
    Drawn drawn;
    bool can_be_retouched;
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

// This libc's memcmp() compares a byte at a time. The last word may reach into the next row.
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

static void show(const Play *play, Patch patch) {
    const Pack *pack = play->engine.pack;
    const PackList list = pack_art(pack)->palette;
    const uint32_t *entries = pack_at(pack, list.at);
    uint32_t palette[PACK_MAX_COLOURS] = {0};
    for (uint32_t i = 0; i < list.count; i++) {
        palette[i] = __builtin_bswap32(entries[i] << 8 | 0xFF);
    }
    uint32_t *colour = shown.colours;
    for (uint32_t y = patch.top; y < patch.bottom; y++) {
        const uint8_t *row = shown.indexes + y * play->screen_width;
        for (uint32_t x = patch.left; x < patch.right; x++) {
            *colour++ = palette[row[x]];
        }
    }
    show_patch(shown.colours, patch.left, patch.top, patch.right - patch.left,
               patch.bottom - patch.top);
}

static Canvas canvas_of(const Play *play) {
    return (Canvas){(uint16_t *)shown.indexes, play->screen_width, play->screen_height};
}

static Patch redraw(Play *play, bool is_lost) {
    make_room((size_t)play->screen_width * play->screen_height);
    uint8_t *spare = shown.earlier_indexes;
    shown.earlier_indexes = shown.indexes;
    shown.indexes = spare;
    drawn_renew(&shown.drawn, &play->screen, &play->engine, canvas_of(play));
    Patch patch = {.right = play->screen_width, .bottom = play->screen_height};
    while (!is_lost && patch.top < patch.bottom && !row_has_changed(patch.top, patch.right)) {
        patch.top++;
    }
    while (!is_lost && patch.top < patch.bottom &&
           !row_has_changed(patch.bottom - 1, patch.right)) {
        patch.bottom--;
    }
    return patch;
}

static bool only_cells_have_changed(const Play *play) {
    Drawn now = drawn_describe(&play->screen, &play->engine);
    now.cast_revision = shown.drawn.cast_revision;
    return memcmp(&now, &shown.drawn, sizeof now) == 0;
}

static Patch retouch_shown(Play *play) {
    const Patch patch = retouch(&play->screen, &play->engine, canvas_of(play));
    shown.drawn = drawn_describe(&play->screen, &play->engine);
    sight_forget_changes(&play->engine);
    return patch;
}

void picture_update(Play *play, bool is_lost) {
    if (!is_lost && !drawn_is_stale(&shown.drawn, &play->screen, &play->engine)) {
        return;
    }
    const bool was_plain = shown.can_be_retouched && !is_lost;
    shown.can_be_retouched = retouch_suits(&play->screen, play->engine.pack);
    const Patch patch = was_plain && shown.can_be_retouched && only_cells_have_changed(play)
                            ? retouch_shown(play)
                            : redraw(play, is_lost);
    if (patch.top < patch.bottom) {
        show(play, patch);
    }
}
