// Reads a map's layers in two passes. The first flattens groups and decodes every chunk, which
// settles the size of an infinite map; a finite layer counts as one chunk. The second pass copies
// the chunks into arrays of the map's size.
#include <math.h>

#include "src/assets/tiled/reader.h"

enum {
    CHUNK_SIDE = 16,
};

typedef struct {
    Box box; // in cells
    uint32_t *numbers;
} Chunk;

// A layer between the two passes, with what it inherits from its groups.
typedef struct {
    const TiledNode *node;
    MapLayer layer;
    double opacity;
    double offset_x;
    double offset_y;
    LIST(Chunk) chunks;
} PendingLayer;

typedef LIST(PendingLayer) PendingLayers;

static Tristate own_or_inherited(Tristate own, Tristate inherited) {
    return own ? own : inherited;
}

static PendingLayer start_layer(TiledReader *reader, const TiledNode *node,
                                const PendingLayer *group) {
    PendingLayer pending = {
        .node = node,
        .opacity = group->opacity * fmin(1, fmax(0, read_real(reader, node, "opacity", 1))),
        .offset_x = group->offset_x + read_real(reader, node, "offsetx", 0),
        .offset_y = group->offset_y + read_real(reader, node, "offsety", 0),
    };
    if (fabs(pending.offset_x) > MAX_COORDINATE || fabs(pending.offset_y) > MAX_COORDINATE) {
        tiled_error(reader, node, "this layer's offset passes the limit of %d", MAX_COORDINATE);
        return *group;
    }
    const char *name = attribute_or_empty(node, "name");
    const Tristate solid = own_or_inherited(
        read_solid_flag(node, attribute_or_empty(node, "class")), read_solid_flag(node, name));
    pending.layer = (MapLayer){
        .place = node->place,
        .name = name,
        .is_visible = group->layer.is_visible && read_visible(node),
        .is_over = read_flag(node, "over above") ? read_flag(node, "over above") == TRISTATE_TRUE
                                                 : group->layer.is_over,
        .is_scenery = own_or_inherited(read_flag(node, "scenery"), group->layer.is_scenery),
        .is_solid = own_or_inherited(solid, group->layer.is_solid),
        .opacity = (uint32_t)(pending.opacity * MAP_FULL_OPACITY),
        .tint = colour_multiply(group->layer.tint, read_colour(reader, node, "tintcolor", ~0U)),
        .offset_x = (int32_t)floor(pending.offset_x + 0.5),
        .offset_y = (int32_t)floor(pending.offset_y + 0.5),
        .sorts_objects = !attribute_equals(node, "draworder", "index"),
    };
    return pending;
}

static bool count_cells(TiledReader *reader, const TiledNode *node, uint64_t count) {
    reader->cell_count += count;
    if (reader->cell_count > MAX_MAP_LAYER_CELLS) {
        tiled_error(reader, node, "the map's layers pass the limit of %d cells in all",
                    MAX_MAP_LAYER_CELLS);
    }
    return require_memory(reader, node, count * sizeof(uint32_t));
}

static void read_chunk(TiledReader *reader, const TiledNode *node, PendingLayer *pending) {
    Box box = {.width = (int32_t)read_integer(reader, node, "width", 1, MAX_MAP_SIDE),
               .height = (int32_t)read_integer(reader, node, "height", 1, MAX_MAP_SIDE)};
    if (node != pending->node) {
        box.x = (int32_t)read_integer(reader, node, "x", -MAX_COORDINATE, MAX_COORDINATE);
        box.y = (int32_t)read_integer(reader, node, "y", -MAX_COORDINATE, MAX_COORDINATE);
    }
    const size_t count = (size_t)box.width * (size_t)box.height;
    if (count_cells(reader, node, count)) {
        const Chunk chunk = {box, decode_cells(reader, pending->node, node, count)};
        LIST_PUSH(reader->arena, &pending->chunks, chunk);
    }
}

static void read_chunks(TiledReader *reader, PendingLayer *pending, bool is_infinite) {
    for (const TiledNode *node = pending->node->children; node && !reader->failed;
         node = node->next) {
        if (node_is(node, "chunk")) {
            read_chunk(reader, node, pending);
        }
    }
    if (!is_infinite && !pending->chunks.count) {
        read_chunk(reader, pending->node, pending);
    }
}

