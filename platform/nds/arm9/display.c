// Draws both screens. Everything that can be done in RAM comes before the wait for VRAM to be free.
// So after a late picture, the next one needs little of the vertical blank, and is on time again.
#include "platform/nds/arm9/display.h"

#include <string.h>

// ---- Pages ----

enum {
    BITMAP_BYTES = 256 * 256,
};

static void page_layer_init(PageLayer *layer, uint8_t *vram, uint32_t offset) {
    layer->vram = vram;
    layer->offset = offset;
    layer->front = 0;
    layer->stale_in_back = 0;
    layer->painted.is_painted = false;
}

// Touches no VRAM. Returns the stripes that have changed.
static StripeMask page_layer_paint(PageLayer *layer, const Pack *pack, const Page *page) {
    const Canvas canvas = {(uint16_t *)layer->canvas, LCD_WIDTH, LCD_HEIGHT};
    return page_update(&layer->painted, pack, page, canvas);
}

static uint32_t bitmap_offset(const PageLayer *layer, uint32_t buffer) {
    return layer->offset + buffer * BITMAP_BYTES;
}

static void copy_stripes(PageLayer *layer, StripeMask stripes) {
    uint8_t *bitmap = layer->vram + bitmap_offset(layer, 1 - layer->front);
    for (size_t y = 0; stripes != 0; stripes >>= 1, y += STRIPE_ROWS) {
        if (stripes & 1) {
            memcpy(bitmap + y * LCD_WIDTH, layer->canvas + y, STRIPE_ROWS * sizeof *layer->canvas);
        }
    }
}

// These two write to the back bitmap, which must be off screen by then.
// This one does part of the next flip's work in advance.
static void page_layer_sync_back(PageLayer *layer) {
    copy_stripes(layer, layer->stale_in_back);
    layer->stale_in_back = 0;
}

// A flip swaps the bitmaps if anything has changed, and returns the BGCNT that shows the canvas.
static uint16_t page_layer_flip(PageLayer *layer, StripeMask changed) {
    if (changed != 0) {
        copy_stripes(layer, layer->stale_in_back | changed);
        layer->stale_in_back = changed;
        layer->front = 1 - layer->front;
    }
    const uint32_t block = bitmap_offset(layer, layer->front) / VRAM_BLOCK;
    return (uint16_t)(BGCNT_BITMAP_256_BY_256 | block << BGCNT_MAP_BLOCK_SHIFT);
}

// ---- Both screens ----

void display_init(Display *display) {
    display->is_blank = true;
    tile_board_init(&display->board);
    page_layer_init(&display->upper, VRAM, UPPER_PAGES_OFFSET);
    page_layer_init(&display->lower, LOWER_VRAM, 0);
}

// Does the part of the upper screen's work that needs no VRAM. Returns a page's changed stripes.
static StripeMask begin_upper(Display *display, const Screen *screen, GameState *game) {
    if (screen->revision != display->drawn.revision) {
        tile_board_invalidate(&display->board);
    }
    display->is_blank = false;
    display->drawn = drawn_state_capture(screen, game);
    if (screen->kind == SCREEN_PAGE) {
        return page_layer_paint(&display->upper, game->pack, &screen->page);
    }
    cell_grids_update(&display->board.cells, game, screen);
    return 0;
}

static UpperSetup finish_upper(Display *display, const Screen *screen, const Pack *pack,
                               StripeMask stripes) {
    if (screen->kind == SCREEN_BOARD) {
        return tile_board_draw(&display->board, screen, pack);
    }
    return (UpperSetup){
        .mode = DISPCNT_BG3_IS_BITMAP | DISPCNT_BG3,
        .backgrounds = {[BACKGROUNDS - 1] = page_layer_flip(&display->upper, stripes)},
        .width = LCD_WIDTH,
        .height = LCD_HEIGHT};
}

void display_update(Display *display, DualScreenPlay *dual) {
    const Screen *screen = &dual->play.screen;
    GameState *game = &dual->play.game;
    const bool is_stale = display->is_blank || screen_needs_redraw(&display->drawn, screen, game);
    const StripeMask lower_stripes = page_layer_paint(&display->lower, game->pack, &dual->lower);
    if (!is_stale && lower_stripes == 0) {
        return;
    }
    const StripeMask upper_stripes = is_stale ? begin_upper(display, screen, game) : 0;
    lcd_wait_until_shown();
    if (is_stale) {
        display->setup.upper = finish_upper(display, screen, game->pack, upper_stripes);
    }
    display->setup.lower_bitmap = page_layer_flip(&display->lower, lower_stripes);
    lcd_show(&display->setup);
}

void display_prepare_next(Display *display) {
    lcd_wait_until_shown();
    tile_board_sync_back(&display->board);
    page_layer_sync_back(&display->upper);
    page_layer_sync_back(&display->lower);
}
