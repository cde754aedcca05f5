// Reads one map: its header, then its tilesets, then its layers. read.h lists the files that do
// each part.
#include "src/assets/tiled/read.h"

#include <stdlib.h>
#include <string.h>

#include "src/assets/tiled/reader.h"
#include "src/text/normalize.h"

const char *path_stem(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return arena_string(arena, name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

static void read_header(TiledReader *reader, const TiledNode *root) {
    const char *orientation = attribute_or_empty(root, "orientation");
    if (*orientation && strcmp(orientation, "orthogonal") != 0) {
        tiled_error(
            reader, root,
            "this map is %.40s%s, and only orthogonal maps are supported: tile hardware draws "
            "a square grid",
            orientation, strcmp(orientation, "staggered") == 0 ? " isometric" : "");
    }
    Map *map = reader->map;
    map->place = root->place;
    map->name = path_stem(reader->arena, root->place.file->path);
    map->tile_width = (uint32_t)read_integer(reader, root, "tilewidth", 1, MAX_GRID_SIDE);
    map->tile_height = (uint32_t)read_integer(reader, root, "tileheight", 1, MAX_GRID_SIDE);
    map->draws_leftward = strstr(attribute_or_empty(root, "renderorder"), "left");
    map->draws_upward = strstr(attribute_or_empty(root, "renderorder"), "up");
    map->background = read_colour(reader, root, "backgroundcolor", 0);
    map->town = read_text_property(root, "town");
    map->title = read_text_property(root, "name town");
    map->music = read_text_property(root, "music song");
    map->has_border = read_flag(root, "border");
    LIST_PUSH(reader->arena, &map->tiles, (MapTile){.class_name = ""});
    LIST_PUSH(reader->arena, &reader->tile_tilesets, root);
}

static int compare_tileset_refs(const void *a, const void *b) {
    return (int)((const TilesetRef *)a)->first_number - (int)((const TilesetRef *)b)->first_number;
}

static void read_tilesets(TiledReader *reader, const TiledNode *root) {
    for (const TiledNode *node = root->children; node && !reader->failed; node = node->next) {
        if (reader->tileset_refs.count == MAX_TILESETS) {
            tiled_error(reader, node, "a map cannot have more than %d tilesets", MAX_TILESETS);
        } else if (node_is(node, "tileset")) {
            const TilesetRef ref = read_tileset(reader, node);
            LIST_PUSH(reader->arena, &reader->tileset_refs, ref);
        }
    }
    if (reader->tileset_refs.count) {
        qsort(reader->tileset_refs.items, reader->tileset_refs.count, sizeof(TilesetRef),
              compare_tileset_refs);
    }
}

TiledReader *tiled_open(const Files *files, Diagnostics *diagnostics) {
    const TiledReader reader = {diagnostics->arena, files, .diagnostics = diagnostics};
    return arena_copy(diagnostics->arena, &reader, sizeof reader);
}

// Only the reader's cache is kept from one map to the next.
const Map *tiled_read_shared(TiledReader *shared, const File *file, MapExtent extent) {
    *shared = (TiledReader){shared->arena, shared->files, shared->diagnostics, shared->cache,
                            .map = ARENA_NEW(shared->arena, Map, 1)};
    const TiledNode *root = read_document(shared, file, "map");
    if (!root) {
        return NULL;
    }
    read_header(shared, root);
    read_tilesets(shared, root);
    read_layers(shared, root, extent);
    require_memory(shared, root, 0);
    return shared->failed ? NULL : shared->map;
}

const Map *tiled_read(const Files *files, const File *file, MapExtent extent,
                      Diagnostics *diagnostics) {
    return tiled_read_shared(tiled_open(files, diagnostics), file, extent);
}

static const Map *read_level(void *shared, const File *file) {
    return tiled_read_shared(shared, file, EXTENT_TILES);
}

MapReader tiled_reader(const Files *files, Diagnostics *diagnostics) {
    return (MapReader){read_level, tiled_open(files, diagnostics)};
}

// A PuzzleScript game may have any extension, so the name alone decides nothing.
bool tiled_is_map(const char *path, const char *text) {
    const bool has_name = has_extension(path, "tmx tmj");
    const char first = *skip_leading_space(text);
    const bool is_markup = first == '<' || first == '{';
    const bool is_empty_or_utf16 = !first || (uint8_t)first >= 0xFE;
    return has_name ? is_markup || is_empty_or_utf16 : is_markup && strstr(text, "tilewidth");
}

bool tiled_is_map_name(const char *name) {
    return has_extension(name, "tmx tmj json xml");
}
