// Builds the atlases of a world. The maps' rectangles are packed in shelves, the tallest first, and
// then each is filled with its map, its neighbours and its border. Layers of different maps that
// are drawn alike share a layer of the atlas, and equal tiles share a number, so that the tile
// converter paints each different stack only once for the whole world.
#include "src/pack/atlas.h"

#include <stdlib.h>
#include <string.h>

#include "format/scenery.h"
#include "src/base/table.h"

// ---- Layout ----

enum {
    // Without scenery there is no atlas. Positions are then the world's own, modulo this.
    WRAP_PERIOD = 1 << 15,
    WRAP_MARGIN = 1 << 12,
};

typedef struct {
    uint32_t map;
    uint32_t width;
    uint32_t height;
} AtlasRectangle;

const Scenery *world_first_scenery(const GameWorld *world) {
    for (uint32_t i = 0; i < world->tiled_world->maps.count; i++) {
        if (world->boards[i].scenery) {
            return world->boards[i].scenery;
        }
    }
    return NULL;
}

static int compare_heights(const void *a, const void *b) {
    const AtlasRectangle *first = a;
    const AtlasRectangle *second = b;
    return first->height != second->height ? (int)second->height - (int)first->height
                                           : (int)first->map - (int)second->map;
}

// If a tile is not a whole number of characters, every copy of a map must have the same alignment
// to the characters. Returns the multiple of cells that ensures this.
static uint32_t alignment_period(const TiledWorld *tiled_world) {
    return tiled_world->maps.items[0].map->tile_width % PACK_CHARACTER_SIDE ? PACK_CHARACTER_SIDE
                                                                            : 1;
}

// The first position from `min` on that equals `place` modulo `period`.
static uint32_t align_like(uint32_t min, int64_t place, uint32_t period) {
    return min + (uint32_t)((uint64_t)(place - min) % period);
}

typedef LIST(AtlasRectangle) AtlasRectangles;

static uint32_t shelf_width(const AtlasRectangles *rectangles) {
    uint64_t area = 0;
    uint32_t width = 1;
    for (uint32_t p = 0; p < rectangles->count; p++) {
        const AtlasRectangle *rectangle = &rectangles->items[p];
        area += (uint64_t)rectangle->width * rectangle->height;
        width = rectangle->width > width ? rectangle->width : width;
    }
    while ((uint64_t)width * width < area / 4) {
        width *= 2;
    }
    return width;
}

static void pack_shelves(const TiledWorld *tiled_world, const AtlasRectangles *rectangles,
                         AtlasEntry *entries) {
    const uint32_t period = alignment_period(tiled_world);
    AtlasEntry *first = &entries[entries[rectangles->items[0].map].first_map];
    uint32_t left = first->width = shelf_width(rectangles);
    uint32_t top = 0;
    qsort(rectangles->items, rectangles->count, sizeof(AtlasRectangle), compare_heights);
    for (uint32_t p = 0; p < rectangles->count; p++) {
        const AtlasRectangle *rectangle = &rectangles->items[p];
        const TiledWorldMap *map = &tiled_world->maps.items[rectangle->map];
        if (left + rectangle->width > first->width) {
            left = 0;
            top = first->height;
            first->height += rectangle->height;
        }
        entries[rectangle->map].left =
            align_like(left + tiled_world->view_margin_x, map->x, period);
        entries[rectangle->map].top = align_like(top + tiled_world->view_margin_y, map->y, period);
        left += rectangle->width;
    }
}

