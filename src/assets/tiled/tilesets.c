// Turns tile numbers into tiles. A tile is added to the map's list when it is first used, and only
// then is its image read. Each image is decoded once for each transparent colour that it is given.
#include <math.h>
#include <string.h>

#include "src/assets/image/png/decode.h"
#include "src/assets/tiled/reader.h"

// ---- Images ----

static const DecodedImage *find_or_decode_image(TiledReader *reader, const File *file,
                                                uint32_t transparent) {
    const char *key = arena_format(reader->arena, "%x %s", transparent, file->path);
    const Interned known = table_intern(reader->arena, &reader->cache.image_keys, key, strlen(key));
    if (known.is_new) {
        DecodedImage *decoded = ARENA_NEW(reader->arena, DecodedImage, 1);
        decoded->problem = image_from_png(file, reader->arena, &decoded->image);
        const size_t count = (size_t)decoded->image.width * decoded->image.height;
        for (size_t i = 0; transparent && i < count; i++) {
            if (decoded->image.pixels[i] == transparent) {
                decoded->image.pixels[i] = 0;
            }
        }
        LIST_PUSH(reader->arena, &reader->cache.images, decoded);
    }
    return reader->cache.images.items[known.number];
}

// Returns the image that a node names. If it cannot be had, this fills `image_error` and returns
// null.
static const Image *read_image(TiledReader *reader, const TiledNode *node,
                               TileImageError *image_error) {
    const char *name = attribute_or_empty(node, "image");
    if (!*name) {
        *image_error =
            (TileImageError){node->place, "this has no image file, so there is nothing to draw",
                             node->data ? "save the embedded image as a PNG file" : NULL};
        return NULL;
    }
    const File file = read_named_file(reader, node, name);
    const char *problem = file.problem;
    if (!problem) {
        const DecodedImage *decoded =
            find_or_decode_image(reader, &file, read_colour(reader, node, "transparentcolor", 0));
        if (!decoded->problem) {
            return &decoded->image;
        }
        problem = decoded->problem;
    }
    const char *message =
        arena_format(reader->arena, "cannot read the image '%s': %s", file.path, problem);
    *image_error = (TileImageError){node->place, message, file.fix};
    return NULL;
}

// ---- Tiles ----

enum {
    MAX_TILE_ID = (1 << 20) - 1,
    MAX_TILE_ENTRIES = 1 << 22, // of all tilesets
    MAX_FRAME_MS = 3600 * 1000,
    MAX_TILE_FRAMES = 1000,
};

typedef struct {
    const TiledNode *node; // null if the tileset has no element for this tile
    uint32_t tile;         // its index in Map.tiles, or 0 until it is used
} TileEntry;

struct Tileset {
    const TiledNode *node;
    LIST(TileEntry) entries; // by id; grows to the highest that is met
    const Image *sheet;
    TileImageError sheet_error;
};

static TileEntry *entry_of(TiledReader *reader, Tileset *tileset, uint32_t id) {
    while (tileset->entries.count <= id) {
        LIST_PUSH(reader->arena, &tileset->entries, (TileEntry){0});
        reader->tile_entry_count++;
    }
    if (reader->tile_entry_count > MAX_TILE_ENTRIES || reader->map->tiles.count > MAX_TILE_ID) {
        tiled_error(reader, tileset->node, "the map passes the limit of %d tiles", MAX_TILE_ID);
    }
    require_memory(reader, tileset->node, 0);
    return &tileset->entries.items[id];
}

// Old JSON describes a tile twice, and the second time gives only its properties.
static void index_tiles(TiledReader *reader, Tileset *tileset, const TiledNode *parent) {
    for (const TiledNode *tile = parent ? parent->children : NULL; tile && !reader->failed;
         tile = tile->next) {
        if (!node_is(tile, "tile") || !node_attribute(tile, "id")) {
            continue;
        }
        const uint32_t id = (uint32_t)read_integer(reader, tile, "id", 0, MAX_TILE_ID);
        TileEntry *entry = entry_of(reader, tileset, id);
        if (entry->node && node_is(parent, "tileproperties")) {
            TiledNode *merged = arena_copy(reader->arena, entry->node, sizeof *merged);
            merged->properties = tile->properties;
            entry->node = merged;
        } else {
            entry->node = tile;
        }
    }
}

