// Every picture is drawn into the buffer that is off screen, and then the two change places. A
// buffer is a bitmap page or a pair of tile maps. Tiles share VRAM with the first page, so a change
// between the two kinds always goes by way of the second.
#include "platform/gba/display.h"

#include <string.h>

#include "platform/gba/bitmap.h"
#include "platform/gba/tile_map.h"
#include "runtime/rules/sight.h"

_Static_assert(LCD_WIDTH / VIEW_LEAST_CELL_SIZE <= GRID_COLUMNS &&
                   LCD_HEIGHT / VIEW_LEAST_CELL_SIZE <= GRID_ROWS,
               "a grid holds any view");

static void forget_surfaces(Display *display) {
    surface_forget(&display->surfaces[0]);
    surface_forget(&display->surfaces[1]);
}

void display_init(Display *display) {
    display->is_blank = true;
    display->is_tiled = false;
    display->front = 1;
    forget_surfaces(display);
    look_grid_init(&display->grid);
}

static uint32_t back(const Display *display) {
    return 1 - display->front;
}

static void flip(Display *display, LcdSetup setup) {
    lcd_show(&setup);
    display->front = back(display);
}

static void leave_tiles(Display *display) {
    if (display->is_tiled) {
        display->is_tiled = false;
        display->front = 0;
        forget_surfaces(display);
    }
}

static void prepare_for_tiles(Display *display) {
    if (display->front == 0) {
        bitmap_vacate_first_page();
        display->front = 1;
    }
    forget_surfaces(display);
    characters_reset(&display->characters);
}

static void evict_hidden_characters(Display *display) {
    characters_unpin_all(&display->characters);
    tile_map_pin(display->front, &display->surfaces[display->front].view, &display->characters);
    characters_evict(&display->characters);
}

static bool draw_tiles(Display *display, const Pack *pack) {
    return tile_map_draw(back(display), &display->surfaces[back(display)], &display->grid,
                         &display->characters, pack);
}

// False, with the screen as it was, if the grid has too many looks.
static bool show_as_tiles(Display *display, const Pack *pack) {
    if (!display->is_tiled) {
        prepare_for_tiles(display);
    }
    bool is_drawn = draw_tiles(display, pack);
    if (!is_drawn && display->is_tiled) {
        evict_hidden_characters(display);
        is_drawn = draw_tiles(display, pack);
    }
    if (is_drawn) {
        display->is_tiled = true;
        flip(display, tile_map_setup(back(display), &display->grid.view));
    }
    return is_drawn;
}

static void show_board(Display *display, const Screen *screen, Engine *engine) {
    const View *view = &screen->view;
    look_grid_update(&display->grid, engine, screen);
    surface_note_changes(&display->surfaces[0], &display->grid);
    surface_note_changes(&display->surfaces[1], &display->grid);
    lcd_wait_until_shown();
    if (view->cell_size == CELL_SIZE * view->scale && view->scale <= LARGEST_TILED_SCALE &&
        !display->is_too_busy) {
        if (show_as_tiles(display, engine->pack)) {
            return;
        }
        display->is_too_busy = true;
    }
    leave_tiles(display);
    flip(display, bitmap_draw_board(back(display), &display->surfaces[back(display)],
                                    &display->grid, &screen->cast, engine));
}

static void show_page(Display *display, const Page *page, const Pack *pack) {
    lcd_wait_until_shown();
    leave_tiles(display);
    surface_forget(&display->surfaces[back(display)]);
    flip(display, bitmap_draw_page(back(display), pack, page));
}

void display_update(Display *display, const Screen *screen, Engine *engine) {
    bool is_new = display->is_blank || screen->revision != display->revision;
    if (is_new) {
        display->is_blank = false;
        display->is_too_busy = false;
        display->revision = screen->revision;
        look_grid_forget(&display->grid);
    }
    if (screen->kind == SCREEN_PAGE) {
        if (is_new) {
            show_page(display, &screen->page, engine->pack);
        }
    } else if (sight_has_changes(engine) || screen->cast.beat != display->grid.beat ||
               screen->cast.stacking != display->grid.stacking ||
               memcmp(&screen->view, &display->grid.view, sizeof(View)) != 0) {
        show_board(display, screen, engine);
    }
}
