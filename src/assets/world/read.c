// Reads a world. The listed maps are loaded first, and then those that doors name. After that, one
// pass for each kind of marker fills in the TiledWorld. Positions are relative to the first map, so
// a world may lie anywhere as long as its maps share a grid.
#include "src/assets/world/read.h"

#include <stdlib.h>
#include <string.h>

#include "src/assets/file_name.h"
#include "src/assets/world/grid.h"
#include "src/assets/world/loader.h"
#include "src/base/hash.h"
#include "src/base/os.h"

enum {
    MAX_REPORTS = 20,
};

void loader_report(WorldLoader *loader, Severity severity, FilePlace place, const char *message,
                   const char *fix) {
    const bool is_first_error = severity == SEVERITY_ERROR && !loader->diagnostics->error_count;
    if (loader->report_count++ < MAX_REPORTS || is_first_error) {
        diagnostics_in_file(loader->diagnostics, severity, place, message, fix);
    }
}

static bool game_has_object(const WorldLoader *loader, const char *class_name) {
    const WorldReadOptions *options = loader->options;
    return options->is_game_object && options->is_game_object(options->context, class_name);
}

bool loader_is_marker(const WorldLoader *loader, const MapObject *object, const char *class_name) {
    return os_compare_caseless(object->class_name, class_name) == 0 &&
           !game_has_object(loader, class_name);
}

void loader_visit_objects(WorldLoader *loader,
                          void (*visit)(WorldLoader *, uint32_t map, const MapObject *)) {
    for (uint32_t map = 0; map < loader->copies.count; map++) {
        const Map *copy = loader->copies.items[map];
        for (uint32_t i = 0; i < copy->layers.count; i++) {
            const MapLayer *layer = &copy->layers.items[i];
            for (uint32_t j = 0; j < layer->objects.count; j++) {
                if (layer->objects.items[j].covered_cells.count) {
                    visit(loader, map, &layer->objects.items[j]);
                }
            }
        }
    }
}

WorldPlace loader_object_place(const WorldLoader *loader, uint32_t map, const MapObject *object) {
    return cell_place(loader->copies.items[map], map, object_middle_cell(object));
}

// ---- Maps ----

// Copies a map, divided into the game's cells. Returns null after an error.
static Map *copy_in_cells(WorldLoader *loader, const Map *map, FilePlace named_at) {
    const Map *first = loader->first = loader->first ? loader->first : map;
    if (map->tile_width != first->tile_width || map->tile_height != first->tile_height) {
        loader_report(loader, SEVERITY_ERROR, named_at,
                      arena_format(loader->arena,
                                   "'%s' has tiles of %ux%u pixels, but those of '%s' are %ux%u",
                                   map->place.file->path, map->tile_width, map->tile_height,
                                   first->place.file->path, first->tile_width, first->tile_height),
                      "all the maps of a world need one tile size");
        return NULL;
    }
    if (loader->options->is_game_object) {
        return grid_copy(map, map->tile_width, map->tile_height, loader->diagnostics);
    }
    const uint32_t size = grid_hero_size(map, loader->diagnostics);
    return size ? grid_copy(map, size, size, loader->diagnostics) : NULL;
}

static bool check_world_size(WorldLoader *loader, const Map *copy, FilePlace named_at) {
    loader->cell_count += (uint64_t)copy->width * copy->height;
    if (loader->cell_count <= MAX_WORLD_CELLS && loader->copies.count < MAX_WORLD_MAPS) {
        return true;
    }
    loader_report(
        loader, SEVERITY_ERROR, named_at,
        arena_format(loader->arena,
                     "with '%s' the world passes its limit of %d maps, or %d cells in all",
                     copy->place.file->path, MAX_WORLD_MAPS, MAX_WORLD_CELLS),
        "split it into several worlds");
    return false;
}

// The folder and the extension count only where two maps have the same name. So a map can be moved,
// or saved in another format, and old saves still find it.
static uint32_t name_hash(const WorldLoader *loader, const Map *map) {
    uint32_t hash = hash_text(HASH_START, fold_file_name(loader->arena, map->name));
    for (uint32_t i = 0; i < loader->world->maps.count; i++) {
        if (loader->world->maps.items[i].name_hash == hash) {
            hash = hash_text(hash, fold_file_name(loader->arena, map->place.file->path));
        }
    }
    return hash;
}

