// Builds the list of hardware sprites for each picture. The cache has few slots, so it is searched
// from start to end, and the least recently used slot is the one that is refilled.
#include "platform/gba/sprites.h"

#include <string.h>

#include "format/gba.h"
#include "platform/gba/vram.h"

// A slot's content is the number of one of the pack's sprites, or FIRST_CELL_IMAGE plus a cell
// image's id, or EMPTY_SLOT.
enum {
    FIRST_CELL_IMAGE = 1 << 16,
    EMPTY_SLOT = 1 << 17,
};

enum {
    NO_SLOT = SPRITE_SLOTS,
    // The hardware has this long to draw a line's sprites: a cycle a pixel, and two for each that
    // it passes over.
    LINE_CYCLES = 1210,
};

void sprites_init(SpriteCache *sprites) {
    sprites->encoding = (CellEncoding){0};
    sprites->slot_count = 0;
    sprites->picture = 1;
}

static bool is_in_use(const SpriteCache *sprites, uint32_t slot) {
    return sprites->picture - sprites->last_used[slot] <= 1;
}

static uint32_t slot_bytes(const SpriteCache *sprites) {
    return sprites->encoding.side * sprites->encoding.side * CHARACTER_BYTES;
}

static bool divide_into_slots(SpriteCache *sprites, const Pack *pack, const View *view) {
    for (uint32_t slot = 0; slot < sprites->slot_count; slot++) {
        if (is_in_use(sprites, slot)) {
            return false;
        }
    }
    uint32_t side = 1;
    while (side * CHARACTER_SIDE < view->cell_size) {
        side *= 2;
    }
    sprites->encoding = cell_encoding_for(pack, view, CHARACTER_SIDE, side);
    const uint32_t end = pack->flags & PACK_STATUS_LINE ? VRAM_STATUS_CHARACTERS : VRAM_END;
    sprites->slot_count = min_u32((end - VRAM_SPRITES) / slot_bytes(sprites), SPRITE_SLOTS);
    for (uint32_t slot = 0; slot < sprites->slot_count; slot++) {
        sprites->contents[slot] = EMPTY_SLOT;
        sprites->last_used[slot] = 0;
    }
    return true;
}

// A change of art mode starts a new generation too, so it needs no check of its own.
static bool sync_with_grid(SpriteCache *sprites, const CellImageGrid *grid) {
    if (sprites->generation != grid->generation) {
        sprites->generation = grid->generation;
        for (uint32_t slot = 0; slot < sprites->slot_count; slot++) {
            sprites->contents[slot] = EMPTY_SLOT;
        }
    }
    const View *view = &grid->view;
    return (sprites->encoding.cell_size == view->cell_size &&
            sprites->encoding.scale == view->scale) ||
           divide_into_slots(sprites, grid->images.sprite_set.pack, view);
}

static uint32_t slot_offset(const SpriteCache *sprites, uint32_t slot) {
    return VRAM_SPRITES + slot * slot_bytes(sprites);
}

static uint32_t fill_oldest_slot(SpriteCache *sprites, const CellImageCache *images,
                                 uint32_t content) {
    uint32_t slot = 0;
    for (uint32_t other = 1; other < sprites->slot_count; other++) {
        slot = sprites->last_used[other] < sprites->last_used[slot] ? other : slot;
    }
    if (is_in_use(sprites, slot)) {
        return NO_SLOT;
    }
    CellPixels spare;
    const uint8_t *pixels =
        content < FIRST_CELL_IMAGE
            ? pack_sprite(images->sprite_set.pack, images->sprite_set.mode, content)
            : image_cache_pixels(images, (CellImageId)(content - FIRST_CELL_IMAGE), &spare);
    cell_encode(&sprites->encoding, pixels, vram_at(slot_offset(sprites, slot)));
    sprites->contents[slot] = content;
    return slot;
}

static uint32_t slot_of(SpriteCache *sprites, const CellImageCache *images, uint32_t content) {
    for (uint32_t slot = 0; slot < sprites->slot_count; slot++) {
        if (sprites->contents[slot] == content) {
            return slot;
        }
    }
    return fill_oldest_slot(sprites, images, content);
}

