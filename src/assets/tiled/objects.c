// Reads objects, with their templates and shapes. Every shape is first turned into a polygon or a
// polyline. A polygon is then filled a row at a time, between the points where its edges cross the
// line through the cells' centres, to find the cells that the object covers.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/assets/tiled/reader.h"

// ---- The cells that a shape covers ----

typedef struct {
    double x;
    double y;
} Point;

// An object's shape, in pixels. It has at least one point.
typedef struct {
    LIST(Point) points;
    bool is_line; // it is not closed, and covers the cells that it passes through
} Outline;

enum {
    MAX_PIXEL = 1 << 28,
    LINE_STEPS_PER_CELL = 4,
};

typedef struct {
    const Map *map;
    Arena *arena;
    MapObject *object;
} Rasterizer;

static double clamp(double value, double min, double max) {
    return fmin(fmax(value, min), max);
}

static int32_t round_to_int(double value) {
    return (int32_t)lround(clamp(value, -MAX_PIXEL, MAX_PIXEL));
}

static Box outline_box(const Outline *outline) {
    Point min = outline->points.items[0];
    Point max = min;
    for (uint32_t i = 1; i < outline->points.count; i++) {
        const Point point = outline->points.items[i];
        min = (Point){fmin(min.x, point.x), fmin(min.y, point.y)};
        max = (Point){fmax(max.x, point.x), fmax(max.y, point.y)};
    }
    return (Box){round_to_int(min.x), round_to_int(min.y), round_to_int(max.x - min.x),
                 round_to_int(max.y - min.y)};
}

// An upper bound on the steps that rasterize_outline() takes.
static uint64_t rasterize_cost(const Outline *outline, const Map *map) {
    const Box box = outline_box(outline);
    const uint64_t columns = (uint32_t)box.width / map->tile_width + 1;
    const uint64_t rows = (uint32_t)box.height / map->tile_height + 1;
    if (outline->is_line) {
        return outline->points.count * (columns + rows) * LINE_STEPS_PER_CELL;
    }
    return (rows < map->height ? rows : map->height) *
           (outline->points.count + (columns < map->width ? columns : map->width));
}

// Adds the columns from `left` up to but not including `right`.
static void add_run(const Rasterizer *raster, double left, double right, double row) {
    const uint32_t first = (uint32_t)clamp(left, 0, raster->map->width);
    const uint32_t end = (uint32_t)clamp(right, 0, raster->map->width);
    if (first < end && row >= 0 && row < raster->map->height) {
        const CellRun run = {(uint32_t)row * raster->map->width + first, end - first};
        LIST_PUSH(raster->arena, &raster->object->covered_cells, run);
    }
}

static Point cell_at(const Rasterizer *raster, Point point) {
    return (Point){floor(point.x / raster->map->tile_width),
                   floor(point.y / raster->map->tile_height)};
}

