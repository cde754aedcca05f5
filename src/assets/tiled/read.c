#include "src/assets/tiled/read.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "src/assets/tiled/reader.h"

static const char *bare_name(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return arena_string(arena, name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

static void read_heading(Reader *reader, const Node *root) {
    const char *orientation = text_or_empty(root, "orientation");
    if (*orientation && strcmp(orientation, "orthogonal") != 0) {
        refuse(reader, root,
               "this map is %.40s%s, and only orthogonal maps are supported: tile hardware draws "
               "a square grid",
               orientation, strcmp(orientation, "staggered") == 0 ? " isometric" : "");
    }
    Map *map = reader->map;
    map->place = root->place;
    map->name = bare_name(reader->arena, root->place.file->path);
    map->tile_width = (uint32_t)read_integer(reader, root, "tilewidth", 1, MAX_GRID_SIDE);
    map->tile_height = (uint32_t)read_integer(reader, root, "tileheight", 1, MAX_GRID_SIDE);
    map->draws_leftward = strstr(text_or_empty(root, "renderorder"), "left");
    map->draws_upward = strstr(text_or_empty(root, "renderorder"), "up");
    map->background = read_colour(reader, root, "backgroundcolor", 0);
    LIST_PUSH(reader->arena, &map->tiles, (MapTile){.class_name = ""});
    LIST_PUSH(reader->arena, &reader->tile_homes, root);
}

static int compare_uses(const void *a, const void *b) {
    return (int)((const TilesetUse *)a)->first_number - (int)((const TilesetUse *)b)->first_number;
}

static void read_tilesets(Reader *reader, const Node *root) {
    for (const Node *node = root->children; node && !reader->failed; node = node->next) {
        if (reader->uses.count == MAX_TILESETS) {
            refuse(reader, node, "a map cannot have more than %d tilesets", MAX_TILESETS);
        } else if (node_is(node, "tileset")) {
            const TilesetUse use = read_tileset(reader, node);
            LIST_PUSH(reader->arena, &reader->uses, use);
        }
    }
    if (reader->uses.count) {
        qsort(reader->uses.items, reader->uses.count, sizeof(TilesetUse), compare_uses);
    }
}

const Map *tiled_read(const Files *files, const File *file, MapExtent extent,
                      Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Reader reader = {arena, files, diagnostics, .map = ARENA_NEW(arena, Map, 1)};
    const Node *root = read_document(&reader, file, "map");
    if (!root) {
        return NULL;
    }
    read_heading(&reader, root);
    read_tilesets(&reader, root);
    read_layers(&reader, root, extent);
    return reader.failed ? NULL : reader.map;
}

static const Map *read_level(const void *files, const File *file, Diagnostics *diagnostics) {
    return tiled_read(files, file, EXTENT_TILES, diagnostics);
}

MapReader tiled_reader(const Files *files) {
    return (MapReader){read_level, files};
}

// A PuzzleScript game may have any extension, so the name alone decides nothing.
bool tiled_recognises(const char *path, const char *text) {
    const char *dot = strrchr(path, '.');
    const bool has_name = dot && (strcasecmp(dot, ".tmx") == 0 || strcasecmp(dot, ".tmj") == 0);
    const char first = text[strspn(text, "\xEF\xBB\xBF \t\r\n")];
    const bool is_markup = first == '<' || first == '{';
    const bool is_empty_or_wide = !first || (uint8_t)first >= 0xFE;
    return has_name ? is_markup || is_empty_or_wide : is_markup && strstr(text, "tilewidth");
}