TilesetRef read_tileset(TiledReader *reader, const TiledNode *node) {
    const uint32_t first = (uint32_t)read_integer(reader, node, "firstgid", 1, CELL_TILE);
    if (node_attribute(node, "source")) {
        node = read_named_document(reader, node, "source", "tileset");
    }
    if (reader->failed) {
        return (TilesetRef){0};
    }
    const uintptr_t key = (uintptr_t)node;
    const Interned known = table_intern(reader->arena, &reader->tileset_nodes, &key, sizeof key);
    if (known.is_new) {
        Tileset *tileset = ARENA_NEW(reader->arena, Tileset, 1);
        tileset->node = node;
        index_tiles(reader, tileset, node);
        index_tiles(reader, tileset, node_child(node, "tiles"));
        index_tiles(reader, tileset, node_child(node, "tileproperties"));
        LIST_PUSH(reader->arena, &reader->tilesets, tileset);
    }
    return (TilesetRef){first, reader->tilesets.items[known.number]};
}

static int32_t read_pixels(TiledReader *reader, const TiledNode *node, const char *key,
                           int32_t min) {
    return (int32_t)read_integer(reader, node, key, min, MAX_IMAGE_SIDE);
}

static void set_missing_tile_error(TiledReader *reader, MapTile *tile, const Tileset *tileset,
                                   uint32_t id) {
    const char *message = arena_format(
        reader->arena, "the map uses tile %u of tileset '%.80s', which has no such tile", id,
        attribute_or_empty(tileset->node, "name"));
    tile->image_error =
        (TileImageError){tileset->node->place, message,
                         "if its image has been made smaller, repaint the cells in Tiled"};
    tile->image = NULL;
}

static void cut_from_sheet(TiledReader *reader, Tileset *tileset, uint32_t id, MapTile *tile) {
    const TiledNode *node = tileset->node;
    if (!tileset->sheet && !tileset->sheet_error.message) {
        tileset->sheet = read_image(reader, node, &tileset->sheet_error);
    }
    const int32_t width = read_pixels(reader, node, "tilewidth", 1);
    const int32_t height = read_pixels(reader, node, "tileheight", 1);
    const int32_t margin = read_pixels(reader, node, "margin", 0);
    const int32_t spacing = read_pixels(reader, node, "spacing", 0);
    tile->image = tileset->sheet;
    tile->image_error = tileset->sheet_error;
    tile->source = (Box){0, 0, width, height};
    if (!tile->image) {
        return;
    }
    const int32_t columns = ((int32_t)tile->image->width - margin + spacing) / (width + spacing);
    const int32_t rows = ((int32_t)tile->image->height - margin + spacing) / (height + spacing);
    if (columns <= 0 || (int32_t)id / columns >= rows) {
        set_missing_tile_error(reader, tile, tileset, id);
        return;
    }
    tile->source.x = margin + (int32_t)id % columns * (width + spacing);
    tile->source.y = margin + (int32_t)id / columns * (height + spacing);
}

// In a collection of images, a tile is its own image or a part of it.
static void use_own_image(TiledReader *reader, const TiledNode *node, MapTile *tile) {
    tile->image = read_image(reader, node, &tile->image_error);
    Box part = {read_pixels(reader, node, "x", 0), read_pixels(reader, node, "y", 0),
                read_pixels(reader, node, "width", 0), read_pixels(reader, node, "height", 0)};
    if (!tile->image) {
        tile->source = (Box){0, 0, 1, 1};
        return;
    }
    const Box whole = {0, 0, (int32_t)tile->image->width, (int32_t)tile->image->height};
    tile->source = part.width && part.height ? part : whole;
    if (part.x + part.width > whole.width || part.y + part.height > whole.height) {
        tiled_error(reader, node, "this tile reaches outside its image, which is %dx%d",
                    whole.width, whole.height);
    }
}

static Box shown_box(TiledReader *reader, const TiledNode *tileset, Box source) {
    const TiledNode *offset = node_child(tileset, "tileoffset");
    double across = 1;
    double down = 1;
    Box shown = {0, 0, source.width, source.height};
    if (attribute_equals(tileset, "tilerendersize", "grid")) {
        const Map *map = reader->map;
        across = (double)map->tile_width / source.width;
        down = (double)map->tile_height / source.height;
        if (attribute_equals(tileset, "fillmode", "preserve-aspect-fit")) {
            across = down = fmin(across, down);
        }
        shown.width = (int32_t)lround(source.width * across);
        shown.height = (int32_t)lround(source.height * down);
        shown.x = ((int32_t)map->tile_width - shown.width) / 2;
        shown.y = (shown.height - (int32_t)map->tile_height) / 2;
    }
    if (offset) {
        shown.x += (int32_t)lround(read_pixels(reader, offset, "x", -MAX_IMAGE_SIDE) * across);
        shown.y += (int32_t)lround(read_pixels(reader, offset, "y", -MAX_IMAGE_SIDE) * down);
    }
    return shown;
}