static bool add_sprite(SpriteCache *sprites, const CellImageCache *images, uint32_t content,
                       int32_t x, int32_t y, SpriteList *list) {
    static const uint8_t size_codes[ENCODING_MAX_SIDE + 1] = {[2] = 1, [4] = 2, [8] = 3};
    const uint32_t slot = list->count < OAM_SPRITES ? slot_of(sprites, images, content) : NO_SLOT;
    if (slot == NO_SLOT) {
        return false;
    }
    sprites->last_used[slot] = sprites->picture;
    list->items[list->count++] = (HardwareSprite){
        (uint16_t)((y & SPRITE_Y_MASK) | SPRITE_Y_256_COLOURS),
        (uint16_t)((x & SPRITE_X_MASK) | size_codes[sprites->encoding.side] << SPRITE_X_SIZE_SHIFT),
        (uint16_t)(vram_sprite_character(slot_offset(sprites, slot)) |
                   PRIORITY_OF_SPRITES << SPRITE_PRIORITY_SHIFT)};
    return true;
}

static bool fits_line_budget(const SpriteCache *sprites, uint32_t on_one_line,
                             const SpriteList *list) {
    return on_one_line * sprites->encoding.side * CHARACTER_SIDE + 2 * list->count <= LINE_CYCLES;
}

static bool is_in_window(const View *view, const FloatingSprite *floating) {
    return floating->x + view->cell_size > view->x && floating->x < view->x + view->width &&
           floating->y + view->cell_size > view->y && floating->y < view->y + view->height;
}

bool sprites_add_floating(SpriteCache *sprites, const CellImageGrid *grid,
                          const Appearance *appearance, SpriteList *list) {
    if (appearance->floating_count == 0) {
        return true;
    }
    if (!sync_with_grid(sprites, grid)) {
        return false;
    }
    for (uint32_t i = appearance->floating_count; i-- > 0;) {
        const FloatingSprite *floating = &appearance->floating_sprites[i];
        if (is_in_window(&grid->view, floating) &&
            !add_sprite(sprites, &grid->images, floating->sprite, floating->x, floating->y, list)) {
            return false;
        }
    }
    return fits_line_budget(sprites, appearance->floating_count, list);
}

static bool add_column(SpriteCache *sprites, const CellImageGrid *grid, int32_t column,
                       SpriteList *list) {
    const View *view = &grid->view;
    const CellImageId *cells = grid->cells[(uint32_t)column % GRID_STORED_COLUMNS];
    for (int32_t row = view->top, end = row + view->rows; row < end; row++) {
        const CellImageId image = cells[(uint32_t)row % GRID_ROWS];
        if (image != EMPTY_IMAGE &&
            (image >= IMAGE_CACHE_CAPACITY ||
             !add_sprite(sprites, &grid->images, FIRST_CELL_IMAGE + image, view_x_of(view, column),
                         view_y_of(view, row), list))) {
            return false;
        }
    }
    return true;
}

bool sprites_add_cells(SpriteCache *sprites, const CellImageGrid *grid,
                       const Appearance *appearance, SpriteList *list) {
    const View *view = &grid->view;
    if (!sync_with_grid(sprites, grid)) {
        return false;
    }
    for (int32_t column = view->left; column < view->left + view->columns; column++) {
        if (!add_column(sprites, grid, column, list)) {
            return false;
        }
    }
    return fits_line_budget(sprites, view->columns + appearance->floating_count, list);
}

// ---- The status line ----

// The text is painted on a canvas. Each segment that has changed is then packed into 4-bit
// characters, in whichever of its two buffers is off screen.
//
// Sprites are hidden outside the board's window, since a floating sprite may reach there. So each
// segment is listed twice: once to be drawn, and once to open a window in the shape of its letters.

