// Draws the board into the back bank. It first copies over what the last picture changed. It then
// paints the characters that lie under a changed cell or a floating sprite that has moved, and
// those that have come into view.
#include "platform/nds/arm9/tile_board.h"

#include <string.h>

#include "platform/nds/arm9/cell_layer.h"
#include "runtime/rules/word.h"

// ---- Dirty characters ----

static Box characters_under(Box pixels) {
    const int32_t rounding = CHARACTER_SIDE - 1;
    return (Box){pixels.left >> 3, pixels.top >> 3, (pixels.right + rounding) >> 3,
                 (pixels.bottom + rounding) >> 3};
}

// The part of a box of characters that is in view.
typedef struct {
    int32_t first_column;
    int32_t end_column;
    uint32_t rows;
} Part;

static int32_t place_within(int32_t place, int32_t start, int32_t end) {
    return place < start ? 0 : (place < end ? place : end) - start;
}

static Part part_of(const Damage *damage, Box box) {
    const Box *view = &damage->in_view;
    return (Part){place_within(box.left, view->left, view->right),
                  place_within(box.right, view->left, view->right),
                  (1U << place_within(box.bottom, view->top, view->bottom)) -
                      (1U << place_within(box.top, view->top, view->bottom))};
}

// Starts a picture that shows `window`. The characters that are not in `kept` are dirty.
static void damage_start(Damage *damage, Box window, Box kept) {
    damage->in_view = characters_under(window);
    const Part all = part_of(damage, damage->in_view);
    const Part old = part_of(damage, kept);
    for (int32_t column = 0; column < RING_COLUMNS; column++) {
        const bool is_old = column >= old.first_column && column < old.end_column;
        damage->columns[column] = column < all.end_column ? all.rows & ~(is_old ? old.rows : 0) : 0;
    }
}

// `box` is in pixels, and may be out of view.
static void damage_add(Damage *damage, Box box) {
    const Part part = part_of(damage, characters_under(box));
    for (int32_t column = part.first_column; column < part.end_column; column++) {
        damage->columns[column] |= part.rows;
    }
}

// Removes a rectangle of dirty characters and stores it in `box`. Returns false if none is left.
// Lines are painted across, so a wide box is cheaper than a tall one.
static bool damage_take(Damage *damage, Box *box) {
    uint32_t *columns = damage->columns;
    int32_t first = 0;
    while (first < RING_COLUMNS && columns[first] == 0) {
        first++;
    }
    if (first == RING_COLUMNS) {
        return false;
    }
    const uint32_t top = lowest_bit(columns[first]);
    uint32_t shared = columns[first];
    int32_t end = first;
    for (; end < RING_COLUMNS && columns[end] >> top & 1; end++) {
        shared &= columns[end];
    }
    const uint32_t height = lowest_bit(~(shared >> top));
    for (int32_t column = first; column < end; column++) {
        columns[column] &= ~(((1U << height) - 1) << top);
    }
    const Box *view = &damage->in_view;
    *box = (Box){view->left + first, view->top + (int32_t)top, view->left + end,
                 view->top + (int32_t)(top + height)};
    return true;
}

// ---- The board ----

_Static_assert(PACK_SCENERY_CHARACTER_BYTES + PACK_SCENERY_MAX_LAYERS * 4 * VRAM_MAP_BLOCK <=
                   RING_MAP_PLACE,
               "any scenery fits below the ring");

void tile_board_init(TileBoard *board) {
    board->front = 0;
    board->layers[0].scenery = board->layers[1].scenery = NULL;
    cells_init(&board->cells);
    tile_board_forget(board);
}

void tile_board_forget(TileBoard *board) {
    board->kept = (Box){0};
    board->lag = (Damage){0};
    board->figure_count = 0;
    cells_forget(&board->cells);
}

static uint8_t *bank_of(uint32_t buffer) {
    return VRAM + buffer * VRAM_BANK;
}

void tile_board_catch_up(TileBoard *board) {
    for (Box box; damage_take(&board->lag, &box);) {
        ring_copy(bank_of(1 - board->front), bank_of(board->front), box);
    }
}