const AtlasEntry *atlas_layout(const GameWorld *world, AtlasScope scope, Arena *arena) {
    const TiledWorld *tiled_world = world->tiled_world;
    const uint32_t slack = alignment_period(tiled_world) - 1;
    AtlasEntry *entries = ARENA_NEW(arena, AtlasEntry, tiled_world->maps.count);
    AtlasRectangles *groups = ARENA_NEW(arena, AtlasRectangles, tiled_world->maps.count);
    for (uint32_t i = 0; i < tiled_world->maps.count; i++) {
        const TiledWorldMap *map = &tiled_world->maps.items[i];
        const uint32_t first_maps[] = {0, map->group, i};
        entries[i] =
            (AtlasEntry){.first_map = first_maps[scope],
                         .left = align_like(WRAP_MARGIN, map->x + WRAP_PERIOD / 2, WRAP_PERIOD),
                         .top = align_like(WRAP_MARGIN, map->y + WRAP_PERIOD / 2, WRAP_PERIOD)};
        const AtlasRectangle rectangle = {
            i, map->map->width + 2 * tiled_world->view_margin_x + slack,
            map->map->height + 2 * tiled_world->view_margin_y + slack};
        LIST_PUSH(arena, &groups[entries[i].first_map], rectangle);
    }
    const bool has_scenery = world_first_scenery(world);
    for (uint32_t i = 0; i < tiled_world->maps.count && has_scenery; i++) {
        if (groups[i].count) {
            pack_shelves(tiled_world, &groups[i], entries);
        }
    }
    return entries;
}

enum {
    MAX_ATLAS_SIDE = 60000, // in cells
    MAX_ATLAS_LAYER_CELLS = 1 << 26,
};

// ---- Tiles and layers ----

// How one map's tiles and layers are numbered in the atlas.
typedef struct {
    uint32_t *tiles;  // 0 for one that is not shown
    uint32_t *layers; // counting from 1, with 0 for one that is not shown
} Numbering;

typedef struct {
    Arena *arena;
    const GameWorld *world;
    Map *atlas;
    Table tile_keys;
    Numbering *numberings; // by map
} AtlasBuilder;

static uint32_t number_tile(AtlasBuilder *builder, MapTile tile) {
    const uintptr_t image = (uintptr_t)tile.image;
    const size_t frames_size = tile.frame_count * sizeof(MapFrame);
    uint8_t *key = arena_alloc(builder->arena, sizeof image + 2 * sizeof(Box) + frames_size);
    memcpy(key, &image, sizeof image);
    memcpy(key + sizeof image, (const Box[]){tile.source, tile.shown}, 2 * sizeof(Box));
    if (frames_size) {
        memcpy(key + sizeof image + 2 * sizeof(Box), tile.frames, frames_size);
    }
    const Interned known = table_intern(builder->arena, &builder->tile_keys, key,
                                        sizeof image + 2 * sizeof(Box) + frames_size);
    if (known.is_new) {
        tile.class_name = builder->atlas->tiles.items[0].class_name;
        LIST_PUSH(builder->arena, &builder->atlas->tiles, tile);
    }
    return known.number + 1;
}

static uint32_t *number_tiles(AtlasBuilder *builder, const Scenery *scenery) {
    const Map *map = scenery->map;
    uint32_t *numbers = ARENA_NEW(builder->arena, uint32_t, map->tiles.count);
    for (uint32_t i = 1; i < map->tiles.count; i++) {
        MapTile tile = map->tiles.items[i];
        MapFrame *frames = ARENA_NEW(builder->arena, MapFrame, tile.frame_count);
        for (uint32_t j = 0; j < tile.frame_count; j++) {
            const MapFrame frame = tile.frames[j];
            frames[j] = (MapFrame){number_tile(builder, map->tiles.items[frame.tile]), frame.ms};
        }
        tile.frames = frames;
        numbers[i] = scenery->shown_tiles[i] ? number_tile(builder, tile) : 0;
    }
    return numbers;
}

static bool are_drawn_alike(const MapLayer *a, const MapLayer *b) {
    return a->is_over == b->is_over && a->opacity == b->opacity && a->tint == b->tint &&
           a->offset_x == b->offset_x && a->offset_y == b->offset_y && !a->cells == !b->cells &&
           a->sorts_objects == b->sorts_objects;
}

