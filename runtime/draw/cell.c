// Lays sprites over each other. Objects are numbered in drawing order.
#include "runtime/draw/cell.h"

#include "runtime/rules/sight.h"

void cell_overlay(CellPicture *picture, const Pack *pack, uint32_t object) {
    const uint8_t *sprite = pack_sprite(pack, object);
    for (uint32_t i = 0; i < sizeof picture->pixels; i++) {
        if (sprite[i] != PACK_COLOUR_BACKGROUND) {
            picture->pixels[i] = sprite[i];
        }
    }
}

CellPicture cell_compose(const Engine *engine, uint32_t x, uint32_t y) {
    CellPicture picture = {0};
    for (uint32_t object = 0; object < engine->pack->objects.count; object++) {
        if (sight_column(engine, object, x, y) & 1) {
            cell_overlay(&picture, engine->pack, object);
        }
    }
    return picture;
}