static void add_changed_cells(Damage *damage, const LookGrid *grid) {
    const int32_t size = grid->view.cell_size;
    for (int32_t column = 0; column < grid->view.columns; column++) {
        const int32_t x = (grid->view.left + column) * size;
        for (uint32_t rows = grid->reread[column]; rows != 0;) {
            // Adding its lowest bit carries through the first run of rows.
            const uint32_t rest = rows & (rows + (rows & -rows));
            const int32_t first = grid->view.top + (int32_t)lowest_bit(rows);
            const int32_t last = grid->view.top + (int32_t)highest_bit(rows ^ rest);
            damage_add(damage, (Box){x, first * size, x + size, (last + 1) * size});
            rows = rest;
        }
    }
}

static void add_changed_figures(Damage *damage, TileBoard *board, const Screen *screen) {
    const Cast *cast = &screen->cast;
    for (uint32_t i = 0; i < cast->figure_count; i++) {
        const PaintedFigure figure = {painter_figure_box(&screen->view, &cast->figures[i]),
                                      cast->figures[i].sprite};
        const bool has_old = i < board->figure_count;
        if (!has_old || memcmp(&figure, &board->figures[i], sizeof figure) != 0) {
            damage_add(damage, has_old ? board->figures[i].box : figure.box);
            damage_add(damage, figure.box);
            board->figures[i] = figure;
        }
    }
    for (uint32_t i = cast->figure_count; i < board->figure_count; i++) {
        damage_add(damage, board->figures[i].box);
    }
    board->figure_count = cast->figure_count;
}

static void draw_ring(TileBoard *board, const Screen *screen) {
    const View *view = &screen->view;
    const int32_t x = view->x - view_x_of(view, 0);
    const int32_t y = view->y - view_y_of(view, 0);
    Damage damage;
    damage_start(&damage, (Box){x, y, x + view->width, y + view->height}, board->kept);
    for (uint32_t i = 0; i < CELL_GRIDS; i++) {
        add_changed_cells(&damage, &board->cells.grids[i]);
    }
    add_changed_figures(&damage, board, screen);
    board->kept = damage.in_view;
    board->lag = damage;
    for (Box box; damage_take(&damage, &box);) {
        painter_paint(bank_of(board->front), &board->cells, box);
    }
}

static void draw_scenery(TileBoard *board, const Screen *screen, const Pack *pack,
                         UpperSetup *setup) {
    SceneryLayers *layers = &board->layers[board->front];
    if (layers->scenery != screen->cast.scenery) {
        const SceneryRoom room = {bank_of(board->front), RING_MAP_PLACE, LCD_WIDTH, LCD_HEIGHT};
        scenery_layers_load(layers, room, pack, screen->cast.scenery);
    }
    scenery_layers_draw(layers, &screen->view, screen->cast.idle_ms);
    scenery_layers_finish(layers);
    setup->mode |= scenery_layers_show(layers, setup->backgrounds, setup->scrolls);
}

static UpperSetup ring_setup(uint32_t buffer, const View *view) {
    const uint32_t base = buffer * VRAM_BANK / VRAM_BASE_STEP;
    return (UpperSetup){
        .mode = DISPCNT_TEXT_TILES | DISPCNT_BG0 | base << DISPCNT_CHARACTER_BASE_SHIFT |
                base << DISPCNT_MAP_BASE_SHIFT,
        .backgrounds = {BGCNT_64_BY_32 | BGCNT_256_COLOURS | PRIORITY_OF_SPRITES |
                        RING_CHARACTERS_PLACE / VRAM_BLOCK << BGCNT_CHARACTER_BLOCK_SHIFT |
                        RING_MAP_PLACE / VRAM_MAP_BLOCK << BGCNT_MAP_BLOCK_SHIFT},
        .scrolls = {lcd_scroll(-view_x_of(view, 0), -view_y_of(view, 0))},
        .x = view->x,
        .y = view->y,
        .width = view->width,
        .height = view->height,
    };
}

void tile_board_read(TileBoard *board, const Screen *screen, Engine *engine) {
    cells_update(&board->cells, engine, screen);
}

UpperSetup tile_board_draw(TileBoard *board, const Screen *screen, const Pack *pack) {
    tile_board_catch_up(board);
    board->front = 1 - board->front;
    draw_ring(board, screen);
    UpperSetup setup = ring_setup(board->front, &screen->view);
    if (screen->cast.scenery) {
        draw_scenery(board, screen, pack, &setup);
    }
    return setup;
}
