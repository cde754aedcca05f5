// Keeps the page's canvas equal to screen_draw()'s picture. The picture is held as palette indexes.
// Turning those into colours costs more than drawing them, both here and in the browser, so only a
// rectangle round the changes is converted and sent.
//
// While the view stands still, the consoles' CellImageGrid says which cells have changed, and only
// those are drawn again. A browser's view can be far larger than one grid, so it is divided into
// blocks. Any other change draws the whole screen, and compares it with the one before.

#include <string.h>

#include "format/art.h"
#include "platform/web/internal.h"
#include "runtime/draw/image_grid.h"
#include "runtime/draw/redraw.h"
#include "runtime/draw/scenery.h"
#include "runtime/rules/board_query.h"

IMPORTED(void, show_patch, const uint32_t *colours, int32_t left, int32_t top, int32_t width,
         int32_t height);

// Up to GRID_COLUMNS by GRID_ROWS of the cells in view.
typedef struct {
    CellImageGrid grid;
    PaintedCells painted;
} ViewBlock;

static struct {
    size_t capacity; // in pixels
    uint8_t *indexes;
    uint8_t *earlier_indexes;
    uint32_t *colours;
    DrawnState drawn;
    uint32_t scenery_ms;
    uint32_t block_capacity;
    ViewBlock *blocks;
} shown;

// Memory is never freed, so a window that is dragged larger must not ask for it at each step.
static void reserve_pixels(size_t pixels) {
    if (pixels > shown.capacity) {
        shown.capacity = 2 * pixels;
        shown.indexes = reserve(shown.capacity);
        shown.earlier_indexes = reserve(shown.capacity);
        shown.colours = reserve(shown.capacity * sizeof *shown.colours);
    }
}

// This libc's memcmp() compares a byte at a time. The last word may reach into the next row.
static bool row_has_changed(int32_t row, int32_t width) {
    for (int32_t at = row * width; at < (row + 1) * width; at += (int32_t)sizeof(uint64_t)) {
        uint64_t words[2];
        memcpy(&words[0], shown.indexes + at, sizeof *words);
        memcpy(&words[1], shown.earlier_indexes + at, sizeof *words);
        if (words[0] != words[1]) {
            return true;
        }
    }
    return false;
}

static void show(const Play *play, EdgeRect patch) {
    const Pack *pack = play->game.pack;
    const PackList list = pack_art(pack)->palette;
    const uint32_t *entries = pack_at(pack, list.at);
    uint32_t palette[PACK_MAX_COLOURS] = {0};
    for (uint32_t i = 0; i < list.count; i++) {
        palette[i] = __builtin_bswap32(entries[i] << 8 | 0xFF);
    }
    uint32_t *colour = shown.colours;
    for (int32_t y = patch.top; y < patch.bottom; y++) {
        const uint8_t *row = shown.indexes + y * play->screen_width;
        for (int32_t x = patch.left; x < patch.right; x++) {
            *colour++ = palette[row[x]];
        }
    }
    show_patch(shown.colours, patch.left, patch.top, patch.right - patch.left,
               patch.bottom - patch.top);
}

static Canvas canvas_of(const Play *play) {
    return (Canvas){(uint16_t *)shown.indexes, play->screen_width, play->screen_height};
}

static EdgeRect redraw(Play *play, bool is_lost) {
    reserve_pixels((size_t)play->screen_width * play->screen_height);
    uint8_t *spare = shown.earlier_indexes;
    shown.earlier_indexes = shown.indexes;
    shown.indexes = spare;
    screen_redraw(&shown.drawn, &play->screen, &play->game, canvas_of(play));
    EdgeRect patch = {.right = play->screen_width, .bottom = play->screen_height};
    while (!is_lost && patch.top < patch.bottom && !row_has_changed(patch.top, patch.right)) {
        patch.top++;
    }
    while (!is_lost && patch.top < patch.bottom &&
           !row_has_changed(patch.bottom - 1, patch.right)) {
        patch.bottom--;
    }
    return patch;
}

// ---- Repainting cells ----

typedef struct {
    const Play *play;
    const ViewBlock *block;
    Screen part;    // the game's screen, with its view narrowed
    EdgeRect patch; // around all that has been painted
} Repaint;

// Returns the view narrowed to some of its cells, counted from its first. They stay where they are
// on screen, and are cut off at the view's far edges.
static View view_part(View view, int32_t column, int32_t row, int32_t columns, int32_t rows) {
    View part = view;
    part.left = (uint16_t)(view.left + column);
    part.top = (uint16_t)(view.top + row);
    part.columns = (uint16_t)min_i32(columns, view.columns - column);
    part.rows = (uint16_t)min_i32(rows, view.rows - row);
    part.scroll_x = column == 0 ? view.scroll_x : 0;
    part.scroll_y = row == 0 ? view.scroll_y : 0;
    part.x = (uint16_t)(view_x_of(&view, part.left) + part.scroll_x);
    part.y = (uint16_t)(view_y_of(&view, part.top) + part.scroll_y);
    const int32_t right = min_i32(view_x_of(&view, part.left + columns), view.x + view.width);
    const int32_t bottom = min_i32(view_y_of(&view, part.top + rows), view.y + view.height);
    part.width = (uint16_t)(right - part.x);
    part.height = (uint16_t)(bottom - part.y);
    return part;
}

