// An orthogonal Tiled map, whatever files and encodings it came from. Groups are flattened into
// their layers, templates are applied to their objects, and all tilesets become one list of the
// tiles in use.
//
// This header needs no library, so the language can use it wherever it is built.
#pragma once

#include <stdbool.h>

#include "runtime/base/integers.h"
#include "src/assets/image/image.h"
#include "src/text/diagnostic.h"

enum {
    MAX_MAP_SIDE = 4096, // in cells
    MAX_MAP_CELLS = 1 << 22,
    MAX_MAP_LAYER_CELLS = 1 << 25, // of all its layers together
    MAX_MAP_LAYERS = 1000,
    MAX_GRID_SIDE = 512, // of a cell, in pixels
    MAP_FULL_OPACITY = 256,
};

// A cell is an index into Map.tiles, or 0 if it is empty, with these bits. The diagonal flip swaps
// x and y, and comes before the other two.
#define CELL_FLIP_X 0x80000000U
#define CELL_FLIP_Y 0x40000000U
#define CELL_FLIP_DIAGONAL 0x20000000U
#define CELL_TILE 0x0FFFFFFFU

// A boolean property that may be left unset.
typedef enum {
    TRISTATE_UNSET,
    TRISTATE_FALSE,
    TRISTATE_TRUE,
} Tristate;

typedef struct {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} Box;

typedef struct {
    uint32_t tile;
    uint32_t ms; // not 0
} MapFrame;

// Why a tile has no picture. This is reported only if the tile has to be drawn.
typedef struct {
    FilePlace place;
    const char *message; // null if all is well
    const char *fix;
} TileImageError;

typedef struct {
    FilePlace place;
    const char *class_name; // "" if it has none
    Tristate is_scenery;
    Tristate is_solid;
    bool is_border; // a world repeats it outside its maps
    Box collision;  // the bounds of its collision shapes, in its own pixels; empty if it has none

    const Image *image; // null if it has no picture
    Box source;         // its part of the image
    Box shown;          // its size on the map, and its offset from a cell's bottom left
    TileImageError image_error;
    const MapFrame *frames;
    uint32_t frame_count;
} MapTile;

// Neighbouring cells of one row.
typedef struct {
    uint32_t first; // y * width + x
    uint32_t count;
} CellRun;

typedef struct {
    FilePlace place;
    const char *name;
    const char *class_name; // its own class, or else the same pointer as its tile's
    Tristate is_solid;
    bool is_visible;
    bool is_rotated;
    uint32_t cell; // its tile, if any
    Box box;       // its bounds, in pixels from the map's top left
    // The cells whose centres it covers. If there is none, the cell that holds its own centre.
    LIST(CellRun) covered_cells;
    Box clip; // the area in which it is drawn, to within a metatile; empty for no limit

    // These are for a world. Each text is "" if it is not given.
    const char *id;
    const char *to;
    const char *text;
    const char *facing;
    Tristate is_goal;
} MapObject;

// A layer has either cells or objects. An image layer becomes a layer with one tile object.
typedef struct {
    FilePlace place;
    const char *name;
    bool is_visible;
    bool is_over;
    Tristate is_scenery;
    Tristate is_solid;
    uint32_t opacity; // up to MAP_FULL_OPACITY
    uint32_t tint;    // 0xAARRGGBB, which multiplies its pixels
    int32_t offset_x; // in pixels; already in its objects' boxes
    int32_t offset_y;
    const uint32_t *cells; // in rows from the top, or null
    LIST(MapObject) objects;
    bool sorts_objects; // they are drawn from the top of the map down, not as listed
} MapLayer;

typedef struct Map Map;

// In a map that is assembled from others, this says where one of those lies. `whole` is its full
// rectangle and `shown` is the part that was copied, both in the assembled map's cells.
typedef struct {
    const Map *map;
    Box whole;
    Box shown;
} MapPart;

struct Map {
    FilePlace place;
    const char *name; // the file's, without folder or extension
    uint32_t width;   // in cells
    uint32_t height;
    uint32_t tile_width; // in pixels
    uint32_t tile_height;
    int32_t origin_x; // Tiled's coordinates for the top left cell
    int32_t origin_y;
    // With EXTENT_EXPORT, the pixels that Tiled exports, which may pass the edges.
    Box picture;
    bool draws_leftward; // the order in which overlapping tiles are drawn
    bool draws_upward;
    uint32_t background; // 0xAARRGGBB; 0 if it has none
    const char *town;    // these four are for a world; a text is "" if it is not given
    const char *title;
    const char *music;
    Tristate has_border;
    LIST(MapTile) tiles;
    LIST(MapLayer) layers; // from the bottom up
    LIST(MapPart) parts;
};

// Reading maps needs libraries, so the compiler's caller supplies this.
typedef struct {
    // Null if it reports an error. The map lives in the compilation's arena.
    const Map *(*read)(void *context, const File *file);
    void *context;
} MapReader;

// The width or height of the result is 0 or less if the boxes do not overlap.
static inline Box box_intersection(Box a, Box b) {
    const int32_t left = max_i32(a.x, b.x);
    const int32_t top = max_i32(a.y, b.y);
    const int32_t right = min_i32(a.x + a.width, b.x + b.width);
    const int32_t bottom = min_i32(a.y + a.height, b.y + b.height);
    return (Box){left, top, right - left, bottom - top};
}

// The pixels in which a layer's cell draws its tile. The tile is aligned to the cell's bottom left
// corner.
static inline Box map_cell_box(const Map *map, const MapLayer *layer, uint32_t x, uint32_t y) {
    const uint32_t cell = layer->cells[y * map->width + x];
    const Box shown = map->tiles.items[cell & CELL_TILE].shown;
    const int32_t width = cell & CELL_FLIP_DIAGONAL ? shown.height : shown.width;
    const int32_t height = cell & CELL_FLIP_DIAGONAL ? shown.width : shown.height;
    return (Box){(int32_t)(x * map->tile_width) + layer->offset_x + shown.x,
                 (int32_t)((y + 1) * map->tile_height) + layer->offset_y + shown.y - height, width,
                 height};
}

// Whether an object is only a visible tile, with no class of its own, so that it can be drawn as
// scenery.
static inline bool map_object_is_picture(const Map *map, const MapObject *object) {
    return object->cell && object->is_visible &&
           object->class_name == map->tiles.items[object->cell & CELL_TILE].class_name;
}
