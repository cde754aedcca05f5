// The layers under the objects come first, and then those over them. Where there are too few
// sheets, the upper layers share one: the ground beneath them is what would multiply the
// characters.
#include "src/assets/tiles/cut.h"

typedef LIST(const MapLayer *) Layers;

bool room_shows(const TileRoom *room, uint32_t cell) {
    return cell && (!room->shown_tiles || room->shown_tiles[cell & CELL_TILE]);
}

bool room_shows_object(const TileRoom *room, const MapLayer *layer, const MapObject *object) {
    return layer->is_scenery == SAID_YES && map_object_is_picture(room->map, object) &&
           room_shows(room, object->cell);
}

static bool draws_something(const TileRoom *room, const MapLayer *layer) {
    if (!layer->is_visible || layer->is_scenery == SAID_NO || !layer->opacity) {
        return false;
    }
    for (uint32_t i = 0; layer->cells && i < room->map->width * room->map->height; i++) {
        if (room_shows(room, layer->cells[i])) {
            return true;
        }
    }
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        if (room_shows_object(room, layer, &layer->objects.items[i])) {
            return true;
        }
    }
    return false;
}

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static void deal(Sheets *sheets, const Layers *layers, uint32_t count, bool is_over, Arena *arena) {
    Sheet *first = &sheets->items[sheets->count];
    for (uint32_t i = 0; i < count; i++) {
        first[i].is_over = is_over;
    }
    for (uint32_t i = 0; i < layers->count; i++) {
        LIST_PUSH(arena, &first[smaller(i, count - 1)].layers, layers->items[i]);
    }
    sheets->count += count;
}

Sheets plan_sheets(const TileRoom *room, uint32_t most, Arena *arena) {
    Layers under = {0};
    Layers over = {0};
    for (uint32_t i = 0; i < room->map->layers.count; i++) {
        const MapLayer *layer = &room->map->layers.items[i];
        if (draws_something(room, layer)) {
            LIST_PUSH(arena, layer->is_over ? &over : &under, layer);
        }
    }
    const uint32_t wanted = under.count ? under.count : room->backdrop != NULL;
    const uint32_t below = smaller(wanted, most ? most - smaller(over.count, 1) : 1);
    Sheets sheets = {0};
    deal(&sheets, &under, below, false, arena);
    deal(&sheets, &over, smaller(over.count, most ? most - below : 1), true, arena);
    return sheets;
}
