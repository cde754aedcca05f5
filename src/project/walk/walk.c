// The game is generated as ordinary PuzzleScript with a `map` or `world` line, so no later step
// needs to know that it is special. For a single map, the game is given a copy in which no tile has
// a class, with one more layer that places the walls and the hero.
#include "src/project/walk/walk.h"

#include <string.h>

#include "src/assets/tiled/read.h"
#include "src/assets/world/grid.h"
#include "src/assets/world/read.h"
#include "src/lang/compile.h"
#include "src/project/walk/hero.h"
#include "src/text/text.h"

enum {
    SCREEN_WIDTH = 240,
    SCREEN_HEIGHT = 160,
    MIN_STEP_FRAMES = 8,
    FRAMES_PER_SECOND = 60,
};

static uint32_t add_marker(Map *board, const char *class_name, Arena *arena) {
    LIST_PUSH(arena, &board->tiles, (MapTile){.class_name = class_name});
    return board->tiles.count - 1;
}

static void add_markers(const Map *map, Map *board, Arena *arena) {
    bool *solid = map_solid_cells(map, arena);
    const uint32_t start = find_start(map, solid, arena);
    const uint32_t wall = add_marker(board, "wall", arena);
    uint32_t *cells = ARENA_NEW(arena, uint32_t, board->width * board->height);
    solid[start] = false;
    for (uint32_t i = 0; i < board->width * board->height; i++) {
        cells[i] = solid[grid_tile(map, board, i)] ? wall : 0;
    }
    cells[grid_bottom_left_cell(map, board, start)] = add_marker(board, "player", arena);
    const MapLayer markers = {.is_visible = true, .is_scenery = TRISTATE_FALSE, .cells = cells};
    LIST_PUSH(arena, &board->layers, markers);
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

// `command` is "map" or "world", for the line in LEVELS. `options` are extra lines for the prelude.
static const char *write_source(const char *name, const Map *map, const char *options,
                                const char *command, Arena *arena) {
    const uint32_t size = map->tile_width;
    Buffer hero = {0};
    hero_write(size, &hero);
    const uint32_t frames = size / 2 > MIN_STEP_FRAMES ? size / 2 : MIN_STEP_FRAMES;
    const double step = (double)frames / FRAMES_PER_SECOND;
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

// These three stand in for the compiler's readers. Each returns what has already been read.
static File return_file(void *file, const char *name, const File *named_in) {
    (void)name;
    (void)named_in;
    return *(const File *)file;
}

static const Map *return_map(void *map, const File *file) {
    (void)file;
    return map;
}

static const TiledWorld *return_world(const void *world, const File *file,
                                      const WorldReadOptions *options, Diagnostics *diagnostics) {
    (void)file;
    (void)options;
    (void)diagnostics;
    return world;
}

static const Game *compile(const char *source, const File *file, Readers readers,
                           Diagnostics *diagnostics) {
    return lang_compile_with_readers(
        source, strlen(source), (Files){return_file, (void *)file, NULL}, readers, diagnostics);
}

const Game *walk_compile(const Map *map, Diagnostics *diagnostics) {
    const uint32_t size = grid_hero_size(map, diagnostics);
    Map *board = size ? grid_copy(map, size, size, diagnostics) : NULL;
    if (!board) {
        return NULL;
    }
    grid_drop_classes(board, NULL, NULL);
    add_markers(map, board, diagnostics->arena);
    return compile(write_source(map->name, board, "noaction\n", "map", diagnostics->arena),
                   map->place.file, (Readers){.maps = {return_map, board}}, diagnostics);
}

const Game *walk_compile_world(const Files *files, const File *file, Diagnostics *diagnostics) {
    const TiledWorldReader reader = tiled_world_reader(files);
    const TiledWorld *world =
        reader.read(reader.context, file, &(WorldReadOptions){0}, diagnostics);
    if (!world) {
        return NULL;
    }
    const Map *first = world->maps.items[0].map;
    return compile(write_source(world->name, first, "", "world", diagnostics->arena), world->file,
                   (Readers){.tiled_worlds = {return_world, world}}, diagnostics);
}
