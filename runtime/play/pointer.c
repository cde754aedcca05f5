// A click becomes a press of a button, so it can do nothing that the buttons cannot.
#include "runtime/play/pointer.h"

#include "format/art.h"
#include "runtime/rules/sight.h"

enum {
    NO_OPTION = -1,
};

static int32_t magnitude(int32_t value) {
    return value < 0 ? -value : value;
}

static int32_t option_at(const Play *play, int32_t x, int32_t y) {
    const Page *page = &play->screen.page;
    if (play->screen.kind != SCREEN_PAGE || play->menu.count == 0 ||
        magnitude(x - play->screen_width / 2) > page->option_reach * page->zoom) {
        return NO_OPTION;
    }
    const int32_t below_top = y - page->menu_top * page->zoom;
    const int32_t row = below_top / (page->option_height * page->zoom);
    return below_top >= 0 && row < play->menu.count ? row : NO_OPTION;
}

// From the middle of a cell to a pixel, along one direction, in half pixels.
static int32_t offset_from(int32_t cell, int32_t cell_pixels, int32_t pixel) {
    return 2 * pixel + 1 - (2 * cell + 1) * cell_pixels;
}

// With no player, directions are taken from the middle of the view.
static uint32_t button_on_board(const Play *play, int32_t x, int32_t y) {
    const View *view = &play->screen.view;
    uint32_t column = view->left + view->columns / 2U;
    uint32_t row = view->top + view->rows / 2U;
    if (sight_find_player(play->game.engine, &column, &row)) {
        column += play->screen.cast.left;
        row += play->screen.cast.top;
    }
    const int32_t cell_pixels = view->cell_size;
    const int32_t across =
        offset_from((int32_t)column - view->left, cell_pixels, x - view_x_of(view, view->left));
    const int32_t down =
        offset_from((int32_t)row - view->top, cell_pixels, y - view_y_of(view, view->top));
    if (magnitude(across) < cell_pixels && magnitude(down) < cell_pixels) {
        return BUTTON_ACTION;
    }
    if (magnitude(across) >= magnitude(down)) {
        return across < 0 ? BUTTON_LEFT : BUTTON_RIGHT;
    }
    return down < 0 ? BUTTON_UP : BUTTON_DOWN;
}

void pointer_move(Play *play, int32_t x, int32_t y) {
    const int32_t option = option_at(play, x, y);
    if (option != NO_OPTION) {
        play_select(play, (uint8_t)option);
    }
}

void pointer_click(Play *play, int32_t x, int32_t y) {
    if (play->screen.kind == SCREEN_BOARD) {
        buttons_press(&play->buttons, button_on_board(play, x, y));
    } else if (play->menu.count == 0 || option_at(play, x, y) != NO_OPTION) {
        pointer_move(play, x, y);
        buttons_press(&play->buttons, BUTTON_ACTION);
    }
}
