// Builds the list of hardware sprites for each picture. The cache has few slots, so it is searched
// from start to end, and the least recently used slot is the one that is refilled.
#include "platform/gba/sprites.h"

#include <string.h>

#include "format/gba.h"
#include "platform/gba/cell_encoding.h"
#include "platform/gba/vram.h"

// A slot's content is the number of one of the pack's sprites, or a cell image's id plus the first
// of these, or the second.
enum {
    FIRST_LOOK = 1 << 16,
    NOTHING = 1 << 17,
};

enum {
    NO_SLOT = SPRITE_SLOTS,
    // The hardware has this long to draw a line's sprites: a cycle a pixel, and two for each that
    // it passes over.
    LINE_CYCLES = 1210,
};

void sprites_init(Sprites *sprites) {
    sprites->stretch = (Stretch){0};
    sprites->slot_count = 0;
    sprites->picture = 1;
}

void sprites_next_picture(Sprites *sprites) {
    sprites->picture++;
}

static bool is_busy(const Sprites *sprites, uint32_t slot) {
    return sprites->picture - sprites->last_used[slot] <= 1;
}

static uint32_t slot_bytes(const Sprites *sprites) {
    return sprites->stretch.side * sprites->stretch.side * CHARACTER_BYTES;
}

static bool divide_into_slots(Sprites *sprites, const Pack *pack, const View *view) {
    for (uint32_t slot = 0; slot < sprites->slot_count; slot++) {
        if (is_busy(sprites, slot)) {
            return false;
        }
    }
    uint32_t side = 1;
    while (side * CHARACTER_SIDE < view->cell_size) {
        side *= 2;
    }
    sprites->stretch = stretch_for(pack, view, CHARACTER_SIDE, side);
    const uint32_t end = pack->flags & PACK_STATUS_LINE ? VRAM_STATUS_CHARACTERS : VRAM_END;
    const uint32_t count = (end - VRAM_SPRITES) / slot_bytes(sprites);
    sprites->slot_count = count < SPRITE_SLOTS ? count : SPRITE_SLOTS;
    for (uint32_t slot = 0; slot < sprites->slot_count; slot++) {
        sprites->contents[slot] = NOTHING;
        sprites->last_used[slot] = 0;
    }
    return true;
}

// A change of art mode starts a new generation too, so it needs no check of its own.
static bool follow(Sprites *sprites, const LookGrid *grid) {
    if (sprites->generation != grid->generation) {
        sprites->generation = grid->generation;
        for (uint32_t slot = 0; slot < sprites->slot_count; slot++) {
            sprites->contents[slot] = NOTHING;
        }
    }
    const View *view = &grid->view;
    return (sprites->stretch.cell_size == view->cell_size &&
            sprites->stretch.scale == view->scale) ||
           divide_into_slots(sprites, grid->looks.wardrobe.pack, view);
}

static uint32_t slot_place(const Sprites *sprites, uint32_t slot) {
    return VRAM_SPRITES + slot * slot_bytes(sprites);
}

static uint32_t fill_oldest_slot(Sprites *sprites, const Looks *looks, uint32_t content) {
    uint32_t slot = 0;
    for (uint32_t other = 1; other < sprites->slot_count; other++) {
        slot = sprites->last_used[other] < sprites->last_used[slot] ? other : slot;
    }
    if (is_busy(sprites, slot)) {
        return NO_SLOT;
    }
    CellPicture spare;
    const uint8_t *pixels = content < FIRST_LOOK
                                ? pack_sprite(looks->wardrobe.pack, looks->wardrobe.mode, content)
                                : looks_picture(looks, (Look)(content - FIRST_LOOK), &spare);
    stretch_paint(&sprites->stretch, pixels, vram_at(slot_place(sprites, slot)));
    sprites->contents[slot] = content;
    return slot;
}

