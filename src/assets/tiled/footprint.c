// Every shape is a polygon here. It is filled a row at a time, between the places where its edges
// cross the line through the cells' centres.
#include "src/assets/tiled/footprint.h"

#include <math.h>
#include <stdlib.h>

enum {
    FARTHEST = 1 << 28,
    STEPS_IN_A_CELL = 4,
};

typedef struct {
    const Map *map;
    Arena *arena;
    MapObject *object;
} Cover;

static double clamp(double value, double least, double most) {
    return fmin(fmax(value, least), most);
}

static int32_t whole(double value) {
    return (int32_t)lround(clamp(value, -FARTHEST, FARTHEST));
}

Box outline_box(const Outline *outline) {
    Point least = outline->points.items[0];
    Point most = least;
    for (uint32_t i = 1; i < outline->points.count; i++) {
        const Point point = outline->points.items[i];
        least = (Point){fmin(least.x, point.x), fmin(least.y, point.y)};
        most = (Point){fmax(most.x, point.x), fmax(most.y, point.y)};
    }
    return (Box){whole(least.x), whole(least.y), whole(most.x - least.x), whole(most.y - least.y)};
}

uint64_t outline_work(const Outline *outline, const Map *map) {
    const Box box = outline_box(outline);
    const uint64_t columns = (uint32_t)box.width / map->tile_width + 1;
    const uint64_t rows = (uint32_t)box.height / map->tile_height + 1;
    if (outline->is_line) {
        return outline->points.count * (columns + rows) * STEPS_IN_A_CELL;
    }
    return (rows < map->height ? rows : map->height) *
           (outline->points.count + (columns < map->width ? columns : map->width));
}

// Columns from `left` up to but not including `right`.
static void add_run(const Cover *cover, double left, double right, double row) {
    const uint32_t first = (uint32_t)clamp(left, 0, cover->map->width);
    const uint32_t end = (uint32_t)clamp(right, 0, cover->map->width);
    if (first < end && row >= 0 && row < cover->map->height) {
        const CellRun run = {(uint32_t)row * cover->map->width + first, end - first};
        LIST_PUSH(cover->arena, &cover->object->footprint, run);
    }
}

static Point cell_at(const Cover *cover, Point point) {
    return (Point){floor(point.x / cover->map->tile_width),
                   floor(point.y / cover->map->tile_height)};
}

static void add_cell(const Cover *cover, Point cell) {
    add_run(cover, cell.x, cell.x + 1, cell.y);
}

static void cover_line(const Cover *cover, Point from, Point to) {
    const double cells = fabs(to.x - from.x) / cover->map->tile_width +
                         fabs(to.y - from.y) / cover->map->tile_height;
    const uint32_t steps = (uint32_t)(cells * STEPS_IN_A_CELL) + 1;
    Point last = {NAN, NAN};
    for (uint32_t i = 0; i < steps; i++) {
        const double share = (i + 0.5) / steps;
        const Point cell = cell_at(
            cover, (Point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share});
        if (cell.x != last.x || cell.y != last.y) {
            add_cell(cover, cell);
        }
        last = cell;
    }
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void cover_row(const Cover *cover, const Outline *outline, uint32_t row, double *crossings) {
    const double y = (row + 0.5) * cover->map->tile_height;
    uint32_t count = 0;
    for (uint32_t i = 0; i < outline->points.count; i++) {
        const Point from = outline->points.items[i];
        const Point to = outline->points.items[(i + 1) % outline->points.count];
        if ((from.y <= y) != (to.y <= y)) {
            const double x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            crossings[count++] = ceil(x / cover->map->tile_width - 0.5);
        }
    }
    qsort(crossings, count, sizeof *crossings, compare_doubles);
    for (uint32_t i = 0; i + 1 < count; i += 2) {
        add_run(cover, crossings[i], crossings[i + 1], row);
    }
}

// A long thin shape may miss every centre, and then it is taken as the line down its middle.
static void cover_middle(const Cover *cover, Box box) {
    const Point centre = {box.x + box.width / 2.0, box.y + box.height / 2.0};
    if ((uint32_t)box.width > cover->map->tile_width) {
        const double left = ceil((double)box.x / cover->map->tile_width - 0.5);
        const double right = ceil((double)(box.x + box.width) / cover->map->tile_width - 0.5);
        add_run(cover, left, right, cell_at(cover, centre).y);
    } else if ((uint32_t)box.height > cover->map->tile_height) {
        const double top = clamp(box.y, 0, cover->map->height * cover->map->tile_height);
        const double bottom =
            clamp(box.y + box.height, 0, cover->map->height * cover->map->tile_height);
        cover_line(cover, (Point){centre.x, top}, (Point){centre.x, bottom});
    } else {
        add_cell(cover, cell_at(cover, centre));
    }
}

void outline_cover(const Outline *outline, const Map *map, Arena *arena, MapObject *object) {
    const Cover cover = {map, arena, object};
    const Point *points = outline->points.items;
    if (outline->is_line) {
        for (uint32_t i = 1; i < outline->points.count; i++) {
            cover_line(&cover, points[i - 1], points[i]);
        }
        return;
    }
    const Box box = outline_box(outline);
    const uint32_t top = (uint32_t)clamp((double)box.y / map->tile_height - 1, 0, map->height);
    const uint32_t end =
        (uint32_t)clamp((double)(box.y + box.height) / map->tile_height + 1, 0, map->height);
    double *crossings = ARENA_NEW(arena, double, outline->points.count);
    for (uint32_t row = top; row < end; row++) {
        cover_row(&cover, outline, row, crossings);
    }
    if (!object->footprint.count) {
        cover_middle(&cover, outline->points.count == 1
                                 ? (Box){whole(floor(points->x)), whole(floor(points->y)), 0, 0}
                                 : box);
    }
}
