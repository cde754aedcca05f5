// Lays sprites over each other. Objects are numbered in drawing order.
#include "runtime/draw/cell.h"

#include <string.h>

#include "runtime/rules/sight.h"

void cell_overlay(uint8_t *pixels, Wardrobe wardrobe, uint32_t sprite) {
    const uint8_t *above = pack_sprite(wardrobe.pack, wardrobe.mode, sprite);
    if (pack_covers(wardrobe.pack, wardrobe.mode)[sprite] == PACK_COVERS_ALL) {
        memcpy(pixels, above, cell_area(wardrobe));
        return;
    }
    for (uint32_t i = cell_area(wardrobe); i-- > 0;) {
        if (above[i] != PACK_COLOUR_BACKGROUND) {
            pixels[i] = above[i];
        }
    }
}

void cell_compose(CellPicture *picture, Wardrobe wardrobe, const Cast *cast, const Engine *engine,
                  uint32_t column, uint32_t row) {
    memset(picture->pixels, PACK_COLOUR_BACKGROUND, cell_area(wardrobe));
    for (uint32_t object = 0; object < engine->pack->objects.count; object++) {
        if (sight_column(engine, object, column, row) & 1) {
            const uint32_t sprite = cast_sprite(cast, wardrobe, object, column, row);
            if (sprite != NO_SPRITE) {
                cell_overlay(picture->pixels, wardrobe, sprite);
            }
        }
    }
}