// Object and image layers are drawn only if their `scenery` property is true.
static bool is_drawn(const PendingLayer *pending) {
    const bool has_cells = node_is(pending->node, "layer") || node_is(pending->node, "group");
    const Tristate flag = pending->layer.is_scenery;
    return pending->layer.is_visible && (flag ? flag == TRISTATE_TRUE : has_cells);
}

static void collect_layers(TiledReader *reader, const PendingLayer *group, bool is_infinite,
                           PendingLayers *layers) {
    for (const TiledNode *node = group->node->children; node && !reader->failed;
         node = node->next) {
        if (!node_is(node, "group") && !node_is(node, "layer") && !node_is(node, "objectgroup") &&
            !node_is(node, "imagelayer")) {
            continue;
        }
        PendingLayer pending = start_layer(reader, node, group);
        if (is_drawn(&pending) && (read_real(reader, node, "parallaxx", 1) != 1 ||
                                   read_real(reader, node, "parallaxy", 1) != 1)) {
            diagnostics_in_file(reader->diagnostics, SEVERITY_WARNING, node->place,
                                "parallax is ignored, so this layer scrolls with the others", NULL);
        }
        if (layers->count == MAX_MAP_LAYERS) {
            tiled_error(reader, node, "a map cannot have more than %d layers", MAX_MAP_LAYERS);
        } else if (node_is(node, "group")) {
            collect_layers(reader, &pending, is_infinite, layers);
            continue;
        } else if (node_is(node, "layer")) {
            read_chunks(reader, &pending, is_infinite);
        }
        LIST_PUSH(reader->arena, layers, pending);
    }
}

typedef struct {
    int32_t min;
    int32_t max;
} Range;

static void widen(Range *range, int32_t value) {
    *range = (Range){min_i32(range->min, value), max_i32(range->max, value)};
}

// Sizes an infinite map to the bounds of its tiles, rounded out to a multiple of `block`, which is
// a power of two.
static void measure_infinite_map(TiledReader *reader, const TiledNode *root,
                                 const PendingLayers *layers, int32_t block) {
    Range x_range = {INT32_MAX, INT32_MIN};
    Range y_range = x_range;
    for (uint32_t i = 0; i < layers->count; i++) {
        for (uint32_t j = 0; j < layers->items[i].chunks.count; j++) {
            const Box box = layers->items[i].chunks.items[j].box;
            const uint32_t *numbers = layers->items[i].chunks.items[j].numbers;
            for (int32_t cell = 0; cell < box.width * box.height; cell++) {
                if (numbers[cell] & CELL_TILE) {
                    widen(&x_range, box.x + cell % box.width);
                    widen(&y_range, box.y + cell / box.width);
                }
            }
        }
    }
    if (x_range.min > x_range.max) {
        tiled_error(reader, root, "this infinite map has no tiles, so it has no size");
        return;
    }
    Map *map = reader->map;
    map->origin_x = x_range.min & -block;
    map->origin_y = y_range.min & -block;
    map->width = (uint32_t)((x_range.max | (block - 1)) + 1 - map->origin_x);
    map->height = (uint32_t)((y_range.max | (block - 1)) + 1 - map->origin_y);
}

static void widen_to_offset(Range *range, double offset) {
    widen(range, (int32_t)floor(offset));
    widen(range, (int32_t)ceil(offset));
}

// Tiled's picture has margins for the offset of every layer, even one that is hidden or empty. The
// map itself grows, by whole cells, only for tile layers that are drawn.
static void make_room_for_offsets(Map *map, const PendingLayers *layers) {
    Range x_range = {0};
    Range y_range = {0};
    Range columns = {0};
    Range rows = {0};
    for (uint32_t i = 0; i < layers->count; i++) {
        const PendingLayer *pending = &layers->items[i];
        widen_to_offset(&x_range, pending->offset_x);
        widen_to_offset(&y_range, pending->offset_y);
        if (pending->chunks.count && is_drawn(pending)) {
            widen_to_offset(&columns, (double)pending->layer.offset_x / map->tile_width);
            widen_to_offset(&rows, (double)pending->layer.offset_y / map->tile_height);
        }
    }
    map->picture = (Box){x_range.min - columns.min * (int32_t)map->tile_width,
                         y_range.min - rows.min * (int32_t)map->tile_height,
                         (int32_t)(map->width * map->tile_width) + x_range.max - x_range.min,
                         (int32_t)(map->height * map->tile_height) + y_range.max - y_range.min};
    map->origin_x += columns.min;
    map->origin_y += rows.min;
    map->width += (uint32_t)(columns.max - columns.min);
    map->height += (uint32_t)(rows.max - rows.min);
}

