// Paints the cell layer, a row of cells at a time. Each line of art is enlarged across just once,
// in a buffer on the stack, which is fast and accepts single bytes. It is then stored in as many
// lines of VRAM as show it.
#include "platform/nds/arm9/cell_layer.h"

#include <string.h>

// ---- Characters in VRAM ----

// One line of a character. Assigning it compiles to a load and a store of two registers.
typedef struct __attribute__((may_alias)) {
    uint32_t halves[2];
} CharacterLine;

static uint32_t row_start(uint32_t row) {
    return row % CELL_LAYER_ROWS * CELL_LAYER_COLUMNS;
}

// Writes the map entries for a rectangle of characters.
// The map has 64x32 entries, in two blocks side by side.
static void write_map_entries(uint8_t *bank, EdgeRect box) {
    for (uint32_t y = (uint32_t)box.top; y < (uint32_t)box.bottom; y++) {
        volatile uint16_t *entries = (uint16_t *)(bank + CELL_LAYER_MAP_OFFSET) + y % 32 * 32;
        const uint32_t start = row_start(y);
        uint32_t column = (uint32_t)box.left % CELL_LAYER_COLUMNS;
        for (uint32_t x = (uint32_t)box.left; x < (uint32_t)box.right; x++) {
            entries[(x & 32) * 32 + x % 32] = (uint16_t)(start + column);
            column = column + 1 < CELL_LAYER_COLUMNS ? column + 1 : 0;
        }
    }
}

static const CharacterLine *store_run(CharacterLine *out, const CharacterLine *in, uint32_t count) {
#pragma GCC unroll 4
    for (; count > 0; count--, out += CHARACTER_SIDE) {
        *out = *in++;
    }
    return in;
}

// One row of a rectangle, which may wrap round the layer's right edge.
typedef struct {
    uint32_t column;
    uint32_t before_wrap;
    uint32_t after_wrap;
} WrappedRow;

static WrappedRow wrap_row(const EdgeRect *box) {
    const uint32_t column = (uint32_t)box->left % CELL_LAYER_COLUMNS;
    const uint32_t count = (uint32_t)(box->right - box->left);
    const uint32_t before_wrap = min_u32(count, CELL_LAYER_COLUMNS - column);
    return (WrappedRow){column, before_wrap, count - before_wrap};
}

// Stores line `y` of the plane, across a box of characters. `pixels` is aligned to 4.
static void store_line(uint8_t *bank, const EdgeRect *box, uint32_t y, const uint8_t *pixels) {
    const WrappedRow run = wrap_row(box);
    CharacterLine *out = (CharacterLine *)(bank + CELL_LAYER_CHARACTERS_OFFSET) +
                         row_start(y / CHARACTER_SIDE) * CHARACTER_SIDE + y % CHARACTER_SIDE;
    const CharacterLine *rest = store_run(out + run.column * CHARACTER_SIDE,
                                          (const CharacterLine *)pixels, run.before_wrap);
    store_run(out, rest, run.after_wrap);
}

void cell_layer_copy(uint8_t *bank, const uint8_t *from, EdgeRect box) {
    const WrappedRow run = wrap_row(&box);
    for (uint32_t y = (uint32_t)box.top; y < (uint32_t)box.bottom; y++) {
        const uint32_t start = CELL_LAYER_CHARACTERS_OFFSET + row_start(y) * CHARACTER_BYTES;
        const uint32_t first = start + run.column * CHARACTER_BYTES;
        memcpy(bank + first, from + first, run.before_wrap * CHARACTER_BYTES);
        memcpy(bank + start, from + start, run.after_wrap * CHARACTER_BYTES);
    }
    write_map_entries(bank, box);
}

// ---- Painting ----

#define INLINE static inline __attribute__((always_inline))

typedef uint16_t __attribute__((may_alias)) TwoPixels;

enum {
    CELL_LAYER_WIDTH = CELL_LAYER_COLUMNS * CHARACTER_SIDE,
    MARGIN = LCD_HEIGHT, // the largest cell, which may reach out at either end of a line
    COMMONEST_SPRITE_SIZE = 5,
};

typedef struct {
    uint8_t *bank;
    EdgeRect characters;
    int32_t left; // the edges of those characters, in pixels
    int32_t right;
    uint32_t sprite_size;
    uint32_t scale;
    uint32_t visible_lines;
    uint32_t cell_count;
    const uint8_t *pictures[GRID_COLUMNS];
    uint32_t floating_count; // on this row of cells
    const FloatingSprite *floating_sprites[MAX_FLOATING_SPRITES];
    const View *view;
    SpriteSet sprite_set;
    uint8_t *first_cell; // points into `line`, in which `left` is at MARGIN
    _Alignas(4) uint8_t line[MARGIN + CELL_LAYER_WIDTH + MARGIN];
} LayerPainter;

