// A board is drawn as small as possible, and the hardware enlarges it. That is exact only for some
// factors, because the hardware's step between pixels has 8 bits of fraction. Software does the
// rest of the enlarging.
//
// If all the view's cells fit the page whole, the hardware also does the scrolling within a cell.
// Otherwise the cells at the edges are cropped, and every cell must be repainted when the view
// moves.
#include "platform/gba/bitmap.h"

#include <string.h>

#include "platform/gba/vram.h"
#include "runtime/draw/cell.h"

enum {
    ONE_PIXEL = 256,
    // Up to this zoom, the rounding errors add up to less than one step across the screen.
    MAX_EXACT_ZOOM = 5,
};

// The part of the view's cells that a page holds, along one axis.
typedef struct {
    uint32_t start; // both in art pixels
    uint32_t end;
} Crop;

typedef struct {
    CellLayout layout;
    Crop across;
    Crop down;
    bool cuts_cells;
    const CellImageGrid *grid;
    const Appearance *appearance;
    const GameState *game;
} BitmapPainter;

static Canvas canvas_of(uint32_t buffer) {
    return (Canvas){vram_at(buffer * VRAM_SECOND_PAGE), LCD_WIDTH, LCD_HEIGHT};
}

static void show_page(LcdSetup *setup, uint32_t buffer, uint32_t zoom) {
    setup->mode = DISPCNT_BITMAP | DISPCNT_BG2 | (buffer ? DISPCNT_SECOND_PAGE : 0);
    setup->backgrounds[FIRST_AFFINE_BACKGROUND] = PRIORITY_BEHIND_SPRITES;
    setup->step = ONE_PIXEL / zoom;
}

LcdSetup bitmap_draw_screen(uint32_t buffer, const Screen *screen, const GameState *game) {
    screen_draw(screen, game, canvas_of(buffer));
    LcdSetup setup = {.width = LCD_WIDTH, .height = LCD_HEIGHT};
    show_page(&setup, buffer, 1);
    return setup;
}

// Returns the part of a cell that is not cropped away, measured from the cell's own start.
static Crop crop_cell(Crop crop, uint32_t first, uint32_t size) {
    return (Crop){crop.start > first ? crop.start - first : 0,
                  crop.end < first + size ? crop.end - first : size};
}

static void paint_cropped(const BitmapPainter *painter, uint32_t column, uint32_t row,
                          const uint8_t *pixels) {
    const uint32_t size = painter->layout.sprite_size;
    const uint32_t scale = painter->layout.scale;
    const Crop across = crop_cell(painter->across, column * size, size);
    const Crop down = crop_cell(painter->down, row * size, size);
    const CellPatch patch = {(column * size + across.start - painter->across.start) * scale,
                             (row * size + down.start - painter->down.start) * scale,
                             across.end - across.start, down.end - down.start};
    cell_paint_patch(&painter->layout, &patch, pixels + down.start * size + across.start);
}

static bool paint_cell(void *context, uint32_t column, uint32_t row, CellImageId image) {
    const BitmapPainter *painter = context;
    const CellImageGrid *grid = painter->grid;
    CellPixels spare;
    const uint8_t *pixels = spare.pixels;
    if (image < IMAGE_CACHE_CAPACITY) {
        pixels = image_cache_pixels(&grid->images, image, &spare);
    } else {
        cell_compose(&spare, grid->images.sprite_set, painter->appearance, painter->game,
                     grid->view.left + column, grid->view.top + row);
    }
    if (painter->cuts_cells) {
        paint_cropped(painter, column, row, pixels);
    } else {
        cell_paint(&painter->layout, column, row, pixels);
    }
    return true;
}

static void blit_floating_sprites(const BitmapPainter *painter, PaintedCells *painted) {
    const View *view = &painter->grid->view;
    const SpriteSet sprite_set = painter->grid->images.sprite_set;
    const uint32_t scale = painter->layout.scale;
    const View page = {.scale = (uint16_t)scale,
                       .width = (uint16_t)((painter->across.end - painter->across.start) * scale),
                       .height = (uint16_t)((painter->down.end - painter->down.start) * scale),
                       .cell_size = (uint16_t)(painter->layout.sprite_size * scale)};
    const BlitTarget target = {painter->layout.canvas, &page, painter->layout.visible_lines};
    for (uint32_t i = 0; i < painter->appearance->floating_count; i++) {
        const FloatingSprite *floating = &painter->appearance->floating_sprites[i];
        const int32_t x = (floating->x - view_x_of(view, view->left)) / view->scale;
        const int32_t y = (floating->y - view_y_of(view, view->top)) / view->scale;
        cell_blit(&target, pack_sprite(sprite_set.pack, sprite_set.mode, floating->sprite),
                  (x - (int32_t)painter->across.start) * (int32_t)scale,
                  (y - (int32_t)painter->down.start) * (int32_t)scale);
    }
    painted_cells_invalidate_floating(painted, view, painter->appearance);
}