enum {
    SEGMENT_WIDTH = STATUS_SEGMENT_WIDTH,
    SEGMENT_COLUMNS = SEGMENT_WIDTH / CHARACTER_SIDE,
    SEGMENT_COUNT = (LCD_WIDTH + SEGMENT_WIDTH - 1) / SEGMENT_WIDTH,
    SEGMENT_BYTES = SEGMENT_WIDTH * STATUS_HEIGHT / 2,
    LINE_WORDS = LCD_WIDTH / 4,
    SIZE_32_BY_16 = 2, // with SPRITE_Y_WIDE
};

_Static_assert(STATUS_HEIGHT == 2 * CHARACTER_SIDE, "a segment is two characters high");
_Static_assert(LCD_WIDTH *STATUS_HEIGHT == GBA_STATUS_CANVAS_BYTES, "the canvas is the strip");
_Static_assert(VRAM_STATUS_CHARACTERS + 2 * SEGMENT_COUNT * SEGMENT_BYTES <= VRAM_END,
               "the strip fits its part of VRAM");

static uint32_t segment_offset(const StatusSprites *status, uint32_t segment) {
    const uint32_t buffer = status->buffers >> segment & 1;
    return VRAM_STATUS_CHARACTERS + (buffer * SEGMENT_COUNT + segment) * SEGMENT_BYTES;
}

// Packs four 8-bit pixels into four 4-bit ones.
static uint32_t pack_nibbles(uint32_t pixels) {
    pixels |= pixels >> 4;
    return (pixels & 0xFF) | (pixels >> 8 & 0xFF00);
}

static void pack_character(const uint32_t *canvas, uint32_t *out) {
    for (uint32_t y = 0; y < CHARACTER_SIDE; y++, canvas += LINE_WORDS) {
        const uint32_t left = canvas[0];
        const uint32_t right = canvas[1];
        out[y] = left | right ? pack_nibbles(left) | pack_nibbles(right) << 16 : 0;
    }
}

// A segment is built on the stack and then copied, since VRAM may be writable only in horizontal
// blanks.
static void upload_segment(const StatusSprites *status, uint32_t segment) {
    const uint32_t *canvas = (const uint32_t *)status->canvas + segment * (SEGMENT_WIDTH / 4);
    const uint32_t *end = (const uint32_t *)status->canvas + LINE_WORDS;
    uint32_t characters[2][SEGMENT_COLUMNS][CHARACTER_SIDE];
    for (uint32_t column = 0; column < SEGMENT_COLUMNS && canvas < end; column++, canvas += 2) {
        pack_character(canvas, characters[0][column]);
        pack_character(canvas + CHARACTER_SIDE * LINE_WORDS, characters[1][column]);
    }
    vram_copy(vram_at(segment_offset(status, segment)), characters, sizeof characters);
}

static void paint_status(StatusSprites *status, const Pack *pack, const StatusLine *line) {
    const Canvas canvas = {status->canvas, LCD_WIDTH, STATUS_HEIGHT};
    const uint32_t changed = status_update(pack, &status->line, line, canvas);
    *status = (StatusSprites){status->canvas, true, status->buffers ^ changed, *line};
    for (uint32_t segment = 0; segment < SEGMENT_COUNT; segment++) {
        if (changed >> segment & 1) {
            upload_segment(status, segment);
        }
    }
}

void status_sprites_add(StatusSprites *status, const Pack *pack, const StatusLine *line,
                        SpriteList *list) {
    if (!status->is_painted || memcmp(&status->line, line, sizeof *line) != 0) {
        paint_status(status, pack, line);
    }
    for (uint32_t segment = 0; segment < SEGMENT_COUNT; segment++) {
        HardwareSprite sprite = {
            (LCD_HEIGHT - STATUS_HEIGHT) | SPRITE_Y_WIDE,
            (uint16_t)(segment * SEGMENT_WIDTH | SIZE_32_BY_16 << SPRITE_X_SIZE_SHIFT),
            (uint16_t)vram_sprite_character(segment_offset(status, segment))};
        list->items[list->count++] = sprite;
        sprite.y |= SPRITE_Y_OPENS_WINDOW;
        list->items[list->count++] = sprite;
    }
}
