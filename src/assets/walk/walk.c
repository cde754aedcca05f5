// The game is ordinary PuzzleScript with a `map` line, so no later step knows of it. The map that
// it gets is a copy in which no tile has a class, with one more layer that places walls and the
// hero.
#include "src/assets/walk/walk.h"

#include <string.h>

#include "src/assets/tiled/read.h"
#include "src/assets/walk/hero.h"
#include "src/assets/walk/start.h"
#include "src/lang/compile.h"
#include "src/lang/source/text.h"

enum {
    SMALLEST_CELL = 5,
    SCREEN_WIDTH = 240,
    SCREEN_HEIGHT = 160,
    LEAST_STEP_FRAMES = 8,
    FRAMES_A_SECOND = 60,
};

static const char NO_CLASS[] = "";

// Tiles that are not square, or are larger than a sprite can be, are several cells each.
static uint32_t cell_size(const Map *map) {
    uint32_t size = MAX_SPRITE_SIZE;
    while (map->tile_width % size || map->tile_height % size) {
        size--;
    }
    return size;
}

typedef struct {
    Arena *arena;
    const Map *map;
    Map *walked;
    uint32_t across; // cells to a tile
    uint32_t down;
} Copy;

// The bottom left cell of a tile, which is where a large tile stands.
static uint32_t foot_of(const Copy *copy, uint32_t tile) {
    const uint32_t row = (tile / copy->map->width + 1) * copy->down - 1;
    return row * copy->walked->width + tile % copy->map->width * copy->across;
}

static uint32_t *new_cells(const Copy *copy) {
    return ARENA_NEW(copy->arena, uint32_t, copy->walked->width * copy->walked->height);
}

static void copy_layer(const Copy *copy, MapLayer layer) {
    if (layer.cells && copy->across * copy->down > 1) {
        uint32_t *cells = new_cells(copy);
        for (uint32_t i = 0; i < copy->map->width * copy->map->height; i++) {
            cells[foot_of(copy, i)] = layer.cells[i];
        }
        layer.cells = cells;
    }
    layer.objects.items =
        arena_copy(copy->arena, layer.objects.items, layer.objects.count * sizeof(MapObject));
    for (uint32_t i = 0; i < layer.objects.count; i++) {
        MapObject *object = &layer.objects.items[i];
        object->is_visible &= !start_rank(object->class_name) && !start_rank(object->name);
        object->class_name = NO_CLASS;
        object->footprint.count = 0;
    }
    LIST_PUSH(copy->arena, &copy->walked->layers, layer);
}

static void copy_tile(const Copy *copy, MapTile tile) {
    tile.is_scenery = start_rank(tile.class_name) && !tile.is_scenery ? SAID_NO : tile.is_scenery;
    tile.class_name = NO_CLASS;
    LIST_PUSH(copy->arena, &copy->walked->tiles, tile);
}

static uint32_t add_marker(const Copy *copy, const char *class_name) {
    LIST_PUSH(copy->arena, &copy->walked->tiles, (MapTile){.class_name = class_name});
    return copy->walked->tiles.count - 1;
}

static void add_markers(const Copy *copy) {
    const Map *walked = copy->walked;
    bool *solid = map_solid_cells(copy->map, copy->arena);
    const uint32_t start = find_start(copy->map, solid, copy->arena);
    const uint32_t wall = add_marker(copy, "wall");
    uint32_t *cells = new_cells(copy);
    solid[start] = false;
    for (uint32_t y = 0; y < walked->height; y++) {
        const bool *row = &solid[y / copy->down * copy->map->width];
        for (uint32_t x = 0; x < walked->width; x++) {
            cells[y * walked->width + x] = row[x / copy->across] ? wall : 0;
        }
    }
    cells[foot_of(copy, start)] = add_marker(copy, "player");
    const MapLayer markers = {.is_visible = true, .is_scenery = SAID_NO, .cells = cells};
    LIST_PUSH(copy->arena, &copy->walked->layers, markers);
}

