// The outline of an object, and the cells that it covers.
#pragma once

#include "src/assets/tiled/map.h"

typedef struct {
    double x;
    double y;
} Point;

// In pixels. It has at least one point.
typedef struct {
    LIST(Point) points;
    bool is_line; // it is not closed, and covers the cells that it passes through
} Outline;

Box outline_box(const Outline *outline);
// A bound on the steps that outline_cover() takes.
uint64_t outline_work(const Outline *outline, const Map *map);
// Fills the object's footprint, which stays empty if it is outside the map.
void outline_cover(const Outline *outline, const Map *map, Arena *arena, MapObject *object);
