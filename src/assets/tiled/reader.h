// The state of reading one map, and the functions that this folder's files share. Only the first
// error is reported. After it, values that cannot be read take their defaults, and loops stop.
#pragma once

#include "src/assets/file_name.h"
#include "src/assets/tiled/document.h"
#include "src/assets/tiled/world_file.h"
#include "src/base/table.h"

enum {
    MAX_COORDINATE = 1 << 24, // in pixels or cells, either way from 0
    MAX_TILESETS = 1000,
};

typedef struct Tileset Tileset;

// A tileset as one map or template refers to it.
typedef struct {
    uint32_t first_number; // the tile number of its first tile, Tiled's `firstgid`
    Tileset *tileset;
} TilesetRef;

typedef struct {
    Image image;
    const char *problem;
} DecodedImage;

// The files that have been parsed or decoded, which later maps share.
typedef struct {
    Table document_paths;
    LIST(const TiledNode *) documents;
    Table image_keys;
    LIST(const DecodedImage *) images;
} TiledCache;

struct TiledReader {
    Arena *arena;
    const Files *files;
    Diagnostics *diagnostics;
    TiledCache cache;
    bool failed;
    Map *map;

    Table tileset_nodes;
    LIST(Tileset *) tilesets;
    LIST(TilesetRef) tileset_refs;         // the map's tilesets, sorted by first_number
    LIST(const TiledNode *) tile_tilesets; // for each of the map's tiles, its tileset's node
    uint64_t cell_count;
    uint32_t tile_entry_count;
    uint64_t rasterized_cost;
};

// ---- reader.c ----

// `fix` may be null.
void tiled_error_at(TiledReader *reader, FilePlace place, const char *message, const char *fix);
#define tiled_error(reader, node, ...)                                                             \
    tiled_error_at(reader, (node)->place, arena_format((reader)->arena, __VA_ARGS__), NULL)
// Reports that a file cannot be read. `kind` says what it was to be, such as "tileset".
void tiled_error_unreadable(TiledReader *reader, const TiledNode *node, const File *file,
                            const char *kind);
// Returns whether the arena has room for `size` more bytes. If not, it reports an error at the
// node.
bool require_memory(TiledReader *reader, const TiledNode *node, uint64_t size);
// The root of a file, which must be a `kind`, such as "tileset". Null after an error.
const TiledNode *read_document(TiledReader *reader, const File *file, const char *kind);
// The same, for the file that a node's attribute names.
const TiledNode *read_named_document(TiledReader *reader, const TiledNode *node, const char *key,
                                     const char *kind);
File read_named_file(const TiledReader *reader, const TiledNode *node, const char *name);

// Reads an attribute that must lie from `min` to `max`. A missing one gives 0, or an error if 0 is
// out of range.
int64_t read_integer(TiledReader *reader, const TiledNode *node, const char *key, int64_t min,
                     int64_t max);
double read_real(TiledReader *reader, const TiledNode *node, const char *key, double otherwise);
// Returns 0xAARRGGBB.
uint32_t read_colour(TiledReader *reader, const TiledNode *node, const char *key,
                     uint32_t otherwise);
const char *attribute_or_empty(const TiledNode *node, const char *key);
bool attribute_equals(const TiledNode *node, const char *key, const char *value);

// The class of a tile or an object.
const char *class_of(const TiledNode *node);
bool read_visible(const TiledNode *node);
// The value of the first boolean property that is present, from a list such as "over above".
Tristate read_flag(const TiledNode *node, const char *names);
// The same for a text property. It gives "" if there is none.
const char *read_text_property(const TiledNode *node, const char *names);
Tristate read_solid_flag(const TiledNode *node, const char *class_name);

// ---- layer_data.c ----

// Decodes the `count` tile numbers of `chunk`, which is the layer itself if it has no chunks.
// Returns null after an error.
uint32_t *decode_cells(TiledReader *reader, const TiledNode *layer, const TiledNode *chunk,
                       size_t count);

// ---- tilesets.c ----

// Reads a <tileset> of a map or of a template. Its `tileset` is null after an error.
TilesetRef read_tileset(TiledReader *reader, const TiledNode *node);
// Turns a tile number and its flips into a cell. 0 if it is not from one of these tilesets.
uint32_t cell_from_number(TiledReader *reader, const TilesetRef *tileset_refs, uint32_t count,
                          uint32_t number);
// Adds a tile that is the whole image of an image layer.
uint32_t cell_from_image(TiledReader *reader, const TiledNode *layer);

// ---- layers.c and objects.c ----

// This also sets the map's size.
void read_layers(TiledReader *reader, const TiledNode *root, MapExtent extent);
void read_objects(TiledReader *reader, const TiledNode *group, MapLayer *layer);
void read_image_layer(TiledReader *reader, const TiledNode *node, MapLayer *layer);
// The bounds of all the shapes in a tile's <objectgroup>.
Box read_collision_box(TiledReader *reader, const TiledNode *group);
