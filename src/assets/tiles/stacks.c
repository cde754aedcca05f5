// Finds what each slot of each background shows. First the map's layers are assigned to
// backgrounds: those under the game's objects, and then those over them. If there are too few
// backgrounds, the upper layers share one, because flattening them onto the ground would multiply
// the characters most.
#include <stdlib.h>

#include "src/assets/tiles/tilemap.h"

typedef LIST(const MapLayer *) Layers;

bool room_shows(const TileRoom *room, uint32_t cell) {
    return cell && (!room->shown_tiles || room->shown_tiles[cell & CELL_TILE]);
}

bool room_shows_object(const TileRoom *room, const MapLayer *layer, const MapObject *object) {
    return layer->is_scenery == TRISTATE_TRUE && map_object_is_picture(room->map, object) &&
           room_shows(room, object->cell);
}

static bool draws_something(const TileRoom *room, const MapLayer *layer) {
    if (!layer->is_visible || layer->is_scenery == TRISTATE_FALSE || !layer->opacity) {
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

static void assign_layers(BgLayers *bg_layers, const Layers *layers, uint32_t count, bool is_over,
                          Arena *arena) {
    BgLayer *first = &bg_layers->items[bg_layers->count];
    for (uint32_t i = 0; i < count; i++) {
        first[i].is_over = is_over;
    }
    for (uint32_t i = 0; i < layers->count; i++) {
        LIST_PUSH(arena, &first[min_u32(i, count - 1)].layers, layers->items[i]);
    }
    bg_layers->count += count;
}

BgLayers plan_bg_layers(const TileRoom *room, uint32_t max, Arena *arena) {
    Layers under = {0};
    Layers over = {0};
    for (uint32_t i = 0; i < room->map->layers.count; i++) {
        const MapLayer *layer = &room->map->layers.items[i];
        if (draws_something(room, layer)) {
            LIST_PUSH(arena, layer->is_over ? &over : &under, layer);
        }
    }
    const uint32_t wanted = under.count ? under.count : room->backdrop != NULL;
    const uint32_t below = min_u32(wanted, max ? max - min_u32(over.count, 1) : 1);
    BgLayers bg_layers = {0};
    assign_layers(&bg_layers, &under, below, false, arena);
    assign_layers(&bg_layers, &over, min_u32(over.count, max ? max - below : 1), true, arena);
    return bg_layers;
}

// ---- Stacks ----
//
// Each tile is pushed onto the stack of every slot that it touches. Stacks are interned, so however
// large the map is, each distinct one is painted only once. Tiles that are larger than the grid, or
// not aligned to it, need no special case.

enum {
    MAX_STACKS = 1 << 22,
    WORK_PER_PUSH = 16,
};

// Pushes a tile onto the stacks of the slots that it touches within `clip`. An empty `clip` means
// the whole map.
static void push_tile(Tilemap *tilemap, const BgLayer *bg_layer, StackedTile stacked, Box clip) {
    const Map *map = tilemap->room->map;
    const Box box = stacked.box;
    if (!clip.width) {
        clip.width = (int32_t)(map->width * map->tile_width);
        clip.height = (int32_t)(map->height * map->tile_height);
    }
    const Box part = box_intersection(box, clip);
    const int32_t across = (int32_t)tilemap->slot_width;
    const int32_t down = (int32_t)tilemap->slot_height;
    if (box.width <= 0 || box.height <= 0) {
        return;
    }
    for (int32_t row = part.y / down; row * down < part.y + part.height; row++) {
        uint32_t *slots = &bg_layer->slots[(uint32_t)row * tilemap->columns];
        for (int32_t column = part.x / across; column * across < part.x + part.width; column++) {
            stacked.below = slots[column];
            stacked.box.x = box.x - column * across;
            stacked.box.y = box.y - row * down;
            slots[column] =
                table_intern(tilemap->arena, &tilemap->stacks, &stacked, sizeof stacked).number + 1;
            tilemap->work += WORK_PER_PUSH;
        }
    }
    if (tilemap->stacks.entries.count > MAX_STACKS || tilemap->work > MAX_WORK) {
        tilemap->state = TILEMAP_TOO_COMPLEX;
    }
}

static void push_cells(Tilemap *tilemap, const BgLayer *bg_layer, const MapLayer *layer) {
    const Map *map = tilemap->room->map;
    const uint32_t number = (uint32_t)(layer - map->layers.items);
    for (uint32_t row = 0; row < map->height; row++) {
        const uint32_t y = map->draws_upward ? map->height - 1 - row : row;
        for (uint32_t column = 0; column < map->width && !tilemap->state; column++) {
            const uint32_t x = map->draws_leftward ? map->width - 1 - column : column;
            const uint32_t cell = layer->cells[y * map->width + x];
            if (room_shows(tilemap->room, cell)) {
                push_tile(tilemap, bg_layer,
                          (StackedTile){0, cell, number, map_cell_box(map, layer, x, y)}, (Box){0});
            }
        }
    }
}

static int compare_sort_keys(const void *a, const void *b) {
    const SortKey *first = a;
    const SortKey *second = b;
    const int order = (first->key > second->key) - (first->key < second->key);
    return order ? order : (int)first->index - (int)second->index;
}

void sort_by_key(SortKey *keys, uint32_t count) {
    qsort(keys, count, sizeof *keys, compare_sort_keys);
}

static void push_objects(Tilemap *tilemap, const BgLayer *bg_layer, const MapLayer *layer) {
    const uint32_t number = (uint32_t)(layer - tilemap->room->map->layers.items);
    SortKey *order = ARENA_NEW(tilemap->arena, SortKey, layer->objects.count);
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        const Box box = layer->objects.items[i].box;
        order[i] = (SortKey){layer->sorts_objects ? box.y + box.height : 0, i};
    }
    sort_by_key(order, layer->objects.count);
    for (uint32_t i = 0; i < layer->objects.count && !tilemap->state; i++) {
        const MapObject *object = &layer->objects.items[order[i].index];
        if (room_shows_object(tilemap->room, layer, object)) {
            push_tile(tilemap, bg_layer, (StackedTile){0, object->cell, number, object->box},
                      object->clip);
        }
    }
}

void build_stacks(Tilemap *tilemap, BgLayer *bg_layer, bool has_backdrop) {
    bg_layer->slots = ARENA_NEW(tilemap->arena, uint32_t, (size_t)tilemap->columns * tilemap->rows);
    const Map *map = tilemap->room->map;
    for (uint32_t i = 0; has_backdrop && i < map->width * map->height && !tilemap->state; i++) {
        const Box box = {(int32_t)(i % map->width * map->tile_width),
                         (int32_t)(i / map->width * map->tile_height), (int32_t)map->tile_width,
                         (int32_t)map->tile_height};
        push_tile(tilemap, bg_layer, (StackedTile){.box = box}, (Box){0});
    }
    for (uint32_t i = 0; i < bg_layer->layers.count; i++) {
        const MapLayer *layer = bg_layer->layers.items[i];
        if (layer->cells) {
            push_cells(tilemap, bg_layer, layer);
        } else {
            push_objects(tilemap, bg_layer, layer);
        }
    }
}
