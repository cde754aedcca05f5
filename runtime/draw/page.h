// A page is a full screen of text and decoration, such as the title, a message or the menu. It is a
// list of items to paint in order, and knows nothing of what they mean.
#pragma once

#include <stdint.h>

#include "format/pack.h"
#include "runtime/draw/canvas.h"

typedef enum {
    PAGE_BOX,
    PAGE_TEXT,    // `content` is PackLetter, and `y` the baseline
    PAGE_CELL,    // `content` is uint16_t objects, from the bottom up
    PAGE_PICTURE, // `content.at` is a PackPicture, which is cut at the edges of the canvas
    PAGE_KEY,     // a `box` with a rounded outline, whose lower edge is thicker by `scale`
    PAGE_ICON,    // `scale` holds an Icon; `box` is its size, or a multiple
} PageItemKind;

typedef struct {
    uint8_t kind; // a PageItemKind
    uint8_t colour;
    uint16_t scale; // of text or a cell
    int16_t x;
    int16_t y;
    union {
        PackList content;
        struct {
            int16_t width;
            int16_t height;
        } box;
    };
} PageItem;

enum {
    PAGE_MAX_ITEMS = 48,
};

typedef struct {
    uint16_t zoom;     // screen pixels for each unit of the items' coordinates
    uint16_t art_mode; // of its cells
    uint16_t item_count;
    int16_t menu_top; // where the first option of its menu begins, if it has one
    int16_t option_height;
    int16_t option_half_width; // how far an option extends to either side of the page's middle
    PageItem items[PAGE_MAX_ITEMS];
} Page;

// An item is dropped if the page is already full.
void page_add(Page *page, PageItem item, int32_t x, int32_t y);
void page_add_box(Page *page, int32_t x, int32_t y, int32_t width, int32_t height, uint8_t colour);
// The same, without the four corner pixels.
void page_add_rounded_box(Page *page, int32_t x, int32_t y, int32_t width, int32_t height,
                          uint8_t colour);
void page_add_text(Page *page, int32_t x, int32_t baseline, PackList letters, int32_t scale,
                   uint8_t colour);

// Paints every pixel of the canvas. A box, glyph or cell that would cross its edge is left out.
void page_draw(const Pack *pack, const Page *page, Canvas canvas);
// Paints only the items, over whatever the canvas holds.
void page_draw_over(const Pack *pack, const Page *page, Canvas canvas);

// ---- Icons ----

// The icons on a touch screen's keys, and those that mark a quiz's answer right or wrong.

typedef enum {
    ICON_UNDO,
    ICON_RESTART,
    ICON_MENU,
    ICON_BACK,
    ICON_TICK,
    ICON_CROSS,
    ICON_FLY,
    ICON_COUNT,
} Icon;

enum {
    ICON_SIZE = 14,
};

// ---- Gauges ----

// The gauge that shows a move limit is a frame whose bar empties from the right, and turns red for
// its last quarter.

uint8_t gauge_colour(uint32_t left, uint32_t limit);
// The position and size are those of the frame.
void gauge_add(Page *page, int32_t x, int32_t y, int32_t width, int32_t height, uint32_t left,
               uint32_t limit);
// Adds the one box that changes a gauge from `before` moves to `left`. The bar must have the same
// colour for both.
void gauge_add_change(Page *page, int32_t x, int32_t y, int32_t width, int32_t height,
                      uint32_t before, uint32_t left, uint32_t limit);

// ---- Updating a painted page ----

// Keeps a canvas equal to a page that changes a little at a time, by painting only the rows in
// which it differs from the page that was painted last.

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