static uint32_t hardware_zoom(const Pack *pack, uint32_t scale) {
    uint32_t zoom = pack->flags & PACK_SCANLINE ? 1 : MAX_EXACT_ZOOM;
    while (scale % zoom != 0) {
        zoom--;
    }
    return zoom;
}

static Crop crop_to_window(uint32_t scroll, uint32_t size, uint32_t scale) {
    return (Crop){scroll / scale, (scroll + size + scale - 1) / scale};
}

static bool fits_page(const BitmapPainter *painter) {
    const uint32_t scale = painter->layout.scale;
    return (painter->across.end - painter->across.start) * scale <= LCD_WIDTH &&
           (painter->down.end - painter->down.start) * scale <= LCD_HEIGHT;
}

// A scrolling view has one more cell at some positions than at others. This allows for that, so
// that it is cropped at all positions or at none.
static bool needs_cropping(const View *view, uint32_t zoom) {
    return view->width + 2U * view->cell_size > LCD_WIDTH * zoom ||
           view->height + 2U * view->cell_size > LCD_HEIGHT * zoom;
}

static void choose_crop(BitmapPainter *painter, const View *view, bool is_cropped) {
    const Crop across = {0, view->columns * painter->layout.sprite_size};
    const Crop down = {0, view->rows * painter->layout.sprite_size};
    painter->across =
        is_cropped ? crop_to_window(view->scroll_x, view->width, view->scale) : across;
    painter->down = is_cropped ? crop_to_window(view->scroll_y, view->height, view->scale) : down;
    painter->cuts_cells = memcmp(&painter->across, &across, sizeof across) != 0 ||
                          memcmp(&painter->down, &down, sizeof down) != 0;
}

// The step is rounded down, so sampling starts as late in the first pixel as it can.
static uint32_t sampling_start(uint32_t scroll, uint32_t zoom) {
    return (scroll / zoom + 1) * ONE_PIXEL - 1 - ONE_PIXEL / zoom * (zoom - 1 - scroll % zoom);
}

static bool has_same_crop(const View *a, const View *b, bool is_cropped) {
    return a->width == b->width && a->height == b->height &&
           (!is_cropped || (a->scroll_x == b->scroll_x && a->scroll_y == b->scroll_y));
}

bool bitmap_draw_board(uint32_t buffer, PaintedCells *painted, const CellImageGrid *grid,
                       const Appearance *appearance, const GameState *game, LcdSetup *setup) {
    const View *view = &grid->view;
    const uint32_t zoom = hardware_zoom(game->pack, view->scale);
    const uint32_t scale = view->scale / zoom;
    BitmapPainter painter = {.layout = {canvas_of(buffer), 0, 0,
                                        grid->images.sprite_set.mode->sprite_size, scale,
                                        cell_visible_lines(game->pack, scale)},
                             .grid = grid,
                             .appearance = appearance,
                             .game = game};
    const bool is_cropped = needs_cropping(view, zoom);
    choose_crop(&painter, view, is_cropped);
    if (!fits_page(&painter)) {
        return false;
    }
    if (!has_same_crop(&painted->view, view, is_cropped)) {
        painted_cells_invalidate(painted);
    }
    painted_cells_update(painted, grid, paint_cell, &painter);
    if (view->scale > VIEW_MAX_SMOOTH_SCALE && appearance->floating_count > 0) {
        blit_floating_sprites(&painter, painted);
    }
    *setup = lcd_setup_for(view);
    show_page(setup, buffer, zoom);
    setup->start_x = sampling_start(view->scroll_x - painter.across.start * view->scale, zoom);
    setup->start_y[0] = sampling_start(view->scroll_y - painter.down.start * view->scale, zoom);
    return true;
}

void bitmap_free_first_page(void) {
    memcpy(canvas_of(1).pixel_pairs, canvas_of(0).pixel_pairs, LCD_WIDTH * LCD_HEIGHT);
    DISPCNT |= DISPCNT_SECOND_PAGE;
}