static uint32_t slot_of(Sprites *sprites, const Looks *looks, uint32_t content) {
    for (uint32_t slot = 0; slot < sprites->slot_count; slot++) {
        if (sprites->contents[slot] == content) {
            return slot;
        }
    }
    return fill_oldest_slot(sprites, looks, content);
}

static bool add(Sprites *sprites, const Looks *looks, uint32_t content, int32_t x, int32_t y,
                SpriteList *list) {
    static const uint8_t size_codes[STRETCH_LARGEST_SIDE + 1] = {[2] = 1, [4] = 2, [8] = 3};
    const uint32_t slot = list->count < OAM_SPRITES ? slot_of(sprites, looks, content) : NO_SLOT;
    if (slot == NO_SLOT) {
        return false;
    }
    sprites->last_used[slot] = sprites->picture;
    list->items[list->count++] = (HardwareSprite){
        (uint16_t)((y & SPRITE_Y_MASK) | SPRITE_Y_256_COLOURS),
        (uint16_t)((x & SPRITE_X_MASK) | size_codes[sprites->stretch.side] << SPRITE_X_SIZE_SHIFT),
        (uint16_t)(vram_sprite_character(slot_place(sprites, slot)) |
                   PRIORITY_OF_SPRITES << SPRITE_PRIORITY_SHIFT)};
    return true;
}

static bool has_time_for(const Sprites *sprites, uint32_t on_one_line, const SpriteList *list) {
    return on_one_line * sprites->stretch.side * CHARACTER_SIDE + 2 * list->count <= LINE_CYCLES;
}

static bool is_in_window(const View *view, const Figure *figure) {
    return figure->x + view->cell_size > view->x && figure->x < view->x + view->width &&
           figure->y + view->cell_size > view->y && figure->y < view->y + view->height;
}

bool sprites_add_figures(Sprites *sprites, const LookGrid *grid, const Cast *cast,
                         SpriteList *list) {
    if (cast->figure_count == 0) {
        return true;
    }
    if (!follow(sprites, grid)) {
        return false;
    }
    for (uint32_t i = cast->figure_count; i-- > 0;) {
        const Figure *figure = &cast->figures[i];
        if (is_in_window(&grid->view, figure) &&
            !add(sprites, &grid->looks, figure->sprite, figure->x, figure->y, list)) {
            return false;
        }
    }
    return has_time_for(sprites, cast->figure_count, list);
}

static bool add_column(Sprites *sprites, const LookGrid *grid, int32_t column, SpriteList *list) {
    const View *view = &grid->view;
    const Look *cells = grid->cells[(uint32_t)column % GRID_RING_COLUMNS];
    for (int32_t row = view->top, end = row + view->rows; row < end; row++) {
        const Look look = cells[(uint32_t)row % GRID_ROWS];
        if (look != LOOK_EMPTY &&
            (look >= LOOK_CAPACITY || !add(sprites, &grid->looks, FIRST_LOOK + look,
                                           view_x_of(view, column), view_y_of(view, row), list))) {
            return false;
        }
    }
    return true;
}

bool sprites_add_cells(Sprites *sprites, const LookGrid *grid, const Cast *cast, SpriteList *list) {
    const View *view = &grid->view;
    if (!follow(sprites, grid)) {
        return false;
    }
    for (int32_t column = view->left; column < view->left + view->columns; column++) {
        if (!add_column(sprites, grid, column, list)) {
            return false;
        }
    }
    return has_time_for(sprites, view->columns + cast->figure_count, list);
}

// ---- The status line ----

// The text is painted on a canvas. Each segment that has changed is then packed into 4-bit
// characters, in whichever of its two buffers is off screen.
//
// Sprites are hidden outside the board's window, since a floating sprite may reach there. So each
// segment is listed twice: once to be drawn, and once to open a window in the shape of its letters.

