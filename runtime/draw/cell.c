// Composes cells by laying sprites over each other. Objects are numbered in drawing order, so they
// are simply visited in turn.
#include "runtime/draw/cell.h"

#include <string.h>

#include "runtime/draw/internal.h"

void cell_overlay(uint8_t *pixels, SpriteSet sprite_set, uint32_t sprite) {
    const uint8_t *above = pack_sprite(sprite_set.pack, sprite_set.mode, sprite);
    const uint32_t area = cell_area(sprite_set);
    if (pack_sprite_coverage(sprite_set.pack, sprite_set.mode)[sprite] == PACK_COVERS_ALL) {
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

void cell_compose(CellPixels *picture, SpriteSet sprite_set, const Appearance *appearance,
                  const GameState *game, uint32_t column, uint32_t row) {
    memset(picture->pixels, PACK_COLOUR_BACKGROUND, cell_area(sprite_set));
    if (column - appearance->left >= game->level->width ||
        row - appearance->top >= game->level->height) {
        world_compose_cell(picture->pixels, sprite_set, appearance, game, column, row);
        return;
    }
    column -= appearance->left;
    row -= appearance->top;
    const PackExtent *extents = level_object_extents(game->pack, game->level);
    const PackExtent extent = extent_of_cells(game->level, column, column, row, 1);
    const ColumnProbe probe = engine_column_probe(game->engine, column, row, 1);
    for (uint32_t object = 0, count = game->pack->objects.count; object < count; object++) {
        if (extents_may_overlap(&extents[object], extent) &&
            engine_find_object(game->engine, object, &probe, &probe + 1) == &probe) {
            const uint32_t sprite = appearance_sprite(appearance, sprite_set, object, column, row);
            if (sprite != NO_SPRITE) {
                cell_overlay(picture->pixels, sprite_set, sprite);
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
    const int32_t start = max_i32(at, window);
    const int32_t end = clamp_i32(at + view->cell_size, start, window + window_size);
    const uint32_t hidden = (uint32_t)(start - at);
    return (ClippedAxis){(uint32_t)start, (uint32_t)end, hidden / view->scale,
                         hidden % view->scale};
}

static void advance(ClippedAxis *axis, uint32_t scale) {
    axis->start++;
    if (++axis->phase == scale) {
        axis->phase = 0;
        axis->pixel++;
    }
}

static void blit_line(uint16_t *line, ClippedAxis across, const uint8_t *pixels, uint32_t scale) {
    uint32_t next = across.start - across.phase + scale;
    for (; across.start < across.end; across.start = next, next += scale) {
        const uint32_t colour = pixels[across.pixel++];
        if (colour != 0) {
            canvas_fill_span(line, across.start, min_u32(next, across.end), colour);
        }
    }
}

void cell_blit(const BlitTarget *target, const uint8_t *pixels, int32_t x, int32_t y) {
    const View *view = target->view;
    const uint32_t size = view->cell_size / view->scale;
    const ClippedAxis across = clip(view, x, view->x, view->width);
    ClippedAxis down = clip(view, y, view->y, view->height);
    for (; down.start < down.end && across.start < across.end; advance(&down, view->scale)) {
        if (down.phase < target->visible_lines) {
            blit_line(target->canvas.pixel_pairs + down.start * (target->canvas.width / 2U), across,
                      pixels + down.pixel * size, view->scale);
        }
    }
}
