// Each cell that may have changed is drawn alone, at one pixel to an art pixel, and only the art
// pixels that differ from the picture are enlarged onto it.
#include "platform/web/retouch.h"

#include <string.h>

#include "runtime/draw/cell.h"
#include "runtime/rules/sight.h"

enum {
    RUN = 32, // the cells of a column that sight.h tells of at once
    STRIDE = PACK_MAX_SPRITE_SIZE + PACK_MAX_SPRITE_SIZE % 2,
};

typedef struct {
    const GameState *game;
    const View *view;
    Screen one_cell;
    Canvas picture;
    Patch painted;
} Retoucher;

bool retouch_suits(const Screen *screen, const Pack *pack) {
    const View *view = &screen->view;
    const uint32_t scale = view->scale;
    return screen->kind == SCREEN_BOARD && screen->cast.figure_count == 0 &&
           cell_lit_lines(pack, scale) == scale && view->width % scale == 0 &&
           view->height % scale == 0 && view->scroll_x % scale == 0 && view->scroll_y % scale == 0;
}

// A bit for each cell from that one down. Only an object with poses has frames or facings.
static uint32_t suspects(const Screen *screen, const GameState *game, uint32_t column,
                         uint32_t row) {
    if (screen->cast.scenery || game->has_surroundings) {
        return UINT32_MAX;
    }
    const Wardrobe wardrobe = wardrobe_of(game->pack, screen->view.art_mode);
    uint32_t cells = sight_changed_column(game->engine, column, row);
    for (uint32_t object = 0; object < game->pack->objects.count; object++) {
        if (pack_costume(wardrobe.pack, wardrobe.mode, object)->poses) {
            cells |= sight_column(game->engine, object, column, row);
        }
    }
    return cells;
}

static void widen(Patch *patch, uint32_t x, uint32_t y, uint32_t side) {
    patch->left = x < patch->left ? x : patch->left;
    patch->top = y < patch->top ? y : patch->top;
    patch->right = x + side > patch->right ? x + side : patch->right;
    patch->bottom = y + side > patch->bottom ? y + side : patch->bottom;
}

static void retouch_art_pixel(Retoucher *retoucher, int32_t x, int32_t y, uint8_t colour) {
    const View *view = retoucher->view;
    if (x < view->x || x >= view->x + view->width || y < view->y || y >= view->y + view->height) {
        return;
    }
    const int32_t width = retoucher->picture.width;
    uint8_t *corner = (uint8_t *)retoucher->picture.pixel_pairs + y * width + x;
    if (*corner != colour) {
        for (int32_t line = 0; line < view->scale; line++) {
            memset(corner + line * width, colour, view->scale);
        }
        widen(&retoucher->painted, (uint32_t)x, (uint32_t)y, view->scale);
    }
}

static void retouch_cell(Retoucher *retoucher, uint16_t column, uint16_t row) {
    const View *view = retoucher->view;
    const uint16_t size = view->cell_size / view->scale;
    retoucher->one_cell.view = (View){.left = column,
                                      .top = row,
                                      .columns = 1,
                                      .rows = 1,
                                      .scale = 1,
                                      .width = size,
                                      .height = size,
                                      .cell_size = size,
                                      .art_mode = view->art_mode};
    uint16_t pairs[STRIDE * STRIDE / 2];
    screen_draw(&retoucher->one_cell, retoucher->game, (Canvas){pairs, STRIDE, size});
    for (int32_t y = 0; y < size; y++) {
        for (int32_t x = 0; x < size; x++) {
            retouch_art_pixel(retoucher, view_x_of(view, column) + x * view->scale,
                              view_y_of(view, row) + y * view->scale,
                              ((const uint8_t *)pairs)[y * STRIDE + x]);
        }
    }
}

Patch retouch(const Screen *screen, const GameState *game, Canvas picture) {
    const View *view = &screen->view;
    Retoucher retoucher = {game, view, *screen, picture, {picture.width, picture.height, 0, 0}};
    retoucher.one_cell.status_height = 0;
    for (uint16_t column = view->left; column < view->left + view->columns; column++) {
        uint32_t cells = 0;
        for (uint16_t row = view->top; row < view->top + view->rows; row++, cells >>= 1) {
            if ((row - view->top) % RUN == 0) {
                cells = suspects(screen, game, column, row);
            }
            if (cells & 1) {
                retouch_cell(&retoucher, column, row);
            }
        }
    }
    return retoucher.painted;
}
