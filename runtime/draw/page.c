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

// Gives the rows in the form of a glyph's: the lowest bit is the leftmost pixel.
static void icon_rows(Icon icon, uint32_t rows[ICON_SIZE]) {
    for (uint32_t y = 0; y < ICON_SIZE; y++) {
        rows[y] = 0;
        for (uint32_t x = 0; x < ICON_SIZE; x++) {
            rows[y] |= icon_drawings[y][icon * (ICON_SIZE + 1U) + x] == '#' ? 1U << x : 0;
        }
    }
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
    const int32_t first = max_i32(-left, 0);
    const int32_t end = min_i32(picture->width * zoom, canvas->width - left);
    const int32_t end_row = min_i32(picture->height * zoom, canvas->height - top);
    for (int32_t y = max_i32(-top, 0); first < end && y < end_row; y++) {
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

void page_add_rounded_box(Page *page, int32_t x, int32_t y, int32_t width, int32_t height,
                          uint8_t colour) {
    page_add_box(page, x + 1, y, width - 2, height, colour);
    page_add_box(page, x, y + 1, width, height - 2, colour);
}

void page_add_text(Page *page, int32_t x, int32_t baseline, PackList letters, int32_t scale,
                   uint8_t colour) {
    const PageItem item = {
        .kind = PAGE_TEXT, .colour = colour, .scale = (uint16_t)scale, .content = letters};
    page_add(page, item, x, baseline);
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

// ---- Gauges ----

enum {
    GAUGE_INSET = 2, // the frame, and a gap inside it
    GAUGE_LOW_DIVISOR = 4,
};

// Returns how many of the bar's pixels are filled. It is full only before the first move, and empty
// only after the last.
static int32_t gauge_fill(uint32_t left, uint32_t limit, int32_t pixels) {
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

// ---- Updating a painted page ----

// Compares the old page's items with the new one's, and collects those that differ into a few
// ranges of rows. Each range is widened until no item crosses its edges, and is then painted as a
// page of its own.

enum {
    MAX_RANGES = 4,
};

// Rows are counted in the page's units.
typedef struct {
    uint32_t count;
    Interval list[MAX_RANGES];
} RowRanges;

static bool overlap(Interval a, Interval b) {
    return a.start < b.end && a.end > b.start;
}

static bool is_empty(Interval range) {
    return range.start >= range.end;
}

static Interval range_union(Interval a, Interval b) {
    if (is_empty(a) || is_empty(b)) {
        return is_empty(a) ? b : a;
    }
    return (Interval){min_i32(a.start, b.start), max_i32(a.end, b.end)};
}

static Interval text_rows(const Pack *pack, const PageItem *item) {
    const PackLetter *letters = pack_at(pack, item->content.at);
    Interval range = {0};
    for (uint32_t i = 0; i < item->content.count; i++) {
        const PackGlyph *glyph = &text_glyphs(pack)[letters[i] & PACK_LETTER_GLYPH];
        const int32_t top = item->y + glyph->top * item->scale;
        range = range_union(range, (Interval){top, top + glyph->height * item->scale});
    }
    return range;
}

static Interval item_rows(const Pack *pack, const Page *page, const PageItem *item) {
    int32_t height = item->box.height;
    if (item->kind == PAGE_TEXT) {
        return text_rows(pack, item);
    }
    if (item->kind == PAGE_CELL) {
        height = (int32_t)pack_art_mode(pack, page->art_mode)->sprite_size * item->scale;
    } else if (item->kind == PAGE_PICTURE) {
        height = ((const PackPicture *)pack_at(pack, item->content.at))->height;
    }
    return (Interval){item->y, item->y + height};
}

static bool is_same(const PageItem *a, const PageItem *b) {
    return a->kind == b->kind && a->colour == b->colour && a->scale == b->scale && a->x == b->x &&
           a->y == b->y && a->content.at == b->content.at && a->content.count == b->content.count;
}

static void add_range(RowRanges *ranges, Interval range) {
    if (is_empty(range)) {
        return;
    }
    uint32_t i = 0;
    while (i < ranges->count && i < MAX_RANGES - 1 && !overlap(ranges->list[i], range)) {
        i++;
    }
    ranges->list[i] = range_union(ranges->list[i], range);
    ranges->count += i == ranges->count;
}

// An item is unchanged if both pages have it, in the same order among the other unchanged items.
static RowRanges changed_ranges(const Pack *pack, const Page *before, const Page *after) {
    RowRanges ranges = {0};
    uint32_t next = 0;
    for (const PageItem *item = after->items; item < after->items + after->item_count; item++) {
        uint32_t same = next;
        while (same < before->item_count && !is_same(&before->items[same], item)) {
            same++;
        }
        if (same == before->item_count) {
            add_range(&ranges, item_rows(pack, after, item));
            continue;
        }
        for (; next < same; next++) {
            add_range(&ranges, item_rows(pack, before, &before->items[next]));
        }
        next++;
    }
    for (; next < before->item_count; next++) {
        add_range(&ranges, item_rows(pack, before, &before->items[next]));
    }
    return ranges;
}

// Copies the items that overlap the range to `part`, and returns the range widened to hold them.
static Interval collect_items(const Pack *pack, const Page *page, Interval range, Page *part) {
    Interval whole = range;
    part->item_count = 0;
    for (const PageItem *item = page->items; item < page->items + page->item_count; item++) {
        const Interval own = item_rows(pack, page, item);
        if (overlap(own, range)) {
            whole = range_union(whole, own);
            part->items[part->item_count++] = *item;
        }
    }
    return whole.start == range.start && whole.end == range.end
               ? range
               : collect_items(pack, page, whole, part);
}

static StripeMask stripes_between(int32_t top, int32_t end) {
    return (2U << (end - 1) / STRIPE_ROWS) - (1U << top / STRIPE_ROWS);
}

// `part` is scratch space.
static StripeMask paint_range(const Pack *pack, const Page *page, Interval range, Page *part,
                              Canvas canvas) {
    range = collect_items(pack, page, range, part);
    const int32_t top = max_i32(range.start, 0);
    const int32_t end = min_i32(range.end, canvas.height);
    if (top >= end) {
        return 0;
    }
    for (uint32_t i = 0; i < part->item_count; i++) {
        part->items[i].y = (int16_t)(part->items[i].y - top);
    }
    canvas.pixel_pairs += (uint32_t)(top * canvas.width) / 2;
    canvas.height = (uint16_t)(end - top);
    page_draw(pack, part, canvas);
    return stripes_between(top, end);
}

StripeMask page_update(PaintedPage *painted, const Pack *pack, const Page *page, Canvas canvas) {
    Page *before = &painted->page;
    StripeMask stripes = 0;
    if (painted->is_painted && before->zoom == 1 && page->zoom == 1 &&
        before->art_mode == page->art_mode) {
        const RowRanges ranges = changed_ranges(pack, before, page);
        if (ranges.count == 0) {
            return 0;
        }
        for (uint32_t i = 0; i < ranges.count; i++) {
            stripes |= paint_range(pack, page, ranges.list[i], before, canvas);
        }
    } else {
        page_draw(pack, page, canvas);
        stripes = stripes_between(0, canvas.height);
    }
    painted->is_painted = true;
    memcpy(before, page, sizeof *page);
    return stripes;
}
