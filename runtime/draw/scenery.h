// A level's scenery, drawn in software. This defines the picture that tile hardware must equal.
#pragma once

#include "format/scenery.h"
#include "runtime/draw/canvas.h"
#include "runtime/draw/view.h"

// A rectangle of the canvas, and the part of the scenery that it shows. All are in canvas pixels.
typedef struct {
    uint32_t left; // in the scenery
    uint32_t top;
    uint32_t x; // on the canvas
    uint32_t y;
    uint32_t width;
    uint32_t height;
    uint32_t scale; // canvas pixels to one of the scenery
    uint32_t ms;    // the time, for animations
} SceneryWindow;

static inline SceneryWindow scenery_window(const View *view, uint32_t ms) {
    return (SceneryWindow){(uint32_t)view->left * view->cell_size + view->scroll_x,
                           (uint32_t)view->top * view->cell_size + view->scroll_y,
                           view->x,
                           view->y,
                           view->width,
                           view->height,
                           view->scale,
                           ms};
}

// Paints the layers that are over the objects, or those that are under them. Transparent pixels
// leave the canvas as it is. The window must lie inside both the scenery and the canvas.
void scenery_draw(const Pack *pack, const PackScenery *scenery, bool over,
                  const SceneryWindow *window, Canvas canvas);
// Returns the first time after `ms` at which any animation changes frame.
uint32_t scenery_next_change(const Pack *pack, const PackScenery *scenery, uint32_t ms);

// Returns whether any tile in the window showed a different frame at `earlier_ms`.
bool scenery_has_changed(const Pack *pack, const PackScenery *scenery, const SceneryWindow *window,
                         uint32_t earlier_ms);
