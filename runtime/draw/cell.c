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
        cell_overlay_by_fours((void *)pixels, (const void *)above, area / sizeof(FourPixels));
    } else {
        for (uint32_t i = area; i-- > 0;) {
            if (above[i] != PACK_COLOUR_BACKGROUND) {
                pixels[i] = above[i];
            }
        }
    }
}

void cell_compose(CellPicture *picture, Wardrobe wardrobe, const Cast *cast, const Engine *engine,
                  uint32_t column, uint32_t row) {
    memset(picture->pixels, PACK_COLOUR_BACKGROUND, cell_area(wardrobe));
    if (column - cast->left >= engine->level->width || row - cast->top >= engine->level->height) {
        outlook_compose(picture->pixels, wardrobe, cast, engine, column, row);
        return;
    }
    column -= cast->left;
    row -= cast->top;
    const PackExtent *extents = sight_extents(engine);
    const PackExtent extent = sight_extent_of(engine, column, column, row, 1);
    const SightProbe probe = sight_probe(engine, column, row, 1);
    for (uint32_t object = 0, count = engine->pack->objects.count; object < count; object++) {
        if (sight_may_meet(&extents[object], extent) &&
            sight_search(engine, object, &probe, &probe + 1) == &probe) {
            const uint32_t sprite = cast_sprite(cast, wardrobe, object, column, row);
            if (sprite != NO_SPRITE) {
                cell_overlay(picture->pixels, wardrobe, sprite);
            }
        }
    }
}
