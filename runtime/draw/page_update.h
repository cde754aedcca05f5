// Keeps a canvas equal to a page that changes a little at a time, by painting only the rows in
// which it differs from the page that was painted last.
#pragma once

#include "runtime/draw/page.h"

// A zeroed PaintedPage means that the canvas's contents are unknown.
typedef struct {
    bool is_painted;
    Page page;
} PaintedPage;

enum {
    STRIPE_ROWS = 8,
};

// A bit for each STRIPE_ROWS rows of a canvas, from the top. This limits a canvas to 256 rows.
typedef uint32_t StripeMask;

// Leaves the canvas as page_draw() would, and returns the stripes in which it has painted. Rows are
// cleared first, so a canvas that is on screen may flicker.
StripeMask page_update(PaintedPage *painted, const Pack *pack, const Page *page, Canvas canvas);
