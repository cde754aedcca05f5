// Draws the board into the back bank. It first copies over what the last picture changed. It then
// paints the characters that lie under a changed cell or a floating sprite that has moved, and
// those that have come into view.
#include "platform/nds/arm9/tile_board.h"

#include <string.h>

#include "runtime/rules/word.h"

// ---- Dirty characters ----

static EdgeRect characters_under(EdgeRect pixels) {
    const int32_t rounding = CHARACTER_SIDE - 1;
    return (EdgeRect){pixels.left >> 3, pixels.top >> 3, (pixels.right + rounding) >> 3,
                      (pixels.bottom + rounding) >> 3};
}

// The part of a box of characters that is in view.
typedef struct {
    int32_t first_column;
    int32_t end_column;
    uint32_t rows;
} VisibleBox;

static int32_t offset_within(int32_t offset, int32_t start, int32_t end) {
    return clamp_i32(offset, start, end) - start;
}

static VisibleBox clip_to_view(const DirtyRegion *dirty, EdgeRect box) {
    const EdgeRect *view = &dirty->in_view;
    return (VisibleBox){offset_within(box.left, view->left, view->right),
                        offset_within(box.right, view->left, view->right),
                        (1U << offset_within(box.bottom, view->top, view->bottom)) -
                            (1U << offset_within(box.top, view->top, view->bottom))};
}

// Starts a picture that shows `window`. The characters that are not in `kept` are dirty.
static void dirty_region_start(DirtyRegion *dirty, EdgeRect window, EdgeRect kept) {
    dirty->in_view = characters_under(window);
    const VisibleBox all = clip_to_view(dirty, dirty->in_view);
    const VisibleBox old = clip_to_view(dirty, kept);
    for (int32_t column = 0; column < CELL_LAYER_COLUMNS; column++) {
        const bool is_old = column >= old.first_column && column < old.end_column;
        dirty->columns[column] = column < all.end_column ? all.rows & ~(is_old ? old.rows : 0) : 0;
    }
}

// `box` is in pixels, and may be out of view.
static void dirty_region_add(DirtyRegion *dirty, EdgeRect box) {
    const VisibleBox part = clip_to_view(dirty, characters_under(box));
    for (int32_t column = part.first_column; column < part.end_column; column++) {
        dirty->columns[column] |= part.rows;
    }
}

// Removes a rectangle of dirty characters and stores it in `box`. Returns false if none is left.
// Lines are painted across, so a wide box is cheaper than a tall one.
static bool dirty_region_take(DirtyRegion *dirty, EdgeRect *box) {
    uint32_t *columns = dirty->columns;
    int32_t first = 0;
    while (first < CELL_LAYER_COLUMNS && columns[first] == 0) {
        first++;
    }
    if (first == CELL_LAYER_COLUMNS) {
        return false;
    }
    const uint32_t top = lowest_bit(columns[first]);
    uint32_t shared = columns[first];
    int32_t end = first;
    for (; end < CELL_LAYER_COLUMNS && columns[end] >> top & 1; end++) {
        shared &= columns[end];
    }
    const uint32_t height = lowest_bit(~(shared >> top));
    for (int32_t column = first; column < end; column++) {
        columns[column] &= ~(((1U << height) - 1) << top);
    }
    const EdgeRect *view = &dirty->in_view;
    *box = (EdgeRect){view->left + first, view->top + (int32_t)top, view->left + end,
                      view->top + (int32_t)(top + height)};
    return true;
}

// ---- The board ----

_Static_assert(PACK_SCENERY_CHARACTER_BYTES + PACK_SCENERY_MAX_LAYERS * 4 * VRAM_MAP_BLOCK <=
                   CELL_LAYER_MAP_OFFSET,
               "any scenery fits below the cell layer");

void tile_board_init(TileBoard *board) {
    board->front = 0;
    board->layers[0].scenery = board->layers[1].scenery = NULL;
    cell_grids_init(&board->cells);
    tile_board_invalidate(board);
}

void tile_board_invalidate(TileBoard *board) {
    board->kept = (EdgeRect){0};
    board->stale_in_back = (DirtyRegion){0};
    board->floating_count = 0;
    cell_grids_invalidate(&board->cells);
}

static uint8_t *bank_of(uint32_t buffer) {
    return VRAM + buffer * VRAM_BANK;
}

void tile_board_sync_back(TileBoard *board) {
    for (EdgeRect box; dirty_region_take(&board->stale_in_back, &box);) {
        cell_layer_copy(bank_of(1 - board->front), bank_of(board->front), box);
    }
}