static void lay_out_chunk(TiledReader *reader, const PendingLayer *pending, const Chunk *chunk,
                          uint32_t *cells) {
    const Map *map = reader->map;
    uint32_t *number = chunk->numbers;
    for (int32_t y = chunk->box.y; y < chunk->box.y + chunk->box.height; y++) {
        for (int32_t x = chunk->box.x; x < chunk->box.x + chunk->box.width; x++, number++) {
            const uint32_t column = (uint32_t)(x - map->origin_x);
            const uint32_t row = (uint32_t)(y - map->origin_y);
            if (!(*number & CELL_TILE) || column >= map->width || row >= map->height) {
                *number = 0;
                continue;
            }
            const uint32_t cell = cell_from_number(reader, reader->tileset_refs.items,
                                                   reader->tileset_refs.count, *number);
            if (!cell || reader->failed) {
                tiled_error(
                    reader, pending->node,
                    "cell %d,%d of layer '%.80s' has tile number %u, which is in no tileset", x, y,
                    pending->layer.name, *number & CELL_TILE);
                return;
            }
            cells[row * map->width + column] = cell;
        }
    }
}

static void finish_layer(TiledReader *reader, PendingLayer *pending, bool is_infinite) {
    const Map *map = reader->map;
    const size_t count = (size_t)map->width * map->height;
    const Box first = pending->chunks.count ? pending->chunks.items[0].box : (Box){0};
    // Most layers are a single chunk of the map's size, and are converted in place.
    const bool is_in_place = pending->chunks.count == 1 && first.x == map->origin_x &&
                             first.y == map->origin_y && (uint32_t)first.width == map->width &&
                             (uint32_t)first.height == map->height;
    const bool is_counted = !is_infinite && (size_t)first.width * (size_t)first.height >= count;
    if (node_is(pending->node, "objectgroup")) {
        read_objects(reader, pending->node, &pending->layer);
    } else if (node_is(pending->node, "imagelayer")) {
        read_image_layer(reader, pending->node, &pending->layer);
    } else if (is_in_place ||
               (is_counted ? require_memory(reader, pending->node, count * sizeof(uint32_t))
                           : count_cells(reader, pending->node, count))) {
        uint32_t *cells = is_in_place ? pending->chunks.items[0].numbers
                                      : ARENA_NEW(reader->arena, uint32_t, count);
        for (uint32_t i = 0; i < pending->chunks.count && !reader->failed; i++) {
            lay_out_chunk(reader, pending, &pending->chunks.items[i], cells);
        }
        pending->layer.cells = cells;
    }
    LIST_PUSH(reader->arena, &reader->map->layers, pending->layer);
}

static void check_size(TiledReader *reader, const TiledNode *root) {
    const Map *map = reader->map;
    if (map->width > MAX_MAP_SIDE || map->height > MAX_MAP_SIDE ||
        map->width * map->height > MAX_MAP_CELLS) {
        tiled_error(reader, root,
                    "the map is %ux%u cells, and the limits are %d a side and %d in all",
                    map->width, map->height, MAX_MAP_SIDE, MAX_MAP_CELLS);
    }
}

void read_layers(TiledReader *reader, const TiledNode *root, MapExtent extent) {
    const bool is_infinite =
        attribute_equals(root, "infinite", "1") || attribute_equals(root, "infinite", "true");
    const PendingLayer root_group = {
        .node = root, .layer = {.is_visible = true, .tint = ~0U}, .opacity = 1};
    PendingLayers layers = {0};
    if (!is_infinite) {
        reader->map->width = (uint32_t)read_integer(reader, root, "width", 1, INT32_MAX);
        reader->map->height = (uint32_t)read_integer(reader, root, "height", 1, INT32_MAX);
        check_size(reader, root);
    }
    collect_layers(reader, &root_group, is_infinite, &layers);
    if (is_infinite && !reader->failed) {
        measure_infinite_map(reader, root, &layers, extent == EXTENT_EXPORT ? CHUNK_SIDE : 1);
        check_size(reader, root);
    }
    if (extent == EXTENT_EXPORT && !reader->failed) {
        make_room_for_offsets(reader->map, &layers);
        check_size(reader, root);
    }
    for (uint32_t i = 0; i < layers.count && !reader->failed; i++) {
        finish_layer(reader, &layers.items[i], is_infinite);
    }
}