static void extend_rect(EdgeRect *patch, EdgeRect other) {
    patch->left = min_i32(patch->left, other.left);
    patch->top = min_i32(patch->top, other.top);
    patch->right = max_i32(patch->right, other.right);
    patch->bottom = max_i32(patch->bottom, other.bottom);
}

static bool repaint_cell(void *context, uint32_t column, uint32_t row, CellImageId image) {
    (void)image;
    Repaint *repaint = context;
    const Play *play = repaint->play;
    const View cell = view_part(repaint->block->grid.view, (int32_t)column, (int32_t)row, 1, 1);
    const EdgeRect patch = {cell.x, cell.y, cell.x + cell.width, cell.y + cell.height};
    for (int32_t y = patch.top; y < patch.bottom; y++) {
        memset(shown.indexes + y * play->screen_width + cell.x, PACK_COLOUR_BACKGROUND, cell.width);
    }
    repaint->part.view = cell;
    screen_draw_window(&repaint->part, &play->game, canvas_of(play));
    extend_rect(&repaint->patch, patch);
    return true;
}

static bool skip_cell(void *context, uint32_t column, uint32_t row, CellImageId image) {
    (void)context, (void)column, (void)row, (void)image;
    return true;
}

// The consoles animate scenery by changing its tiles' pixels, so the grid does not follow it.
static void invalidate_animated_scenery(ViewBlock *block, const Appearance *appearance) {
    const View *view = &block->grid.view;
    for (uint16_t column = 0; column < view->columns; column++) {
        for (uint16_t row = 0; row < view->rows; row++) {
            const View cell = view_part(*view, column, row, 1, 1);
            const SceneryWindow window = scenery_window(&cell, appearance->idle_ms);
            if (scenery_has_changed(block->grid.images.sprite_set.pack, appearance->scenery,
                                    &window, shown.scenery_ms)) {
                painted_cells_invalidate_cell(&block->painted, column, row);
            }
        }
    }
}

static void update_block(Repaint *repaint, ViewBlock *block, bool will_redraw) {
    const Appearance *appearance = &repaint->part.appearance;
    if (repaint->part.revision != shown.drawn.revision) {
        image_grid_invalidate(&block->grid);
    }
    image_grid_update(&block->grid, &repaint->play->game, &repaint->part);
    painted_cells_note_changes(&block->painted, &block->grid);
    if (!will_redraw && appearance->scenery && appearance->scenery->animations.count > 0) {
        invalidate_animated_scenery(block, appearance);
    }
    // The first call is for where the floating sprites are now, and the second for the next frame.
    painted_cells_invalidate_floating(&block->painted, &block->grid.view, appearance);
    repaint->block = block;
    painted_cells_update(&block->painted, &block->grid, will_redraw ? skip_cell : repaint_cell,
                         repaint);
    painted_cells_invalidate_floating(&block->painted, &block->grid.view, appearance);
}

static void reserve_blocks(uint32_t count) {
    if (count > shown.block_capacity) {
        shown.block_capacity = 2 * count;
        shown.blocks = reserve(shown.block_capacity * sizeof *shown.blocks);
        for (uint32_t i = 0; i < shown.block_capacity; i++) {
            image_grid_init(&shown.blocks[i].grid);
        }
    }
}

// Repaints the cells that have changed, and returns the rectangle round them. If the whole screen
// is about to be redrawn, it only records what each cell will show.
static EdgeRect update_cells(const Play *play, bool will_redraw) {
    const View view = play->screen.view;
    Repaint repaint = {play, NULL, play->screen, {INT32_MAX, INT32_MAX, 0, 0}};
    reserve_blocks((view.columns / GRID_COLUMNS + 1U) * (view.rows / GRID_ROWS + 1U));
    ViewBlock *block = shown.blocks;
    for (int32_t column = 0; column < view.columns; column += GRID_COLUMNS) {
        for (int32_t row = 0; row < view.rows; row += GRID_ROWS) {
            repaint.part.view = view_part(view, column, row, GRID_COLUMNS, GRID_ROWS);
            update_block(&repaint, block++, will_redraw);
        }
    }
    // The rest miss this frame's changes, and may be needed again when the view scrolls.
    for (; block < shown.blocks + shown.block_capacity; block++) {
        image_grid_invalidate(&block->grid);
    }
    shown.scenery_ms = play->screen.appearance.idle_ms;
    return repaint.patch;
}

void picture_update(Play *play, bool is_lost) {
    if (!is_lost && !screen_needs_redraw(&shown.drawn, &play->screen, &play->game)) {
        return;
    }
    const Screen *screen = &play->screen;
    const DrawnState now = drawn_state_capture(&play->screen, &play->game);
    const bool will_redraw = is_lost || now.revision != shown.drawn.revision ||
                             memcmp(&now.view, &shown.drawn.view, sizeof now.view) != 0;
    EdgeRect patch = screen->kind == SCREEN_BOARD ? update_cells(play, will_redraw) : (EdgeRect){0};
    if (will_redraw) {
        patch = redraw(play, is_lost);
    } else {
        if (screen->status_height > 0 &&
            memcmp(&now.status, &shown.drawn.status, sizeof now.status) != 0) {
            screen_draw_status(screen, &play->game, canvas_of(play));
            extend_rect(&patch, (EdgeRect){0, play->screen_height - (int32_t)screen->status_height,
                                           play->screen_width, play->screen_height});
        }
        shown.drawn = now;
        engine_clear_dirty_cells(play->game.engine);
    }
    if (patch.top < patch.bottom) {
        show(play, patch);
    }
}