// Null if it would be too large.
static const Map *walked_copy(const Map *map, uint32_t size, Arena *arena) {
    Map *walked = arena_copy(arena, map, sizeof *map);
    const Copy copy = {arena, map, walked, map->tile_width / size, map->tile_height / size};
    walked->width *= copy.across;
    walked->height *= copy.down;
    walked->tile_width = walked->tile_height = size;
    walked->tiles.count = walked->tiles.capacity = 0;
    walked->layers.count = walked->layers.capacity = 0;
    const uint64_t cells = (uint64_t)walked->width * walked->height;
    if (walked->width > MAX_LEVEL_SIDE || walked->height > MAX_LEVEL_SIDE ||
        cells > MAX_LEVEL_CELLS || cells * map->layers.count > MAX_MAP_LAYER_CELLS) {
        return NULL;
    }
    for (uint32_t i = 0; i < map->tiles.count; i++) {
        copy_tile(&copy, map->tiles.items[i]);
    }
    for (uint32_t i = 0; i < map->layers.count; i++) {
        copy_layer(&copy, map->layers.items[i]);
    }
    add_markers(&copy);
    return walked;
}

// A file's name may hold anything, and a title is one line of text.
static const char *title_of(const Map *map, Arena *arena) {
    const size_t size = strlen(map->name);
    char *title = arena_string(arena, map->name, size);
    for (const char *bad; (bad = find_bad_byte(title, size));) {
        title[bad - title] = '?';
    }
    for (char *letter = title; *letter; letter++) {
        *letter = (char)((uint8_t)*letter < ' ' || strchr("()_", *letter) ? ' ' : *letter);
    }
    return title[strspn(title, " ")] ? title : "Map";
}

static const char *write_source(const Map *map, uint32_t size, Arena *arena) {
    Buffer hero = {0};
    hero_write(size, &hero);
    const uint32_t frames = size / 2 > LEAST_STEP_FRAMES ? size / 2 : LEAST_STEP_FRAMES;
    const double step = (double)frames / FRAMES_A_SECOND;
    const char *source = arena_format(
        arena,
        "title %s\nbackground_color #%06x\nnoaction\nsprite_size %u\nsmoothscreen %ux%u\n"
        "tween_length %.3f\nkey_repeat_interval %.3f\n"
        "OBJECTS\n\nBackground\ntransparent\n\nWall\ntransparent\n\nPlayer\n%.*s\n"
        "LEGEND\nSOUNDS\nCOLLISIONLAYERS\nBackground\nPlayer, Wall\nRULES\nWINCONDITIONS\n"
        "LEVELS\nmap walked\n",
        title_of(map, arena), map->background & 0xFFFFFF, size, (SCREEN_WIDTH + size - 1) / size,
        (SCREEN_HEIGHT + size - 1) / size, step, step, (int)hero.size, hero.bytes);
    buffer_free(&hero);
    return source;
}

static File give_file(void *file, const char *name, const File *named_in) {
    (void)name;
    (void)named_in;
    return *(const File *)file;
}

static const Map *give_map(const void *map, const File *file, Diagnostics *diagnostics) {
    (void)file;
    (void)diagnostics;
    return map;
}

const Game *walk_compile(const Map *map, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const uint32_t size = cell_size(map);
    const Map *walked = size < SMALLEST_CELL ? NULL : walked_copy(map, size, arena);
    if (!walked) {
        const char *message =
            size < SMALLEST_CELL
                ? arena_format(arena,
                               "tiles of %ux%u pixels do not divide into squares of %d to %d, "
                               "which the hero needs",
                               map->tile_width, map->tile_height, SMALLEST_CELL, MAX_SPRITE_SIZE)
                : arena_format(arena,
                               "the map is too large to walk: the limit is %d cells of %ux%u "
                               "pixels",
                               MAX_LEVEL_CELLS, size, size);
        diagnostics_in_file(diagnostics, SEVERITY_ERROR, map->place, message, NULL);
        return NULL;
    }
    const char *source = write_source(map, size, arena);
    return lang_compile_with_readers(source, strlen(source),
                                     (Files){give_file, (void *)map->place.file},
                                     (Readers){.maps = {give_map, walked}}, diagnostics);
}
