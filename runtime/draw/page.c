// Builds and paints pages. A GBA has one frame in which to paint one, so fills and pictures use
// memset() and memcpy(), which on a console run from fast memory and write whole pixel pairs.
// Enlarged text is painted as boxes.
#include "runtime/draw/page.h"

#include <string.h>

#include "format/art.h"
#include "format/story.h"
#include "runtime/draw/cell.h"
#include "runtime/draw/text.h"

typedef struct {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} Area;

static bool is_inside(const Canvas *canvas, Area area) {
    return area.x >= 0 && area.y >= 0 && area.x + area.width <= canvas->width &&
           area.y + area.height <= canvas->height;
}

static uint16_t *pair_at(const Canvas *canvas, int32_t x, int32_t y) {
    return canvas->pixel_pairs + (uint32_t)(y * canvas->width + x) / 2;
}

static void fill_area(const Canvas *canvas, Area area, uint32_t colour) {
    const uint32_t lone_first = (uint32_t)area.x & 1;
    const uint32_t rest = (uint32_t)area.width - lone_first;
    uint16_t *line = pair_at(canvas, area.x, area.y);
    for (int32_t y = 0; y < area.height; y++, line += canvas->width / 2) {
        if (lone_first) {
            canvas_set_right(line, colour);
        }
        memset(line + lone_first, (int)colour, rest & ~1U);
        if (rest & 1) {
            canvas_set_left(line + lone_first + rest / 2, colour);
        }
    }
}

// This is not inlined, because its loops need all of the few registers that Thumb code has.
__attribute__((noinline)) static void paint_glyph(const Canvas *canvas, Area area,
                                                  const uint32_t *rows, uint32_t colour) {
    const uint32_t stride = canvas->width / 2U;
    const uint32_t shift = (uint32_t)area.x & 1;
    uint16_t *line = pair_at(canvas, area.x, area.y);
    for (const uint32_t *end = rows + area.height; rows < end; rows++, line += stride) {
        uint16_t *pair = line;
        for (uint32_t bits = *rows << shift; bits != 0; bits >>= 2, pair++) {
            if (bits & 1) {
                canvas_set_left(pair, colour);
            }
            if (bits & 2) {
                canvas_set_right(pair, colour);
            }
        }
    }
}

static void paint_large_glyph(const Canvas *canvas, Area area, const uint32_t *rows, int32_t scale,
                              uint32_t colour) {
    for (int32_t y = area.y; y < area.y + area.height; y += scale) {
        Area run = {area.x, y, 0, scale};
        for (uint32_t bits = *rows++; bits != 0; bits >>= 1) {
            if ((bits & 1) == 0) {
                run.x += scale;
                continue;
            }
            run.width += scale;
            if ((bits & 2) == 0) {
                fill_area(canvas, run, colour);
                run = (Area){run.x + run.width, y, 0, scale};
            }
        }
    }
}

static void paint_text(const Pack *pack, const PageItem *item, int32_t zoom, const Canvas *canvas) {
    const PackGlyph *glyphs = text_glyphs(pack);
    const PackLetter *letters = pack_at(pack, item->content.at);
    const int32_t scale = item->scale * zoom;
    int32_t pen = item->x * zoom;
    for (uint32_t i = 0; i < item->content.count; i++) {
        const PackGlyph *glyph = &glyphs[letters[i] & PACK_LETTER_GLYPH];
        const Area area = {pen + glyph->left * scale, item->y * zoom + glyph->top * scale,
                           glyph->width * scale, glyph->height * scale};
        pen += glyph->advance * scale;
        if (!is_inside(canvas, area)) {
            continue;
        }
        if (scale == 1) {
            paint_glyph(canvas, area, pack_at(pack, glyph->rows), item->colour);
        } else {
            paint_large_glyph(canvas, area, pack_at(pack, glyph->rows), scale, item->colour);
        }
    }
}

static void paint_cell(SpriteSet sprite_set, const PageItem *item, int32_t zoom,
                       const Canvas *canvas) {
    const Pack *pack = sprite_set.pack;
    const int32_t size = (int32_t)sprite_set.mode->sprite_size;
    const int32_t scale = item->scale * zoom;
    const Area area = {item->x * zoom, item->y * zoom, size * scale, size * scale};
    if (!is_inside(canvas, area)) {
        return;
    }
    const uint16_t *objects = pack_at(pack, item->content.at);
    CellPixels picture;
    memset(picture.pixels, PACK_COLOUR_BACKGROUND, cell_area(sprite_set));
    for (uint32_t i = 0; i < item->content.count; i++) {
        cell_overlay(picture.pixels, sprite_set,
                     pack_object_sprites(pack, sprite_set.mode, objects[i])->sprite);
    }
    const CellLayout grid = {*canvas,          (uint32_t)area.x,
                             (uint32_t)area.y, (uint32_t)size,
                             (uint32_t)scale,  cell_visible_lines(pack, (uint32_t)scale)};
    cell_paint(&grid, 0, 0, picture.pixels);
}

