// The game is ordinary PuzzleScript with a `map` or `world` line, so no later step knows of it. A
// lone map that it gets is a copy in which no tile has a class, with one more layer that places
// walls and the hero.
#include "src/project/walk/walk.h"

#include <string.h>

#include "src/assets/tiled/read.h"
#include "src/assets/world/grid.h"
#include "src/assets/world/read.h"
#include "src/assets/world/start.h"
#include "src/lang/compile.h"
#include "src/project/walk/hero.h"
#include "src/text/text.h"

enum {
    SCREEN_WIDTH = 240,
    SCREEN_HEIGHT = 160,
    LEAST_STEP_FRAMES = 8,
    FRAMES_A_SECOND = 60,
};

static uint32_t add_marker(Map *walked, const char *class_name, Arena *arena) {
    LIST_PUSH(arena, &walked->tiles, (MapTile){.class_name = class_name});
    return walked->tiles.count - 1;
}

static void add_markers(const Map *map, Map *walked, Arena *arena) {
    bool *solid = map_solid_cells(map, arena);
    const uint32_t start = find_start(map, solid, arena);
    const uint32_t wall = add_marker(walked, "wall", arena);
    uint32_t *cells = ARENA_NEW(arena, uint32_t, walked->width * walked->height);
    solid[start] = false;
    for (uint32_t i = 0; i < walked->width * walked->height; i++) {
        cells[i] = solid[grid_tile(map, walked, i)] ? wall : 0;
    }
    cells[grid_foot(map, walked, start)] = add_marker(walked, "player", arena);
    const MapLayer markers = {.is_visible = true, .is_scenery = SAID_NO, .cells = cells};
    LIST_PUSH(arena, &walked->layers, markers);
}

// A file's name may hold anything, and a title is one line of text.
static const char *title_of(const char *name, Arena *arena) {
    const size_t size = strlen(name);
    char *title = arena_string(arena, name, size);
    for (const char *bad; (bad = find_bad_byte(title, size));) {
        title[bad - title] = '?';
    }
    for (char *letter = title; *letter; letter++) {
        *letter = (char)((uint8_t)*letter < ' ' || strchr("()_", *letter) ? ' ' : *letter);
    }
    return title[strspn(title, " ")] ? title : "Map";
}

// `command` is the word of its line in LEVELS, and `options` are lines for its prelude.
static const char *write_source(const char *name, const Map *map, const char *options,
                                const char *command, Arena *arena) {
    const uint32_t size = map->tile_width;
    Buffer hero = {0};
    hero_write(size, &hero);
    const uint32_t frames = size / 2 > LEAST_STEP_FRAMES ? size / 2 : LEAST_STEP_FRAMES;
    const double step = (double)frames / FRAMES_A_SECOND;
    const char *source = arena_format(
        arena,
        "title %s\nbackground_color #%06x\n%ssprite_size %u\nsmoothscreen %ux%u\n"
        "tween_length %.3f\nkey_repeat_interval %.3f\n"
        "OBJECTS\n\nBackground\ntransparent\n\nWall\ntransparent\n\nPlayer\n%.*s\n"
        "LEGEND\nSOUNDS\nCOLLISIONLAYERS\nBackground\nPlayer, Wall\nRULES\nWINCONDITIONS\n"
        "LEVELS\n%s walked\n",
        title_of(name, arena), map->background & 0xFFFFFF, options, size,
        (SCREEN_WIDTH + size - 1) / size, (SCREEN_HEIGHT + size - 1) / size, step, step,
        (int)hero.size, hero.bytes, command);
    buffer_free(&hero);
    return source;
}

static File give_file(void *file, const char *name, const File *named_in) {
    (void)name;
    (void)named_in;
    return *(const File *)file;
}

static const Map *give_map(void *map, const File *file) {
    (void)file;
    return map;
}

static const Region *give_region(const void *region, const File *file, const RegionTerms *terms,
                                 Diagnostics *diagnostics) {
    (void)file;
    (void)terms;
    (void)diagnostics;
    return region;
}

static const Game *compile(const char *source, const File *file, Readers readers,
                           Diagnostics *diagnostics) {
    return lang_compile_with_readers(source, strlen(source), (Files){give_file, (void *)file, NULL},
                                     readers, diagnostics);
}

const Game *walk_compile(const Map *map, Diagnostics *diagnostics) {
    const uint32_t size = grid_hero_size(map, diagnostics);
    Map *walked = size ? grid_copy(map, size, size, diagnostics) : NULL;
    if (!walked) {
        return NULL;
    }
    grid_drop_classes(walked, NULL, NULL);
    add_markers(map, walked, diagnostics->arena);
    return compile(write_source(map->name, walked, "noaction\n", "map", diagnostics->arena),
                   map->place.file, (Readers){.maps = {give_map, walked}}, diagnostics);
}

const Game *walk_compile_world(const Files *files, const File *file, Diagnostics *diagnostics) {
    const RegionReader reader = region_reader(files);
    const Region *region = reader.read(reader.context, file, &(RegionTerms){0}, diagnostics);
    if (!region) {
        return NULL;
    }
    const Map *first = region->maps.items[0].map;
    return compile(write_source(region->name, first, "", "world", diagnostics->arena), region->file,
                   (Readers){.regions = {give_region, region}}, diagnostics);
}
