// The part of a world that is in view. The hero is always in the middle of the window, and the
// world scrolls past.
#pragma once

#include "runtime/world/hero.h"

// The view along one axis.
typedef struct {
    int16_t first;   // the first cell in view, in the hero's map; it may be beyond the map's edge
    uint16_t count;  // how many cells show at least a pixel
    uint16_t scroll; // the pixels of the first cell that are out of view
    uint16_t hero;   // the pixel of the window at which the hero's sprite starts
} WorldViewAxis;

typedef struct {
    WorldViewAxis across;
    WorldViewAxis down;
} WorldView;

// All are in pixels. The window is at least one cell wide and high.
typedef struct {
    uint16_t width;
    uint16_t height;
    uint16_t cell_size;
} WorldViewWindow;

// During a step, returns how many pixels the hero's sprite still is from the cell that it is
// entering.
uint16_t world_view_lag(const WorldHero *hero, uint16_t cell_size);
// `lag` is that distance. A machine that draws between ticks works out a finer value of its own.
WorldView world_view_around_hero(const WorldHero *hero, WorldViewWindow window, uint16_t lag);