// Returns the map as it was read; null after an error.
static const Map *add_map(WorldLoader *loader, const File *file, FilePlace named_at,
                          bool is_interior) {
    const Map *map = tiled_read_shared(loader->reader, file, EXTENT_TILES);
    Map *copy = map ? copy_in_cells(loader, map, named_at) : NULL;
    if (!copy || !check_world_size(loader, copy, named_at)) {
        return NULL;
    }
    Arena *arena = loader->arena;
    if (table_intern(arena, &loader->paths, file->path, strlen(file->path)).is_new) {
        LIST_PUSH(arena, &loader->maps_by_path, loader->copies.count);
    }
    const bool *solid = map_solid_cells(map, loader->arena);
    uint16_t *cells = ARENA_NEW(arena, uint16_t, copy->width * copy->height);
    for (uint32_t i = 0; i < copy->width * copy->height; i++) {
        cells[i] = solid[grid_tile(map, copy, i)] ? WORLD_CELL_SOLID : 0;
    }
    const TiledWorldMap added = {.map = copy,
                                 .name_hash = name_hash(loader, map),
                                 .is_interior = is_interior,
                                 .cells = cells,
                                 .town = WORLD_NONE};
    LIST_PUSH(arena, &loader->world->maps, added);
    LIST_PUSH(arena, &loader->copies, copy);
    LIST_PUSH(arena, &loader->places, named_at);
    return map;
}

uint32_t loader_find_map(WorldLoader *loader, const File *file, FilePlace named_at) {
    const Interned known =
        table_intern(loader->arena, &loader->paths, file->path, strlen(file->path));
    if (known.is_new) {
        const uint32_t next = loader->copies.count;
        const bool is_read = loader->cell_count <= MAX_WORLD_CELLS && next <= MAX_WORLD_MAPS &&
                             add_map(loader, file, named_at, true);
        LIST_PUSH(loader->arena, &loader->maps_by_path, is_read ? next : NO_MAP);
    }
    return loader->maps_by_path.items[known.number];
}

static void put_on_grid(WorldLoader *loader, const Map *map, const WorldEntry *entry,
                        const WorldEntry *first) {
    TiledWorldMap *added = &loader->world->maps.items[loader->world->maps.count - 1];
    const int64_t across = added->map->tile_width;
    const int64_t down = added->map->tile_height;
    const int64_t x = entry->x - first->x + (int64_t)map->origin_x * map->tile_width;
    const int64_t y = entry->y - first->y + (int64_t)map->origin_y * map->tile_height;
    added->x = x / across;
    added->y = y / down;
    if (x % across || y % down) {
        loader_report(
            loader, SEVERITY_ERROR, entry->place,
            arena_format(loader->arena,
                         "'%s' is at %lld,%lld, which is %d,%d pixels off the grid of '%s'",
                         entry->file.path, (long long)entry->x, (long long)entry->y,
                         (int)(x % across), (int)(y % down), first->file.path),
            arena_format(loader->arena, "move it to %lld,%lld", (long long)(entry->x - x % across),
                         (long long)(entry->y - y % down)));
    }
}

static bool add_listed_maps(WorldLoader *loader, const File *file) {
    const WorldEntries entries = tiled_read_world(loader->reader, file);
    for (uint32_t i = 0; i < entries.count; i++) {
        const WorldEntry *entry = &entries.items[i];
        const Map *map = add_map(loader, &entry->file, entry->place, false);
        if (!map) {
            return false;
        }
        put_on_grid(loader, map, entry, entries.items);
    }
    return entries.count > 0;
}

// ---- Neighbours ----

enum {
    MAX_OVERHANG = 32,   // in cells
    MIN_VIEW_MARGIN = 7, // in cells, for a target that shrinks large tiles
    // Extra cells, for a view that is in mid-step and cuts a cell at its edge.
    SCROLL_SLACK = 2,
};

// How many pixels a tile of the layer can reach out of its cell, however it is flipped.
static int32_t layer_overhang(const Map *map, const MapLayer *layer) {
    const int32_t side = (int32_t)min_u32(map->tile_width, map->tile_height);
    int32_t max = 0;
    for (uint32_t i = 0; layer->cells && i < map->width * map->height; i++) {
        const Box box = map->tiles.items[layer->cells[i] & CELL_TILE].shown;
        max = max_i32(max, max_i32(box.width, box.height) - side + max_i32(abs(box.x), abs(box.y)));
    }
    return layer->cells ? max + max_i32(abs(layer->offset_x), abs(layer->offset_y)) : 0;
}

static uint32_t view_margin(uint32_t pixels, uint32_t cell_size) {
    return max_u32(pixels / 2 / cell_size + SCROLL_SLACK, MIN_VIEW_MARGIN);
}

