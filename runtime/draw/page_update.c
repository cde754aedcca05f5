// Compares the old page's items with the new one's, and collects those that differ into a few
// ranges of rows. Each range is widened until no item crosses its edges, and is then painted as a
// page of its own.
#include "runtime/draw/page_update.h"

#include <string.h>

#include "format/art.h"
#include "format/story.h"
#include "runtime/draw/text.h"

// Rows from `top` to before `end`, in the page's units.
typedef struct {
    int32_t top;
    int32_t end;
} RowRange;

enum {
    MAX_RANGES = 4,
};

typedef struct {
    uint32_t count;
    RowRange list[MAX_RANGES];
} RowRanges;

static bool overlap(RowRange a, RowRange b) {
    return a.top < b.end && a.end > b.top;
}

static bool is_empty(RowRange range) {
    return range.top >= range.end;
}

static RowRange range_union(RowRange a, RowRange b) {
    if (is_empty(a) || is_empty(b)) {
        return is_empty(a) ? b : a;
    }
    return (RowRange){a.top < b.top ? a.top : b.top, a.end > b.end ? a.end : b.end};
}

static RowRange text_rows(const Pack *pack, const PageItem *item) {
    const PackLetter *letters = pack_at(pack, item->content.at);
    RowRange range = {0};
    for (uint32_t i = 0; i < item->content.count; i++) {
        const PackGlyph *glyph = &text_glyphs(pack)[letters[i] & PACK_LETTER_GLYPH];
        const int32_t top = item->y + glyph->top * item->scale;
        range = range_union(range, (RowRange){top, top + glyph->height * item->scale});
    }
    return range;
}

static RowRange item_rows(const Pack *pack, const Page *page, const PageItem *item) {
    int32_t height = item->box.height;
    if (item->kind == PAGE_TEXT) {
        return text_rows(pack, item);
    }
    if (item->kind == PAGE_CELL) {
        height = (int32_t)pack_art_mode(pack, page->art_mode)->sprite_size * item->scale;
    } else if (item->kind == PAGE_PICTURE) {
        height = ((const PackPicture *)pack_at(pack, item->content.at))->height;
    }
    return (RowRange){item->y, item->y + height};
}

static bool is_same(const PageItem *a, const PageItem *b) {
    return a->kind == b->kind && a->colour == b->colour && a->scale == b->scale && a->x == b->x &&
           a->y == b->y && a->content.at == b->content.at && a->content.count == b->content.count;
}

static void add_range(RowRanges *ranges, RowRange range) {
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
static RowRange collect_items(const Pack *pack, const Page *page, RowRange range, Page *part) {
    RowRange whole = range;
    part->item_count = 0;
    for (const PageItem *item = page->items; item < page->items + page->item_count; item++) {
        const RowRange own = item_rows(pack, page, item);
        if (overlap(own, range)) {
            whole = range_union(whole, own);
            part->items[part->item_count++] = *item;
        }
    }
    return whole.top == range.top && whole.end == range.end
               ? range
               : collect_items(pack, page, whole, part);
}

static StripeMask stripes_between(int32_t top, int32_t end) {
    return (2U << (end - 1) / STRIPE_ROWS) - (1U << top / STRIPE_ROWS);
}

// `part` is scratch space.
static StripeMask paint_range(const Pack *pack, const Page *page, RowRange range, Page *part,
                              Canvas canvas) {
    range = collect_items(pack, page, range, part);
    const int32_t top = range.top > 0 ? range.top : 0;
    const int32_t end = range.end < canvas.height ? range.end : canvas.height;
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