static uint32_t add_tile(TiledReader *reader, const MapTile *tile, const TiledNode *tileset) {
    LIST_PUSH(reader->arena, &reader->map->tiles, *tile);
    LIST_PUSH(reader->arena, &reader->tile_tilesets, tileset);
    return reader->map->tiles.count - 1;
}

static uint32_t add_still_tile(TiledReader *reader, Tileset *tileset, uint32_t id) {
    const TiledNode *node = entry_of(reader, tileset, id)->node;
    MapTile tile = {.place = tileset->node->place, .class_name = "", .source = {0, 0, 1, 1}};
    if (node) {
        const TiledNode *shapes = node_child(node, "objectgroup");
        tile.place = node->place;
        tile.class_name = class_of(node);
        tile.is_scenery = read_flag(node, "scenery");
        tile.is_solid = read_solid_flag(node, tile.class_name);
        tile.is_border = read_flag(node, "border") == TRISTATE_TRUE;
        tile.collision = shapes ? read_collision_box(reader, shapes) : (Box){0};
    }
    if (node_attribute(tileset->node, "image") || tileset->node->data) {
        cut_from_sheet(reader, tileset, id, &tile);
    } else if (node) {
        use_own_image(reader, node, &tile);
    } else {
        set_missing_tile_error(reader, &tile, tileset, id);
    }
    tile.shown = shown_box(reader, tileset->node, tile.source);
    return add_tile(reader, &tile, tileset->node);
}

// Each frame gets a still tile of its own, because the tile that it names may be animated too.
static void read_frames(TiledReader *reader, Tileset *tileset, const TiledNode *node,
                        uint32_t tile) {
    LIST(MapFrame) frames = {0};
    for (const TiledNode *frame = node->children; frame && !reader->failed; frame = frame->next) {
        const uint32_t ms = (uint32_t)read_integer(reader, frame, "duration", 0, MAX_FRAME_MS);
        if (frames.count == MAX_TILE_FRAMES) {
            tiled_error(reader, frame, "a tile cannot have more than %d frames", MAX_TILE_FRAMES);
        } else if (node_is(frame, "frame") && ms) {
            const uint32_t id = (uint32_t)read_integer(reader, frame, "tileid", 0, MAX_TILE_ID);
            const MapFrame added = {add_still_tile(reader, tileset, id), ms};
            LIST_PUSH(reader->arena, &frames, added);
            MapTile *tiles = reader->map->tiles.items;
            if (!tiles[tile].image_error.message) {
                tiles[tile].image_error = tiles[added.tile].image_error;
            }
        }
    }
    reader->map->tiles.items[tile].frames = frames.items;
    reader->map->tiles.items[tile].frame_count = frames.count;
}

uint32_t cell_from_number(TiledReader *reader, const TilesetRef *tileset_refs, uint32_t count,
                          uint32_t number) {
    const uint32_t unflipped = number & CELL_TILE;
    while (count && tileset_refs[count - 1].first_number > unflipped) {
        count--;
    }
    const uint32_t id = count ? unflipped - tileset_refs[count - 1].first_number : UINT32_MAX;
    if (id > MAX_TILE_ID) {
        return 0;
    }
    Tileset *tileset = tileset_refs[count - 1].tileset;
    uint32_t tile = id < tileset->entries.count ? tileset->entries.items[id].tile : 0;
    if (!tile) {
        tile = add_still_tile(reader, tileset, id);
        TileEntry *entry = entry_of(reader, tileset, id);
        entry->tile = tile;
        if (entry->node) {
            read_frames(reader, tileset, entry->node, tile);
        }
    }
    return tile | (number & (CELL_FLIP_X | CELL_FLIP_Y | CELL_FLIP_DIAGONAL));
}

uint32_t cell_from_image(TiledReader *reader, const TiledNode *layer) {
    MapTile tile = {.place = layer->place, .class_name = ""};
    tile.image = read_image(reader, layer, &tile.image_error);
    if (tile.image) {
        tile.source = (Box){0, 0, (int32_t)tile.image->width, (int32_t)tile.image->height};
    }
    tile.shown = tile.source;
    return add_tile(reader, &tile, layer);
}
