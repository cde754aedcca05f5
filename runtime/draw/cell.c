// Composes cells by laying sprites over each other. Objects are numbered in drawing order, so they
// are simply visited in turn.
#include "runtime/draw/cell.h"

#include <string.h>

#include "runtime/draw/outlook.h"
#include "runtime/rules/sight.h"

void cell_overlay(uint8_t *pixels, Wardrobe wardrobe, uint32_t sprite) {
    const uint8_t *above = pack_sprite(wardrobe.pack, wardrobe.mode, sprite);
    const uint32_t area = cell_area(wardrobe);
    if (pack_covers(wardrobe.pack, wardrobe.mode)[sprite] == PACK_COVERS_ALL) {
        memcpy(pixels, above, area);
    } else if (((uintptr_t)pixels | (uintptr_t)above | area) % sizeof(FourPixels) == 0) {
        cell_overlay_words((void *)pixels, (const void *)above, area / sizeof(FourPixels));
    } else {
        for (uint32_t i = area; i-- > 0;) {
            if (above[i] != PACK_COLOUR_BACKGROUND) {
                pixels[i] = above[i];
            }
        }
    }
}

void cell_compose(CellPicture *picture, Wardrobe wardrobe, const Cast *cast, const GameState *game,
                  uint32_t column, uint32_t row) {
    memset(picture->pixels, PACK_COLOUR_BACKGROUND, cell_area(wardrobe));
    if (column - cast->left >= game->level->width || row - cast->top >= game->level->height) {
        outlook_compose(picture->pixels, wardrobe, cast, game, column, row);
        return;
    }
    column -= cast->left;
    row -= cast->top;
    const PackExtent *extents = sight_extents(game->pack, game->level);
    const PackExtent extent = sight_extent_of(game->level, column, column, row, 1);
    const SightProbe probe = sight_probe(game->engine, column, row, 1);
    for (uint32_t object = 0, count = game->pack->objects.count; object < count; object++) {
        if (sight_may_meet(&extents[object], extent) &&
            sight_search(game->engine, object, &probe, &probe + 1) == &probe) {
            const uint32_t sprite = cast_sprite(cast, wardrobe, object, column, row);
            if (sprite != NO_SPRITE) {
                cell_overlay(picture->pixels, wardrobe, sprite);
            }
        }
    }
}

// ---- Drawing an image at any position ----

// Visits only the part of the image that is inside the window, and keeps count of how far through
// an art pixel each screen pixel is.

// The visible part of an image, along one axis.
typedef struct {
    uint32_t start; // on screen
    uint32_t end;
    uint32_t pixel; // the art pixel at the start
    uint32_t phase; // the screen pixels of that art pixel that come before the start
} ClippedAxis;

static ClippedAxis clip(const View *view, int32_t at, int32_t window, int32_t window_size) {
    const int32_t start = at > window ? at : window;
    const int32_t far_side = at + view->cell_size;
    const int32_t end = far_side < window + window_size ? far_side : window + window_size;
    const uint32_t hidden = (uint32_t)(start - at);
    return (ClippedAxis){(uint32_t)start, (uint32_t)(end > start ? end : start),
                         hidden / view->scale, hidden % view->scale};
}

static void advance(ClippedAxis *extent, uint32_t scale) {
    extent->start++;
    if (++extent->phase == scale) {
        extent->phase = 0;
        extent->pixel++;
    }
}

static void blit_line(uint16_t *line, ClippedAxis across, const uint8_t *pixels, uint32_t scale) {
    uint32_t next = across.start - across.phase + scale;
    for (; across.start < across.end; across.start = next, next += scale) {
        const uint32_t colour = pixels[across.pixel++];
        if (colour != 0) {
            canvas_fill_span(line, across.start, next < across.end ? next : across.end, colour);
        }
    }
}

void stamp(const Stamper *stamper, const uint8_t *pixels, int32_t x, int32_t y) {
    const View *view = stamper->view;
    const uint32_t size = view->cell_size / view->scale;
    const ClippedAxis across = clip(view, x, view->x, view->width);
    ClippedAxis down = clip(view, y, view->y, view->height);
    for (; down.start < down.end && across.start < across.end; advance(&down, view->scale)) {
        if (down.phase < stamper->visible_lines) {
            blit_line(stamper->canvas.pixel_pairs + down.start * (stamper->canvas.width / 2U),
                      across, pixels + down.pixel * size, view->scale);
        }
    }
}