static uint32_t *number_layers(const AtlasBuilder *builder, const Map *map) {
    Map *atlas = builder->atlas;
    uint32_t *numbers = ARENA_NEW(builder->arena, uint32_t, map->layers.count);
    // How many atlas layers have been passed, under and over the objects.
    uint32_t passed[2] = {0, 0};
    for (uint32_t i = 0; i < map->layers.count; i++) {
        MapLayer layer = map->layers.items[i];
        if (!layer.is_visible || layer.is_scenery == TRISTATE_FALSE ||
            !(layer.cells || layer.is_scenery)) {
            continue;
        }
        uint32_t *at = &passed[layer.is_over];
        while (*at < atlas->layers.count && !are_drawn_alike(&atlas->layers.items[*at], &layer)) {
            ++*at;
        }
        if (*at == atlas->layers.count) {
            layer.objects.count = layer.objects.capacity = 0;
            LIST_PUSH(builder->arena, &atlas->layers, layer);
        }
        numbers[i] = ++*at;
    }
    return numbers;
}

// ---- Copying cells and objects ----

static uint32_t renumbered(const Numbering *numbering, uint32_t cell) {
    const uint32_t tile = numbering->tiles[cell & CELL_TILE];
    return tile ? tile | (cell & ~CELL_TILE) : 0;
}

static uint32_t *row_of(const Map *atlas, uint32_t layer, int32_t y) {
    return (uint32_t *)atlas->layers.items[layer].cells + (size_t)y * atlas->width;
}

static void copy_objects(const AtlasBuilder *builder, uint32_t map, uint32_t layer, Box whole,
                         Box area) {
    const Numbering *numbering = &builder->numberings[map];
    const Map *from = builder->world->tiled_world->maps.items[map].map;
    const int32_t side = (int32_t)from->tile_width;
    MapLayer *to = &builder->atlas->layers.items[numbering->layers[layer] - 1];
    for (uint32_t i = 0; i < from->layers.items[layer].objects.count; i++) {
        MapObject object = from->layers.items[layer].objects.items[i];
        const bool is_picture = map_object_is_picture(from, &object);
        object.cell = renumbered(numbering, object.cell);
        object.class_name = builder->atlas->tiles.items[0].class_name;
        object.box.x += whole.x * side;
        object.box.y += whole.y * side;
        object.clip = (Box){area.x * side, area.y * side, area.width * side, area.height * side};
        const Box seen = box_intersection(object.box, object.clip);
        if (is_picture && object.cell && seen.width > 0 && seen.height > 0) {
            LIST_PUSH(builder->arena, &to->objects, object);
        }
    }
}

// Copies the part of a map that lies in `area`. `whole` is where all of the map would lie.
static void copy_map(const AtlasBuilder *builder, uint32_t map, Box whole, Box area) {
    const Numbering *numbering = &builder->numberings[map];
    const Map *from = builder->world->tiled_world->maps.items[map].map;
    const Box part = box_intersection(whole, area);
    LIST_PUSH(builder->arena, &builder->atlas->parts, (MapPart){from, whole, part});
    for (uint32_t i = 0; i < builder->atlas->layers.count; i++) {
        for (int32_t y = 0; builder->atlas->layers.items[i].cells && y < part.height; y++) {
            memset(row_of(builder->atlas, i, part.y + y) + part.x, 0,
                   (size_t)part.width * sizeof(uint32_t));
        }
    }
    for (uint32_t i = 0; numbering->layers && i < from->layers.count; i++) {
        const uint32_t *cells = from->layers.items[i].cells;
        if (numbering->layers[i] && !cells) {
            copy_objects(builder, map, i, whole, area);
        }
        for (int32_t y = part.y; numbering->layers[i] && cells && y < part.y + part.height; y++) {
            uint32_t *row = row_of(builder->atlas, numbering->layers[i] - 1, y);
            for (int32_t x = part.x; x < part.x + part.width; x++) {
                row[x] = renumbered(numbering, cells[(y - whole.y) * whole.width + x - whole.x]);
            }
        }
    }
}

static void fill_with_border(const AtlasBuilder *builder, WorldPlace border, Box area) {
    const Numbering *numbering = &builder->numberings[border.map];
    const Map *from = builder->world->tiled_world->maps.items[border.map].map;
    const uint32_t place = (uint32_t)border.y * from->width + (uint32_t)border.x;
    for (uint32_t i = 0; numbering->layers && i < from->layers.count; i++) {
        const uint32_t *cells = from->layers.items[i].cells;
        const uint32_t cell =
            numbering->layers[i] && cells ? renumbered(numbering, cells[place]) : 0;
        for (int32_t y = area.y; cell && y < area.y + area.height; y++) {
            uint32_t *row = row_of(builder->atlas, numbering->layers[i] - 1, y);
            for (int32_t x = area.x; x < area.x + area.width; x++) {
                row[x] = cell;
            }
        }
    }
}