EdgeRect floating_sprite_box(const View *view, const FloatingSprite *floating) {
    const int32_t x = floating->x - view_x_of(view, 0);
    const int32_t y = floating->y - view_y_of(view, 0);
    return (EdgeRect){x, y, x + view->cell_size, y + view->cell_size};
}

// ---- Cells ----

// `size` and `scale` are passed as constants where the speed is worth the extra code.
INLINE void enlarge_as(const LayerPainter *painter, uint32_t art_line, uint32_t size,
                       uint32_t scale) {
    uint8_t *out = painter->first_cell;
    const uint8_t *const *end = painter->pictures + painter->cell_count;
    for (const uint8_t *const *picture = painter->pictures; picture < end; picture++) {
        const uint8_t *in = *picture + art_line * size;
#pragma GCC unroll 5
        for (uint32_t x = 0; x < size; x++, out += scale) {
            if (scale == 1) {
                *out = in[x];
            } else {
                *(TwoPixels *)out = (uint16_t)(in[x] * 0x101U);
            }
        }
    }
}

INLINE void copy_words(const LayerPainter *painter, uint32_t art_line, uint32_t words) {
    FourPixels *out = (FourPixels *)painter->first_cell;
    const uint8_t *const *end = painter->pictures + painter->cell_count;
    for (const uint8_t *const *picture = painter->pictures; picture < end; picture++) {
        const FourPixels *in = (const FourPixels *)*picture + art_line * words;
#pragma GCC unroll 4
        for (uint32_t i = 0; i < words; i++) {
            *out++ = in[i];
        }
    }
}

static void copy_by_fours(const LayerPainter *painter, uint32_t art_line) {
    const uint32_t words = painter->sprite_size / 4;
    if (words == 2) {
        copy_words(painter, art_line, 2);
    } else if (words == 3) {
        copy_words(painter, art_line, 3);
    } else {
        copy_words(painter, art_line, words);
    }
}

static void enlarge_by_any(const LayerPainter *painter, uint32_t art_line) {
    const uint32_t size = painter->sprite_size;
    const uint32_t scale = painter->scale;
    uint8_t *out = painter->first_cell;
    for (uint32_t cell = 0; cell < painter->cell_count; cell++) {
        const uint8_t *in = painter->pictures[cell] + art_line * size;
        for (const uint8_t *last = in + size; in < last; in++) {
            const uint8_t colour = *in;
            out[0] = out[1] = out[2] = colour;
            for (uint32_t i = 3; i < scale; i++) {
                ((volatile uint8_t *)out)[i] = colour; // volatile, or this becomes a memset()
            }
            out += scale;
        }
    }
}

static void enlarge(const LayerPainter *painter, uint32_t art_line) {
    const uint32_t size = painter->sprite_size;
    if (painter->scale > 2) {
        enlarge_by_any(painter, art_line);
    } else if (painter->scale == 2 && size == COMMONEST_SPRITE_SIZE) {
        enlarge_as(painter, art_line, COMMONEST_SPRITE_SIZE, 2);
    } else if (painter->scale == 2) {
        enlarge_as(painter, art_line, size, 2);
    } else if (size % 4 == 0) {
        copy_by_fours(painter, art_line);
    } else if (size == COMMONEST_SPRITE_SIZE) {
        enlarge_as(painter, art_line, COMMONEST_SPRITE_SIZE, 1);
    } else {
        enlarge_as(painter, art_line, size, 1);
    }
}

// ---- Floating sprites ----

static void find_floating_sprites(LayerPainter *painter, const Appearance *appearance, int32_t top,
                                  int32_t bottom) {
    painter->floating_count = 0;
    for (uint32_t i = 0; i < appearance->floating_count; i++) {
        const EdgeRect box = floating_sprite_box(painter->view, &appearance->floating_sprites[i]);
        if (box.top < bottom && box.bottom > top && box.left < painter->right &&
            box.right > painter->left) {
            painter->floating_sprites[painter->floating_count++] = &appearance->floating_sprites[i];
        }
    }
}