// Fills a box whose first and last `corner` rows are shortened in steps.
static void fill_rounded(const Canvas *canvas, Area area, int32_t corner, uint32_t colour) {
    for (int32_t row = 0; row < corner; row++) {
        const int32_t cut = row == 0 ? corner : corner - row - (row < corner - 1);
        const Area top = {area.x + cut, area.y + row, area.width - 2 * cut, 1};
        fill_area(canvas, top, colour);
        fill_area(canvas, (Area){top.x, area.y + area.height - 1 - row, top.width, 1}, colour);
    }
    fill_area(canvas, (Area){area.x, area.y + corner, area.width, area.height - 2 * corner},
              colour);
}

static void paint_key(const PageItem *item, Area area, const Canvas *canvas) {
    const int32_t corner = 3;
    const Area face = {area.x + 1, area.y + 1, area.width - 2, area.height - 2 - item->scale};
    fill_rounded(canvas, area, corner, PACK_COLOUR_DIM_TEXT);
    fill_rounded(canvas, face, corner - 1, item->colour);
}

static void paint_box(const PageItem *item, int32_t zoom, const Canvas *canvas) {
    const Area area = {item->x * zoom, item->y * zoom, item->box.width * zoom,
                       item->box.height * zoom};
    if (area.width <= 0 || !is_inside(canvas, area)) {
        return;
    }
    if (item->kind == PAGE_KEY) {
        paint_key(item, area, canvas);
    } else if (item->kind == PAGE_ICON) {
        uint32_t rows[ICON_SIZE];
        icon_rows(item->scale, rows);
        paint_large_glyph(canvas, area, rows, area.width / ICON_SIZE, item->colour);
    } else {
        fill_area(canvas, area, item->colour);
    }
}

static void zoom_pairs(uint16_t *out, const uint8_t *pixels, int32_t first, int32_t end,
                       int32_t zoom) {
    for (int32_t x = first; x < end; x += 2) {
        *out++ = (uint16_t)(pixels[x / zoom] | pixels[(x + 1) / zoom] << 8);
    }
}

// The picture's left edge is rounded down to an even pixel.
static void paint_picture(const Pack *pack, const PageItem *item, int32_t zoom,
                          const Canvas *canvas) {
    const PackPicture *picture = pack_at(pack, item->content.at);
    const int32_t left = (item->x * zoom) & ~1;
    const int32_t top = item->y * zoom;
    const int32_t first = left < 0 ? -left : 0;
    const int32_t end =
        left + picture->width * zoom < canvas->width ? picture->width * zoom : canvas->width - left;
    for (int32_t y = top < 0 ? -top : 0;
         first < end && y < picture->height * zoom && top + y < canvas->height; y++) {
        uint16_t *out = pair_at(canvas, left + first, top + y);
        const uint16_t *row =
            picture->pixel_pairs + (zoom == 1 ? y : y / zoom) * (picture->width / 2);
        if (zoom == 1) {
            memcpy(out, row + first / 2, (size_t)(end - first));
        } else {
            zoom_pairs(out, (const uint8_t *)row, first, end, zoom);
        }
    }
}

void page_add(Page *page, PageItem item, int32_t x, int32_t y) {
    if (page->item_count < PAGE_MAX_ITEMS) {
        item.x = (int16_t)x;
        item.y = (int16_t)y;
        page->items[page->item_count++] = item;
    }
}

void page_add_box(Page *page, int32_t x, int32_t y, int32_t width, int32_t height, uint8_t colour) {
    const PageItem item = {
        .kind = PAGE_BOX, .colour = colour, .box = {(int16_t)width, (int16_t)height}};
    page_add(page, item, x, y);
}

void page_draw(const Pack *pack, const Page *page, Canvas canvas) {
    memset(canvas.pixel_pairs, PACK_COLOUR_BACKGROUND, (size_t)canvas.width * canvas.height);
    page_draw_over(pack, page, canvas);
}