static void fill_entry(const AtlasBuilder *builder, const TiledWorldMap *map, AtlasEntry at) {
    const TiledWorld *tiled_world = builder->world->tiled_world;
    const Box area = {(int32_t)(at.left - tiled_world->view_margin_x),
                      (int32_t)(at.top - tiled_world->view_margin_y),
                      (int32_t)(map->map->width + 2 * tiled_world->view_margin_x),
                      (int32_t)(map->map->height + 2 * tiled_world->view_margin_y)};
    if (map->border.map != WORLD_NONE) {
        fill_with_border(builder, map->border, area);
    }
    for (uint32_t i = 0; i < map->neighbours.count; i++) {
        const WorldNeighbour neighbour = map->neighbours.items[i];
        const Box whole = {(int32_t)at.left + neighbour.x, (int32_t)at.top + neighbour.y,
                           neighbour.width, neighbour.height};
        copy_map(builder, neighbour.map, whole, area);
    }
}

static bool allocate_layers(const AtlasBuilder *builder) {
    const Map *atlas = builder->atlas;
    const uint64_t cell_count = (uint64_t)atlas->width * atlas->height;
    if (atlas->width > MAX_ATLAS_SIDE || atlas->height > MAX_ATLAS_SIDE ||
        cell_count * atlas->layers.count > MAX_ATLAS_LAYER_CELLS) {
        return false;
    }
    for (uint32_t i = 0; i < atlas->layers.count; i++) {
        MapLayer *layer = &atlas->layers.items[i];
        layer->cells = layer->cells ? ARENA_NEW(builder->arena, uint32_t, cell_count) : NULL;
    }
    return true;
}

static void number_map(AtlasBuilder *builder, uint32_t map) {
    const Scenery *scenery = map == WORLD_NONE ? NULL : builder->world->boards[map].scenery;
    if (scenery && !builder->numberings[map].tiles) {
        builder->numberings[map].tiles = number_tiles(builder, scenery);
        builder->numberings[map].layers = number_layers(builder, scenery->map);
    }
}

const Map *atlas_build(const GameWorld *world, const AtlasEntry *entries, uint32_t first_map,
                       Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const TiledWorld *tiled_world = world->tiled_world;
    const Map *first = tiled_world->maps.items[first_map].map;
    AtlasBuilder builder = {arena, world, ARENA_NEW(arena, Map, 1),
                            .numberings = ARENA_NEW(arena, Numbering, tiled_world->maps.count)};
    *builder.atlas = (Map){.place = first->place,
                           .name = first->name,
                           .width = entries[first_map].width,
                           .height = entries[first_map].height,
                           .tile_width = first->tile_width,
                           .tile_height = first->tile_height,
                           .draws_leftward = first->draws_leftward,
                           .draws_upward = first->draws_upward};
    LIST_PUSH(arena, &builder.atlas->tiles, (MapTile){.class_name = ""});
    for (uint32_t i = first_map; i < tiled_world->maps.count; i++) {
        if (entries[i].first_map == first_map) {
            const TiledWorldMap *map = &tiled_world->maps.items[i];
            for (uint32_t j = 0; j < map->neighbours.count; j++) {
                number_map(&builder, map->neighbours.items[j].map);
            }
            number_map(&builder, map->border.map);
        }
    }
    if (!allocate_layers(&builder)) {
        diagnostics_in_file(diagnostics, SEVERITY_ERROR, (FilePlace){tiled_world->file, WHOLE_FILE},
                            "the world has too many layers for its size",
                            "merge layers, or give all maps' layers the same opacity and offset");
        return NULL;
    }
    for (uint32_t i = first_map; i < tiled_world->maps.count; i++) {
        if (entries[i].first_map == first_map) {
            fill_entry(&builder, &tiled_world->maps.items[i], entries[i]);
        }
    }
    return builder.atlas;
}
