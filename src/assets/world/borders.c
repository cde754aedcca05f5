// Chooses each map's border: the cell that is repeated wherever no map lies. It is the cell that a
// marker or a tile's property names, or else the commonest cell on the edges of the outdoor maps.
// Maps that can see each other share one border, or it would visibly change as the hero crossed
// between them.
#include "src/assets/world/grid.h"
#include "src/assets/world/loader.h"
#include "src/base/hash.h"

static const WorldPlace NO_BORDER = {.map = WORLD_NONE};

// The cells on the maps' edges that have one appearance.
typedef struct {
    WorldPlace first;
    uint64_t weight;
} BorderCandidate;

typedef struct {
    Table appearances;
    LIST(BorderCandidate) candidates;
    BorderCandidate best;
} EdgeHistogram;

static void visit_border_marker(WorldLoader *loader, uint32_t map, const MapObject *object) {
    if (loader_is_marker(loader, object, "border")) {
        loader->world->maps.items[map].border = loader_object_place(loader, map, object);
    }
}

static WorldPlace find_border_tile(const Map *map, uint32_t number) {
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const uint32_t *cells = map->layers.items[i].cells;
        for (uint32_t cell = 0; cells && cell < map->width * map->height; cell++) {
            if (map->tiles.items[cells[cell] & CELL_TILE].is_border) {
                return cell_place(map, number, cell);
            }
        }
    }
    return NO_BORDER;
}

// A hash of the tiles that are visible in a cell, or 0 if there is none.
static uint32_t hash_appearance(const Map *map, uint32_t cell) {
    uint32_t hash = 0;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const MapLayer *layer = &map->layers.items[i];
        if (layer->is_visible && layer->cells && layer->cells[cell]) {
            const MapTile *tile = &map->tiles.items[layer->cells[cell] & CELL_TILE];
            hash = hash_text(hash + 1, tile->place.file->path);
            hash = hash_number(hash, (uint32_t)(tile->source.y * MAX_IMAGE_SIDE + tile->source.x));
        }
    }
    return hash;
}

// One solid cell outweighs any number that are not solid.
static void count_cell(const WorldLoader *loader, EdgeHistogram *histogram, uint32_t map,
                       uint32_t cell) {
    const TiledWorldMap *world_map = &loader->world->maps.items[map];
    const uint32_t appearance = hash_appearance(world_map->map, cell);
    if (!appearance || world_map->cells[cell] & (WORLD_CELL_TRIGGER | WORLD_CELL_GOAL)) {
        return;
    }
    const Interned known =
        table_intern(loader->arena, &histogram->appearances, &appearance, sizeof appearance);
    if (known.is_new) {
        LIST_PUSH(loader->arena, &histogram->candidates,
                  (BorderCandidate){cell_place(world_map->map, map, cell), 0});
    }
    BorderCandidate *candidate = &histogram->candidates.items[known.number];
    candidate->weight += world_map->cells[cell] & WORLD_CELL_SOLID ? MAX_WORLD_CELLS : 1;
    histogram->best = candidate->weight > histogram->best.weight ? *candidate : histogram->best;
}

static WorldPlace commonest_edge_cell(const WorldLoader *loader) {
    EdgeHistogram histogram = {.best.first = NO_BORDER};
    for (uint32_t i = 0; i < loader->world->maps.count; i++) {
        const Map *map = loader->world->maps.items[i].map;
        for (uint32_t y = 0; y < map->height && !loader->world->maps.items[i].is_interior; y++) {
            const bool is_edge = y == 0 || y + 1 == map->height || map->width == 1;
            for (uint32_t x = 0; x < map->width; x += is_edge ? 1 : map->width - 1) {
                count_cell(loader, &histogram, i, y * map->width + x);
            }
        }
    }
    return histogram.best.first;
}

static WorldPlace outdoor_border(const WorldLoader *loader) {
    for (uint32_t i = 0; i < loader->world->maps.count; i++) {
        const TiledWorldMap *world_map = &loader->world->maps.items[i];
        if (!world_map->is_interior && world_map->border.map != WORLD_NONE) {
            return world_map->border;
        }
    }
    return commonest_edge_cell(loader);
}

// Lists the maps that a chain of neighbours joins to `group[0]`, and returns how many there are.
static uint32_t collect_group(const TiledWorld *world, uint16_t *group, bool *is_found) {
    uint32_t count = 1;
    is_found[group[0]] = true;
    for (uint32_t i = 0; i < count; i++) {
        const TiledWorldMap *world_map = &world->maps.items[group[i]];
        for (uint32_t j = 0; j < world_map->neighbours.count; j++) {
            const uint16_t next = world_map->neighbours.items[j].map;
            if (!is_found[next]) {
                is_found[next] = true;
                group[count++] = next;
            }
        }
    }
    return count;
}

static void share_border(const TiledWorld *world, const uint16_t *group, uint32_t count,
                         WorldPlace outdoors) {
    WorldPlace border = world->maps.items[group[0]].is_interior ? NO_BORDER : outdoors;
    for (uint32_t i = count; i-- > 0;) {
        const TiledWorldMap *world_map = &world->maps.items[group[i]];
        if (world_map->map->has_border == TRISTATE_FALSE) {
            border = NO_BORDER;
        } else if (world_map->border.map != WORLD_NONE) {
            border = world_map->border;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        world->maps.items[group[i]].border = border;
        world->maps.items[group[i]].group = group[0];
    }
}

void find_borders(WorldLoader *loader) {
    const TiledWorld *world = loader->world;
    for (uint32_t i = 0; i < world->maps.count; i++) {
        TiledWorldMap *world_map = &world->maps.items[i];
        world_map->border =
            world_map->is_interior ? NO_BORDER : find_border_tile(world_map->map, i);
    }
    loader_visit_objects(loader, visit_border_marker);
    const WorldPlace outdoors = outdoor_border(loader);
    uint16_t *group = ARENA_NEW(loader->arena, uint16_t, world->maps.count);
    bool *is_found = ARENA_NEW(loader->arena, bool, world->maps.count);
    for (uint16_t i = 0; i < world->maps.count; i++) {
        group[0] = i;
        if (!is_found[i]) {
            share_border(world, group, collect_group(world, group, is_found), outdoors);
        }
    }
}