static void measure_view_margins(const WorldLoader *loader) {
    TiledWorld *world = loader->world;
    const uint32_t tile = world->maps.items[0].map->tile_width;
    const uint32_t size = loader->options->is_game_object ? loader->options->sprite_size : tile;
    int32_t pixels = 0;
    for (uint32_t i = 0; i < world->maps.count; i++) {
        const Map *map = world->maps.items[i].map;
        for (uint32_t j = 0; j < map->layers.count; j++) {
            pixels = max_i32(pixels, layer_overhang(map, &map->layers.items[j]));
        }
    }
    const uint32_t overhang = min_u32(((uint32_t)pixels + tile - 1) / tile, MAX_OVERHANG);
    world->view_margin_x = view_margin(WORLD_MAX_VIEW_WIDTH, size) + overhang;
    world->view_margin_y = view_margin(WORLD_MAX_VIEW_HEIGHT, size) + overhang;
}

static bool is_within(const TiledWorldMap *from, const TiledWorldMap *other, int64_t across,
                      int64_t down) {
    return other->x < from->x + from->map->width + across &&
           from->x < other->x + other->map->width + across &&
           other->y < from->y + from->map->height + down &&
           from->y < other->y + other->map->height + down;
}

static void add_neighbour(const WorldLoader *loader, TiledWorldMap *from, uint32_t index) {
    const TiledWorldMap *other = &loader->world->maps.items[index];
    const WorldNeighbour added = {.x = (int16_t)(other->x - from->x),
                                  .y = (int16_t)(other->y - from->y),
                                  .width = (uint16_t)other->map->width,
                                  .height = (uint16_t)other->map->height,
                                  .map = (uint16_t)index};
    LIST_PUSH(loader->arena, &from->neighbours, added);
}

// A world has few maps, so each is compared with every other.
static void find_neighbours(WorldLoader *loader) {
    const TiledWorld *world = loader->world;
    measure_view_margins(loader);
    for (uint32_t i = 0; i < world->maps.count; i++) {
        TiledWorldMap *from = &world->maps.items[i];
        add_neighbour(loader, from, i);
        for (uint32_t j = 0; j < world->maps.count && !from->is_interior; j++) {
            const TiledWorldMap *other = &world->maps.items[j];
            if (j == i || other->is_interior) {
                continue;
            }
            if (is_within(from, other, world->view_margin_x, world->view_margin_y)) {
                add_neighbour(loader, from, j);
            }
            if (j < i && is_within(from, other, 0, 0)) {
                const int64_t x = other->x > from->x ? other->x - from->x : 0;
                const int64_t y = other->y > from->y ? other->y - from->y : 0;
                loader_report(
                    loader, SEVERITY_ERROR, loader->places.items[i],
                    arena_format(loader->arena, "'%s' overlaps '%s', from its own cell %d,%d",
                                 from->map->place.file->path, other->map->place.file->path,
                                 (int)x + from->map->origin_x, (int)y + from->map->origin_y),
                    "move one of them, so that they only touch");
            }
        }
    }
}

// ---- The whole world ----

// A class that neither the game nor the world knows is kept, so that the compiler reports it.
static bool keeps_class(const void *loader, const char *class_name) {
    const bool is_known = start_marker_rank(class_name) || tiled_is_solid_class(class_name) ||
                          word_is_listed(class_name, "door sign goal landing border");
    return !is_known || game_has_object(loader, class_name);
}

static const TiledWorld *read_world(const void *files, const File *file,
                                    const WorldReadOptions *options, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const uint32_t errors_before = diagnostics->error_count;
    WorldLoader loader = {arena,
                          files,
                          options,
                          diagnostics,
                          tiled_open(files, diagnostics),
                          .world = ARENA_NEW(arena, TiledWorld, 1)};
    loader.world->file = arena_copy(arena, file, sizeof *file);
    loader.world->name = path_stem(arena, file->path);
    if (!add_listed_maps(&loader, file) || diagnostics->error_count > errors_before) {
        return NULL;
    }
    loader_visit_objects(&loader, visit_door);
    find_neighbours(&loader);
    loader_visit_objects(&loader, visit_goal);
    loader_visit_objects(&loader, visit_sign);
    link_doors(&loader);
    find_start_and_landings(&loader);
    list_towns(&loader);
    find_borders(&loader);
    for (uint32_t i = 0; i < loader.copies.count; i++) {
        sort_triggers(&loader.world->maps.items[i]);
        find_song(&loader, &loader.world->maps.items[i]);
        grid_drop_classes(loader.copies.items[i], options->is_game_object ? keeps_class : NULL,
                          &loader);
        show_marker_layers(&loader, i);
    }
    return diagnostics->error_count > errors_before ? NULL : loader.world;
}

TiledWorldReader tiled_world_reader(const Files *files) {
    return (TiledWorldReader){read_world, files};
}