enum {
    PIECE_WIDTH = STATUS_PIECE,
    PIECE_COLUMNS = PIECE_WIDTH / CHARACTER_SIDE,
    PIECE_COUNT = (LCD_WIDTH + PIECE_WIDTH - 1) / PIECE_WIDTH,
    PIECE_BYTES = PIECE_WIDTH * STATUS_HEIGHT / 2,
    LINE_WORDS = LCD_WIDTH / 4,
    SIZE_32_BY_16 = 2, // with SPRITE_Y_WIDE
};

_Static_assert(STATUS_HEIGHT == 2 * CHARACTER_SIDE, "a piece is two characters high");
_Static_assert(LCD_WIDTH *STATUS_HEIGHT == GBA_STATUS_CANVAS_BYTES, "the canvas is the strip");
_Static_assert(VRAM_STATUS_CHARACTERS + 2 * PIECE_COUNT * PIECE_BYTES <= VRAM_END,
               "the strip fits its part of VRAM");

static uint32_t piece_place(const StatusStrip *strip, uint32_t piece) {
    const uint32_t buffer = strip->buffers >> piece & 1;
    return VRAM_STATUS_CHARACTERS + (buffer * PIECE_COUNT + piece) * PIECE_BYTES;
}

// Packs four 8-bit pixels into four 4-bit ones.
static uint32_t halve(uint32_t pixels) {
    pixels |= pixels >> 4;
    return (pixels & 0xFF) | (pixels >> 8 & 0xFF00);
}

static void pack_character(const uint32_t *canvas, uint32_t *out) {
    for (uint32_t y = 0; y < CHARACTER_SIDE; y++, canvas += LINE_WORDS) {
        const uint32_t left = canvas[0];
        const uint32_t right = canvas[1];
        out[y] = left | right ? halve(left) | halve(right) << 16 : 0;
    }
}

// A segment is built on the stack and then copied, since VRAM may be writable only in horizontal
// blanks.
static void send_piece(const StatusStrip *strip, uint32_t piece) {
    const uint32_t *canvas = (const uint32_t *)strip->canvas + piece * (PIECE_WIDTH / 4);
    const uint32_t *end = (const uint32_t *)strip->canvas + LINE_WORDS;
    uint32_t characters[2][PIECE_COLUMNS][CHARACTER_SIDE];
    for (uint32_t column = 0; column < PIECE_COLUMNS && canvas < end; column++, canvas += 2) {
        pack_character(canvas, characters[0][column]);
        pack_character(canvas + CHARACTER_SIDE * LINE_WORDS, characters[1][column]);
    }
    burst_copy(vram_at(piece_place(strip, piece)), characters, sizeof characters);
}

static void paint(StatusStrip *strip, const Pack *pack, const StatusLine *line) {
    const Canvas canvas = {strip->canvas, LCD_WIDTH, STATUS_HEIGHT};
    const uint32_t changed = status_update(pack, &strip->line, line, canvas);
    *strip = (StatusStrip){strip->canvas, true, strip->buffers ^ changed, *line};
    for (uint32_t piece = 0; piece < PIECE_COUNT; piece++) {
        if (changed >> piece & 1) {
            send_piece(strip, piece);
        }
    }
}

void status_strip_add(StatusStrip *strip, const Pack *pack, const StatusLine *line,
                      SpriteList *list) {
    if (!strip->is_painted || memcmp(&strip->line, line, sizeof *line) != 0) {
        paint(strip, pack, line);
    }
    for (uint32_t piece = 0; piece < PIECE_COUNT; piece++) {
        HardwareSprite sprite = {
            (LCD_HEIGHT - STATUS_HEIGHT) | SPRITE_Y_WIDE,
            (uint16_t)(piece * PIECE_WIDTH | SIZE_32_BY_16 << SPRITE_X_SIZE_SHIFT),
            (uint16_t)vram_sprite_character(piece_place(strip, piece))};
        list->items[list->count++] = sprite;
        sprite.y |= SPRITE_Y_OPENS_WINDOW;
        list->items[list->count++] = sprite;
    }
}
