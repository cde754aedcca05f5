#include "platform/web/picture.h"

#include <string.h>

#include "platform/web/memory.h"
#include "runtime/rules/sight.h"
#include "src/pack/format_art.h"

static struct {
    size_t capacity; // in pixels
    uint16_t *indexes;
    uint32_t *colours;
    uint32_t revision;
    uint32_t cast_revision;
    View view;
    Tally tally;
} shown;

static bool has_changed(const Play *play) {
    const Screen *screen = &play->screen;
    const Tally tally = engine_tally(&play->engine);
    return screen->revision != shown.revision ||
           (screen->kind == SCREEN_BOARD &&
            (screen->cast.revision != shown.cast_revision ||
             memcmp(&tally, &shown.tally, sizeof tally) != 0 ||
             memcmp(&screen->view, &shown.view, sizeof shown.view) != 0 ||
             sight_has_changes(&play->engine)));
}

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
    if (!is_lost && !has_changed(play)) {
        return NULL;
    }
    const size_t pixels = (size_t)play->screen_width * play->screen_height;
    make_room(pixels);
    screen_draw(&play->screen, &play->engine,
                (Canvas){shown.indexes, play->screen_width, play->screen_height});
    colour_in(play->engine.pack, pixels);
    shown.revision = play->screen.revision;
    shown.cast_revision = play->screen.cast.revision;
    shown.view = play->screen.view;
    shown.tally = engine_tally(&play->engine);
    if (play->screen.kind == SCREEN_BOARD) {
        sight_forget_changes(&play->engine);
    }
    return shown.colours;
}