static void overlay_pixels(uint8_t *out, const uint8_t *in, uint32_t count, uint32_t scale) {
    for (const uint8_t *end = in + count; in < end; in++, out += scale) {
        for (uint32_t i = 0; *in != PACK_COLOUR_BACKGROUND && i < scale; i++) {
            ((volatile uint8_t *)out)[i] = *in;
        }
    }
}

// Adds the floating sprites on line `y` of the plane to the buffer. Returns whether there are any.
static bool overlay_floating_sprites(LayerPainter *painter, int32_t y) {
    const SpriteSet sprite_set = painter->sprite_set;
    bool is_any = false;
    for (uint32_t i = 0; i < painter->floating_count; i++) {
        const EdgeRect box = floating_sprite_box(painter->view, painter->floating_sprites[i]);
        const uint32_t down = (uint32_t)(y - box.top);
        if (y >= box.top && y < box.bottom && down % painter->scale < painter->visible_lines) {
            const uint8_t *in =
                pack_sprite(sprite_set.pack, sprite_set.mode, painter->floating_sprites[i]->sprite);
            overlay_pixels(&painter->line[MARGIN + box.left - painter->left],
                           in + down / painter->scale * painter->sprite_size, painter->sprite_size,
                           painter->scale);
            is_any = true;
        }
    }
    return is_any;
}

// ---- Lines ----

// Paints the lines from `y` to before `end`, within a row of cells that starts at `top`.
static void paint_lines(LayerPainter *painter, int32_t top, int32_t y, int32_t end) {
    uint32_t art_line = (uint32_t)(y - top) / painter->scale;
    uint32_t phase = (uint32_t)(y - top) % painter->scale;
    // At larger scales, a floating sprite's art pixels line up with the cells'.
    const bool moves_by_screen_pixels = painter->scale <= VIEW_MAX_SMOOTH_SCALE;
    bool is_stale = true;
    for (; y < end; y++) {
        if (is_stale && phase < painter->visible_lines) {
            enlarge(painter, art_line);
        } else if (is_stale) {
            memset(painter->line + MARGIN, 0, (size_t)(painter->right - painter->left));
        }
        const bool has_floating = painter->floating_count > 0 &&
                                  (is_stale || moves_by_screen_pixels) &&
                                  overlay_floating_sprites(painter, y);
        store_line(painter->bank, &painter->characters, (uint32_t)y, painter->line + MARGIN);
        if (++phase == painter->scale) {
            phase = 0;
            art_line++;
        }
        is_stale = (has_floating && moves_by_screen_pixels) || phase == 0 ||
                   phase == painter->visible_lines;
    }
}

// The cells in view that lie between two pixels.
static Interval cells_between(int32_t start, int32_t end, int32_t cell_size, Interval in_view) {
    return (Interval){max_i32(start / cell_size, in_view.start),
                      min_i32((end + cell_size - 1) / cell_size, in_view.end)};
}

static void set_up(LayerPainter *painter, const CellGrids *cells, EdgeRect characters) {
    painter->view = &cells->screen->view;
    painter->sprite_set = cells->grids[0].images.sprite_set;
    painter->characters = characters;
    painter->left = characters.left * CHARACTER_SIDE;
    painter->right = characters.right * CHARACTER_SIDE;
    painter->sprite_size = painter->sprite_set.mode->sprite_size;
    painter->scale = painter->view->scale;
    painter->visible_lines = cell_visible_lines(painter->sprite_set.pack, painter->scale);
}

void cell_layer_paint(uint8_t *bank, CellGrids *cells, EdgeRect characters) {
    LayerPainter painter;
    painter.bank = bank;
    set_up(&painter, cells, characters);
    const View *view = painter.view;
    const int32_t size = view->cell_size;
    const int32_t top = characters.top * CHARACTER_SIDE;
    const int32_t bottom = characters.bottom * CHARACTER_SIDE;
    const Interval across = cells_between(painter.left, painter.right, size,
                                          (Interval){view->left, view->left + view->columns});
    const Interval down =
        cells_between(top, bottom, size, (Interval){view->top, view->top + view->rows});
    painter.cell_count = (uint32_t)(across.end - across.start);
    painter.first_cell = &painter.line[MARGIN + across.start * size - painter.left];
    for (int32_t row = down.start, y = row * size; row < down.end; row++, y += size) {
        cell_grids_find_pixels(cells, (uint32_t)across.start, (uint32_t)row, painter.cell_count,
                               painter.pictures);
        find_floating_sprites(&painter, &cells->screen->appearance, y, y + size);
        paint_lines(&painter, y, max_i32(y, top), min_i32(y + size, bottom));
    }
    write_map_entries(bank, characters);
}