void page_draw_over(const Pack *pack, const Page *page, Canvas canvas) {
    for (const PageItem *item = page->items; item < page->items + page->item_count; item++) {
        if (item->kind == PAGE_TEXT) {
            paint_text(pack, item, page->zoom, &canvas);
        } else if (item->kind == PAGE_CELL) {
            paint_cell(sprite_set_for_mode(pack, page->art_mode), item, page->zoom, &canvas);
        } else if (item->kind == PAGE_PICTURE) {
            paint_picture(pack, item, page->zoom, &canvas);
        } else {
            paint_box(item, page->zoom, &canvas);
        }
    }
}

// ---- Icons ----

// The icons are drawn side by side, in the order of Icon.
// clang-format off
static const char icon_drawings[ICON_SIZE][ICON_COUNT * (ICON_SIZE + 1)] = {
    "...##......... ....######...# .............. .............. .............. .............. ..............",
    "..###......... ..#########.## ############## ........###... ............#. ..#........#.. #.............",
    ".###.......... .###......#### ############## .......###.... ...........### .###......###. ###...........",
    "##########.... .##......##### .............. ......###..... ..........#### .####....####. #####.........",
    "############.. ##......###### .............. .....###...... .........####. ..####..####.. .######...###.",
    ".###......###. ##............ .............. ....###....... .#......####.. ...########... .#######.##.##",
    "..###......##. ##............ ############## ...###........ ###....####... ....######.... ..######.####.",
    "...##.......## ##............ ############## ...###........ ####..####.... ....######.... ...##########.",
    "............## ##..........## .............. ....###....... .########..... ...########... .....#######..",
    "............## ##..........## .............. .....###...... ..######...... ..####..####.. ....#######...",
    "...........##. .##........##. .............. ......###..... ...####....... .####....####. ..########....",
    "..........###. .###......###. ############## .......###.... ....##........ .###......###. ######........",
    "...#########.. ..##########.. ############## ........###... .............. ..#........#.. .###..........",
    "...#######.... ....######.... .............. .............. .............. .............. ..............",
};
// clang-format on

void icon_rows(Icon icon, uint32_t rows[ICON_SIZE]) {
    for (uint32_t y = 0; y < ICON_SIZE; y++) {
        rows[y] = 0;
        for (uint32_t x = 0; x < ICON_SIZE; x++) {
            rows[y] |= icon_drawings[y][icon * (ICON_SIZE + 1U) + x] == '#' ? 1U << x : 0;
        }
    }
}

// ---- Gauges ----

enum {
    GAUGE_INSET = 2, // the frame, and a gap inside it
    GAUGE_LOW_DIVISOR = 4,
};

int32_t gauge_fill(uint32_t left, uint32_t limit, int32_t pixels) {
    const int32_t share = (int32_t)(left * (uint32_t)pixels / limit);
    return share > 0 ? share : left > 0;
}

uint8_t gauge_colour(uint32_t left, uint32_t limit) {
    return left * GAUGE_LOW_DIVISOR > limit ? PACK_COLOUR_GOOD : PACK_COLOUR_BAD;
}

void gauge_add(Page *page, int32_t x, int32_t y, int32_t width, int32_t height, uint32_t left,
               uint32_t limit) {
    page_add_box(page, x + 1, y, width - 2, 1, PACK_COLOUR_DIM_TEXT);
    page_add_box(page, x + 1, y + height - 1, width - 2, 1, PACK_COLOUR_DIM_TEXT);
    page_add_box(page, x, y + 1, 1, height - 2, PACK_COLOUR_DIM_TEXT);
    page_add_box(page, x + width - 1, y + 1, 1, height - 2, PACK_COLOUR_DIM_TEXT);
    page_add_box(page, x + GAUGE_INSET, y + GAUGE_INSET,
                 gauge_fill(left, limit, width - 2 * GAUGE_INSET), height - 2 * GAUGE_INSET,
                 gauge_colour(left, limit));
}

void gauge_add_change(Page *page, int32_t x, int32_t y, int32_t width, int32_t height,
                      uint32_t before, uint32_t left, uint32_t limit) {
    const bool grows = left > before;
    const int32_t from = gauge_fill(grows ? before : left, limit, width - 2 * GAUGE_INSET);
    const int32_t to = gauge_fill(grows ? left : before, limit, width - 2 * GAUGE_INSET);
    page_add_box(page, x + GAUGE_INSET + from, y + GAUGE_INSET, to - from, height - 2 * GAUGE_INSET,
                 grows ? gauge_colour(left, limit) : PACK_COLOUR_BACKGROUND);
}