static void rasterize_line(const Rasterizer *raster, Point from, Point to) {
    const double cells = fabs(to.x - from.x) / raster->map->tile_width +
                         fabs(to.y - from.y) / raster->map->tile_height;
    const uint32_t steps = (uint32_t)(cells * LINE_STEPS_PER_CELL) + 1;
    Point last = {NAN, NAN};
    for (uint32_t i = 0; i < steps; i++) {
        const double share = (i + 0.5) / steps;
        const Point cell = cell_at(
            raster, (Point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share});
        if (cell.x != last.x || cell.y != last.y) {
            add_run(raster, cell.x, cell.x + 1, cell.y);
        }
        last = cell;
    }
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void rasterize_row(const Rasterizer *raster, const Outline *outline, uint32_t row,
                          double *crossings) {
    const double y = (row + 0.5) * raster->map->tile_height;
    uint32_t count = 0;
    for (uint32_t i = 0; i < outline->points.count; i++) {
        const Point from = outline->points.items[i];
        const Point to = outline->points.items[(i + 1) % outline->points.count];
        if ((from.y <= y) != (to.y <= y)) {
            const double x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            crossings[count++] = ceil(x / raster->map->tile_width - 0.5);
        }
    }
    qsort(crossings, count, sizeof *crossings, compare_doubles);
    for (uint32_t i = 0; i + 1 < count; i += 2) {
        add_run(raster, crossings[i], crossings[i + 1], row);
    }
}

// A long thin shape may miss the centre of every cell. It is then treated as the line down its
// middle.
static void rasterize_middle(const Rasterizer *raster, Box box) {
    const Point centre = {box.x + box.width / 2.0, box.y + box.height / 2.0};
    if ((uint32_t)box.width > raster->map->tile_width) {
        const double left = ceil((double)box.x / raster->map->tile_width - 0.5);
        const double right = ceil((double)(box.x + box.width) / raster->map->tile_width - 0.5);
        add_run(raster, left, right, cell_at(raster, centre).y);
    } else if ((uint32_t)box.height > raster->map->tile_height) {
        const double top = clamp(box.y, 0, raster->map->height * raster->map->tile_height);
        const double bottom =
            clamp(box.y + box.height, 0, raster->map->height * raster->map->tile_height);
        rasterize_line(raster, (Point){centre.x, top}, (Point){centre.x, bottom});
    } else {
        const Point cell = cell_at(raster, centre);
        add_run(raster, cell.x, cell.x + 1, cell.y);
    }
}

// Lists the cells that the object covers. There are none if it is outside the map.
static void rasterize_outline(const Outline *outline, const Map *map, Arena *arena,
                              MapObject *object) {
    const Rasterizer raster = {map, arena, object};
    const Point *points = outline->points.items;
    if (outline->is_line) {
        for (uint32_t i = 1; i < outline->points.count; i++) {
            rasterize_line(&raster, points[i - 1], points[i]);
        }
        return;
    }
    const Box box = outline_box(outline);
    const uint32_t top = (uint32_t)clamp((double)box.y / map->tile_height - 1, 0, map->height);
    const uint32_t end =
        (uint32_t)clamp((double)(box.y + box.height) / map->tile_height + 1, 0, map->height);
    double *crossings = ARENA_NEW(arena, double, outline->points.count);
    for (uint32_t row = top; row < end; row++) {
        rasterize_row(&raster, outline, row, crossings);
    }
    if (!object->covered_cells.count) {
        rasterize_middle(&raster, outline->points.count == 1
                                      ? (Box){round_to_int(floor(points->x)),
                                              round_to_int(floor(points->y)), 0, 0}
                                      : box);
    }
}

// ---- Objects ----

enum {
    ELLIPSE_POINTS = 32,
    MAX_RASTERIZE_COST = 1 << 25,
};

// Builds an outline from points in a shape's own coordinates, which start at `origin` and are
// rotated by `radians`.
typedef struct {
    Arena *arena;
    Point origin;
    double radians;
    Outline outline;
} OutlineBuilder;

static void add_point(OutlineBuilder *builder, double x, double y) {
    const double cosine = cos(builder->radians);
    const double sine = sin(builder->radians);
    const Point point = {builder->origin.x + x * cosine - y * sine,
                         builder->origin.y + x * sine + y * cosine};
    LIST_PUSH(builder->arena, &builder->outline.points, point);
}

// XML lists the points in one attribute, and JSON has a node for each.
static void add_polygon(TiledReader *reader, OutlineBuilder *builder, const TiledNode *first) {
    const char *text = node_attribute(first, "points");
    for (const TiledNode *node = first; !text && node && node_is(node, first->name);
         node = node->next) {
        add_point(builder, read_real(reader, node, "x", 0), read_real(reader, node, "y", 0));
    }
    for (char *end = NULL; text && text[strspn(text, " ")]; text = end) {
        const double x = strtod(text, &end);
        const double y = end > text && *end == ',' ? strtod(end + 1, &end) : NAN;
        if (!(fabs(x) <= MAX_COORDINATE && fabs(y) <= MAX_COORDINATE)) {
            tiled_error(reader, first, "these points are not pairs of numbers, as in \"0,0 16,8\"");
            return;
        }
        add_point(builder, x, y);
    }
}

static void add_rectangle(OutlineBuilder *builder, Point corner, Point size) {
    add_point(builder, corner.x, corner.y);
    add_point(builder, corner.x + size.x, corner.y);
    add_point(builder, corner.x + size.x, corner.y + size.y);
    add_point(builder, corner.x, corner.y + size.y);
}

static void add_tile_rectangle(const TiledReader *reader, OutlineBuilder *builder, uint32_t cell,
                               Point size) {
    const MapTile *tile = &reader->map->tiles.items[cell & CELL_TILE];
    const bool is_known = tile->image;
    size.x = size.x > 0 ? size.x : is_known ? tile->source.width : (double)reader->map->tile_width;
    size.y = size.y > 0 ? size.y
             : is_known ? tile->source.height
                        : (double)reader->map->tile_height;
    const char *side =
        attribute_or_empty(reader->tile_tilesets.items[cell & CELL_TILE], "objectalignment");
    side = *side && strcmp(side, "unspecified") != 0 ? side : "bottomleft";
    // Where the object's position is in its box, as a fraction of the way across and down.
    const Point anchor = {strstr(side, "left")    ? 0
                          : strstr(side, "right") ? 1
                                                  : 0.5,
                          strstr(side, "top")      ? 0
                          : strstr(side, "bottom") ? 1
                                                   : 0.5};
    const Point corner = {tile->shown.x - anchor.x * size.x, tile->shown.y - anchor.y * size.y};
    add_rectangle(builder, corner, size);
}

static Outline read_outline(TiledReader *reader, const TiledNode *node, Point shift,
                            uint32_t cell) {
    OutlineBuilder builder = {
        .arena = reader->arena,
        .origin = {read_real(reader, node, "x", 0) + shift.x,
                   read_real(reader, node, "y", 0) + shift.y},
        .radians = read_real(reader, node, "rotation", 0) * M_PI / 180,
    };
    const Point size = {read_real(reader, node, "width", 0), read_real(reader, node, "height", 0)};
    const TiledNode *line = node_child(node, "polyline");
    const TiledNode *points = line ? line : node_child(node, "polygon");
    if (cell) {
        add_tile_rectangle(reader, &builder, cell, size);
    } else if (points) {
        add_polygon(reader, &builder, points);
    } else if (node_child(node, "ellipse") || attribute_equals(node, "ellipse", "true")) {
        for (uint32_t i = 0; i < ELLIPSE_POINTS; i++) {
            const double angle = 2 * M_PI * i / ELLIPSE_POINTS;
            add_point(&builder, size.x / 2 * (1 + cos(angle)), size.y / 2 * (1 + sin(angle)));
        }
    } else if (size.x != 0 || size.y != 0) {
        add_rectangle(&builder, (Point){0, 0}, size);
    }
    if (!builder.outline.points.count) {
        add_point(&builder, 0, 0);
    }
    builder.outline.is_line = line && builder.outline.points.count > 1;
    return builder.outline;
}

Box read_collision_box(TiledReader *reader, const TiledNode *group) {
    Outline all = {0};
    for (const TiledNode *node = group->children; node && !reader->failed; node = node->next) {
        const Outline shape = read_outline(reader, node, (Point){0, 0}, 0);
        for (uint32_t i = 0; shape.points.count > 1 && i < shape.points.count; i++) {
            LIST_PUSH(reader->arena, &all.points, shape.points.items[i]);
        }
    }
    return all.points.count ? outline_box(&all) : (Box){0};
}

// A tile that comes from a template is numbered by the template's own tileset.
static uint32_t read_tile(TiledReader *reader, const TiledNode *node, const TiledNode *template) {
    const uint32_t number = (uint32_t)read_integer(reader, node, "gid", 0, UINT32_MAX);
    if (!(number & CELL_TILE)) {
        return 0;
    }
    uint32_t cell = 0;
    const TiledNode *tileset = template ? node_child(template, "tileset") : NULL;
    if (tileset && node_attribute(node, "gid") == node_attribute(node->base, "gid")) {
        const TilesetRef ref = read_tileset(reader, tileset);
        cell = ref.tileset ? cell_from_number(reader, &ref, 1, number) : 0;
    } else {
        cell = cell_from_number(reader, reader->tileset_refs.items, reader->tileset_refs.count,
                                number);
    }
    if (!cell) {
        tiled_error(reader, node, "this object has tile number %u, which is in no tileset",
                    number & CELL_TILE);
    }
    return cell;
}

// Returns the template's root, if there is one.
static const TiledNode *apply_template(TiledReader *reader, TiledNode *node) {
    const TiledNode *template = node_attribute(node, "template")
                                    ? read_named_document(reader, node, "template", "template")
                                    : NULL;
    node->base = template ? node_child(template, "object") : NULL;
    if (template && !node->base) {
        tiled_error(reader, template, "this template has no object");
    }
    return node->base ? template : NULL;
}

static Point layer_shift(const Map *map, const MapLayer *layer) {
    return (Point){layer->offset_x - (double)map->origin_x * map->tile_width,
                   layer->offset_y - (double)map->origin_y * map->tile_height};
}

static MapObject read_object(TiledReader *reader, TiledNode node, const MapLayer *layer) {
    const TiledNode *template = apply_template(reader, &node);
    const uint32_t cell = read_tile(reader, &node, template);
    const Map *map = reader->map;
    const MapTile *tile = &map->tiles.items[cell & CELL_TILE];
    const Outline outline = read_outline(reader, &node, layer_shift(map, layer), cell);
    MapObject object = {
        .place = node.place,
        .name = attribute_or_empty(&node, "name"),
        .class_name = *class_of(&node) ? class_of(&node) : tile->class_name,
        .is_solid = read_solid_flag(&node, class_of(&node)),
        .is_visible = read_visible(&node),
        .is_rotated = read_real(reader, &node, "rotation", 0) != 0,
        .cell = cell,
        .box = outline_box(&outline),
        .id = attribute_or_empty(&node, "id"),
        .to = read_text_property(&node, "to"),
        .text = read_text_property(&node, "text message"),
        .facing = read_text_property(&node, "facing"),
        .is_goal = read_flag(&node, "goal"),
    };
    reader->rasterized_cost += rasterize_cost(&outline, map);
    if (reader->rasterized_cost > MAX_RASTERIZE_COST) {
        tiled_error(reader, &node, "the map's objects pass the limit of %d covered cells in all",
                    MAX_RASTERIZE_COST);
    } else {
        rasterize_outline(&outline, map, reader->arena, &object);
    }
    return object;
}

void read_objects(TiledReader *reader, const TiledNode *group, MapLayer *layer) {
    for (const TiledNode *node = group->children; node && !reader->failed; node = node->next) {
        if (node_is(node, "object")) {
            const MapObject object = read_object(reader, *node, layer);
            LIST_PUSH(reader->arena, &layer->objects, object);
        }
    }
}

void read_image_layer(TiledReader *reader, const TiledNode *node, MapLayer *layer) {
    if (!layer->is_visible || !*attribute_or_empty(node, "image")) {
        return;
    }
    if (layer->is_scenery != TRISTATE_TRUE) {
        if (!layer->is_scenery) {
            diagnostics_in_file(reader->diagnostics, SEVERITY_WARNING, node->place,
                                "this image layer is left out",
                                "give it the bool property 'scenery': true draws it, and false "
                                "leaves it out quietly");
        }
        return;
    }
    const uint32_t cell = cell_from_image(reader, node);
    const Box source = reader->map->tiles.items[cell].source;
    OutlineBuilder builder = {.arena = reader->arena, .origin = layer_shift(reader->map, layer)};
    add_rectangle(&builder, (Point){0, 0}, (Point){source.width, source.height});
    const MapObject object = {.place = node->place,
                              .name = layer->name,
                              .class_name = reader->map->tiles.items[cell].class_name,
                              .is_visible = true,
                              .cell = cell,
                              .box = outline_box(&builder.outline)};
    LIST_PUSH(reader->arena, &layer->objects, object);
}