static void add_changed_cells(DirtyRegion *dirty, const CellImageGrid *grid) {
    const int32_t size = grid->view.cell_size;
    for (int32_t column = 0; column < grid->view.columns; column++) {
        const int32_t x = (grid->view.left + column) * size;
        for (uint32_t rows = grid->dirty_rows[column]; rows != 0;) {
            // Adding its lowest bit carries through the first run of rows.
            const uint32_t rest = rows & (rows + (rows & -rows));
            const int32_t first = grid->view.top + (int32_t)lowest_bit(rows);
            const int32_t last = grid->view.top + (int32_t)highest_bit(rows ^ rest);
            dirty_region_add(dirty, (EdgeRect){x, first * size, x + size, (last + 1) * size});
            rows = rest;
        }
    }
}

static void add_changed_floating_sprites(DirtyRegion *dirty, TileBoard *board,
                                         const Screen *screen) {
    const Appearance *appearance = &screen->appearance;
    for (uint32_t i = 0; i < appearance->floating_count; i++) {
        const PaintedSprite floating = {
            floating_sprite_box(&screen->view, &appearance->floating_sprites[i]),
            appearance->floating_sprites[i].sprite};
        const bool has_old = i < board->floating_count;
        if (!has_old || memcmp(&floating, &board->floating_sprites[i], sizeof floating) != 0) {
            dirty_region_add(dirty, has_old ? board->floating_sprites[i].box : floating.box);
            dirty_region_add(dirty, floating.box);
            board->floating_sprites[i] = floating;
        }
    }
    for (uint32_t i = appearance->floating_count; i < board->floating_count; i++) {
        dirty_region_add(dirty, board->floating_sprites[i].box);
    }
    board->floating_count = appearance->floating_count;
}

static void draw_cell_layer(TileBoard *board, const Screen *screen) {
    const View *view = &screen->view;
    const int32_t x = view->x - view_x_of(view, 0);
    const int32_t y = view->y - view_y_of(view, 0);
    DirtyRegion dirty;
    dirty_region_start(&dirty, (EdgeRect){x, y, x + view->width, y + view->height}, board->kept);
    for (uint32_t i = 0; i < CELL_GRID_COUNT; i++) {
        add_changed_cells(&dirty, &board->cells.grids[i]);
    }
    add_changed_floating_sprites(&dirty, board, screen);
    board->kept = dirty.in_view;
    board->stale_in_back = dirty;
    for (EdgeRect box; dirty_region_take(&dirty, &box);) {
        cell_layer_paint(bank_of(board->front), &board->cells, box);
    }
}

static void draw_scenery(TileBoard *board, const Screen *screen, const Pack *pack,
                         UpperSetup *setup) {
    SceneryLayers *layers = &board->layers[board->front];
    if (layers->scenery != screen->appearance.scenery) {
        const SceneryVram vram = {bank_of(board->front), CELL_LAYER_MAP_OFFSET, LCD_WIDTH,
                                  LCD_HEIGHT};
        scenery_layers_load(layers, vram, pack, screen->appearance.scenery);
    }
    scenery_layers_draw(layers, &screen->view, screen->appearance.idle_ms);
    scenery_layers_finish(layers);
    setup->mode |= scenery_layers_show(layers, setup->backgrounds, setup->scrolls);
}

static UpperSetup cell_layer_setup(uint32_t buffer, const View *view) {
    const uint32_t base = buffer * VRAM_BANK / VRAM_BASE_STEP;
    return (UpperSetup){
        .mode = DISPCNT_TEXT_TILES | DISPCNT_BG0 | base << DISPCNT_CHARACTER_BASE_SHIFT |
                base << DISPCNT_MAP_BASE_SHIFT,
        .backgrounds = {BGCNT_64_BY_32 | BGCNT_256_COLOURS | PRIORITY_OF_SPRITES |
                        CELL_LAYER_CHARACTERS_OFFSET / VRAM_BLOCK << BGCNT_CHARACTER_BLOCK_SHIFT |
                        CELL_LAYER_MAP_OFFSET / VRAM_MAP_BLOCK << BGCNT_MAP_BLOCK_SHIFT},
        .scrolls = {lcd_scroll(-view_x_of(view, 0), -view_y_of(view, 0))},
        .x = view->x,
        .y = view->y,
        .width = view->width,
        .height = view->height,
    };
}

UpperSetup tile_board_draw(TileBoard *board, const Screen *screen, const Pack *pack) {
    tile_board_sync_back(board);
    board->front = 1 - board->front;
    draw_cell_layer(board, screen);
    UpperSetup setup = cell_layer_setup(board->front, &screen->view);
    if (screen->appearance.scenery) {
        draw_scenery(board, screen, pack, &setup);
    }
    return setup;
}
