// The commonest characters are those worth keeping, so the rarest are the ones marked: they are
// shown bright and boxed in red, on a dimmed map.
#include <stdlib.h>

#include "src/assets/tiles/cut.h"

enum {
    MOST_PICTURE_SIDE = 4096,
    MARK = 0xFF2020,
};

typedef struct {
    uint32_t uses;
    uint32_t character;
} Rank;

static int compare_ranks(const void *a, const void *b) {
    const Rank *first = a;
    const Rank *second = b;
    if (first->uses != second->uses) {
        return first->uses > second->uses ? -1 : 1;
    }
    return (int)first->character - (int)second->character;
}

// Character 0 is always there.
static bool *find_excess(const Cut *cut, uint32_t most) {
    const uint32_t count = cut_character_count(cut);
    Rank *ranks = ARENA_NEW(cut->arena, Rank, count);
    bool *is_excess = ARENA_NEW(cut->arena, bool, count);
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] = (Rank){i ? cut->uses.items[i].count : UINT32_MAX, i};
    }
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    for (uint32_t i = most; i < count; i++) {
        is_excess[ranks[i].character] = true;
    }
    return is_excess;
}

static uint32_t entry_at(const Cut *cut, const Sheet *sheet, uint32_t x, uint32_t y) {
    const uint32_t metatile =
        sheet->slots[y / cut->slot_height * cut->columns + x / cut->slot_width];
    if (metatile == NO_METATILE) {
        return 0;
    }
    const uint32_t *entries = table_key(&cut->metatiles, metatile);
    return entries[y % cut->slot_height / SIDE * (cut->slot_width / SIDE) +
                   x % cut->slot_width / SIDE];
}

static void draw_square(const Cut *cut, const bool *is_excess, uint32_t x, uint32_t y,
                        uint32_t *corner, uint32_t stride) {
    uint32_t colours[CHARACTER_PIXELS] = {0};
    bool is_marked = false;
    for (uint32_t i = 0; i < cut->sheets.count; i++) {
        const uint32_t entry = entry_at(cut, &cut->sheets.items[i], x, y);
        const uint16_t *pixels = cut_character(cut, entry >> ENTRY_FLIP_BITS)->pixels;
        is_marked |= is_excess[entry >> ENTRY_FLIP_BITS];
        for (uint32_t j = 0; j < CHARACTER_PIXELS; j++) {
            const uint32_t pixel = pixels[flipped_index(entry, j % SIDE, j / SIDE)];
            colours[j] = pixel ? colour_from_hardware(pixel) : colours[j];
        }
    }
    for (uint32_t j = 0; j < CHARACTER_PIXELS; j++) {
        const bool is_edge = j % SIDE % (SIDE - 1) == 0 || j / SIDE % (SIDE - 1) == 0;
        const uint32_t colour = !is_marked ? colours[j] >> 1 & 0x7F7F7F
                                : is_edge  ? MARK
                                           : colours[j];
        corner[j / SIDE * stride + j % SIDE] = 0xFF000000 | colour;
    }
}

// Of a map too large for a picture, the part that has `focus` in it.
static uint32_t window_start(uint32_t focus, uint32_t whole) {
    const uint32_t start = focus / MOST_PICTURE_SIDE * MOST_PICTURE_SIDE;
    if (whole <= MOST_PICTURE_SIDE) {
        return 0;
    }
    return start < whole - MOST_PICTURE_SIDE ? start : whole - MOST_PICTURE_SIDE;
}

Image crowding_picture(const Cut *cut, uint32_t most) {
    const bool *is_excess = find_excess(cut, most);
    uint32_t first = 0;
    while (!is_excess[first]) {
        first++;
    }
    const uint32_t width = cut->columns * cut->slot_width;
    const uint32_t height = cut->rows * cut->slot_height;
    const uint32_t left = window_start(cut->uses.items[first].x, width);
    const uint32_t top = window_start(cut->uses.items[first].y, height);
    const Image image = image_new(cut->arena, width < MOST_PICTURE_SIDE ? width : MOST_PICTURE_SIDE,
                                  height < MOST_PICTURE_SIDE ? height : MOST_PICTURE_SIDE);
    for (uint32_t y = 0; y < image.height; y += SIDE) {
        for (uint32_t x = 0; x < image.width; x += SIDE) {
            draw_square(cut, is_excess, left + x, top + y, image_row(&image, y) + x, image.width);
        }
    }
    return image;
}
