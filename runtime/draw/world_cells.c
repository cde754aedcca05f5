// Finds the cells in view in a world, where several maps can be seen at once. The grid is first
// filled with the border. Each map in view is then added, an object and a column at a time.
#include "runtime/draw/internal.h"

static bool is_drawn(const Pack *pack, const Appearance *appearance, uint32_t object) {
    return pack_draw_flags(pack)[object] & PACK_DRAW_VISIBLE &&
           !(appearance->scenery && object == appearance->scenery->hidden_object);
}

// Returns an object's sprite at a place in another map, or NO_SPRITE if it is not there. A null
// place means the border, which always shows the objects that its cell starts with.
static uint32_t sprite_outside_board(const GameState *game, const Appearance *appearance,
                                     SpriteSet sprite_set, const WorldPlace *place,
                                     uint32_t object) {
    const WorldPlace at = place ? *place : game_border(game);
    if (at.map == WORLD_NONE || !is_drawn(game->pack, appearance, object)) {
        return NO_SPRITE;
    }
    const PackLevel *level = game_map_level(game, at.map);
    const uint8_t *plane =
        place ? game_map_plane(game, at.map, object) : pack_level_plane(game->pack, level, object);
    return pack_plane_holds(level, plane, at)
               ? sprite_set_idle_sprite(sprite_set, object, DEFAULT_FACING, appearance->idle_frame)
               : NO_SPRITE;
}

void world_compose_cell(uint8_t *pixels, SpriteSet sprite_set, const Appearance *appearance,
                        const GameState *game, uint32_t column, uint32_t row) {
    WorldPlace place;
    const WorldPlace *covered = game_locate(game, (int32_t)(column - appearance->left),
                                            (int32_t)(row - appearance->top), &place)
                                    ? &place
                                    : NULL;
    for (uint32_t object = 0; object < game->pack->objects.count; object++) {
        const uint32_t sprite = sprite_outside_board(game, appearance, sprite_set, covered, object);
        if (sprite != NO_SPRITE) {
            cell_overlay(pixels, sprite_set, sprite);
        }
    }
}

// ---- The grid ----

// The part of a map that is in view.
typedef struct {
    CellImageGrid *grid;
    const Appearance *appearance;
    bool is_board;
    uint32_t stride; // of its planes
    int32_t left;    // of the whole map
    int32_t top;
    int32_t first_column;
    int32_t end_column;
    int32_t first_row;
    int32_t end_row;
} VisibleMap;

static void fill(const VisibleMap *part, CellImageId image) {
    for (int32_t x = part->first_column; x < part->end_column; x++) {
        CellImageId *cells = part->grid->cells[(uint32_t)x % GRID_STORED_COLUMNS];
        for (uint32_t y = (uint32_t)part->first_row; (int32_t)y < part->end_row; y++) {
            cells[y % GRID_ROWS] = image;
        }
    }
}

// A bit for each of the part's rows.
static uint32_t column_of(const VisibleMap *part, const uint32_t *plane, int32_t column) {
    const uint32_t count = (uint32_t)(part->end_row - part->first_row);
    const uint32_t first =
        (uint32_t)(column - part->left) * part->stride + (uint32_t)(part->first_row - part->top);
    uint32_t bits = plane[first / 32] >> first % 32;
    if (first % 32 + count > 32) {
        bits |= plane[first / 32 + 1] << (32 - first % 32);
    }
    return bits & UINT32_MAX >> (32 - count);
}

static bool may_vary(const VisibleMap *part, uint32_t object) {
    bool varies =
        pack_draw_flags(part->grid->images.sprite_set.pack)[object] & PACK_DRAW_DIRECTIONAL;
    for (uint32_t i = 0; i < part->appearance->floating_count; i++) {
        varies |= part->appearance->floating_sprites[i].object == object;
    }
    return varies && part->is_board;
}

// Neighbouring cells are mostly alike, so the last result is kept and reused.
static void stack_object(const VisibleMap *part, uint32_t object, const uint32_t *plane) {
    CellImageGrid *grid = part->grid;
    const SpriteSet sprite_set = grid->images.sprite_set;
    const uint32_t plain =
        sprite_set_idle_sprite(sprite_set, object, DEFAULT_FACING, part->appearance->idle_frame);
    const bool varies = may_vary(part, object);
    uint32_t last_below = UINT32_MAX;
    CellImageId last_image = EMPTY_IMAGE;
    for (int32_t x = part->first_column; x < part->end_column; x++) {
        CellImageId *cells = grid->cells[(uint32_t)x % GRID_STORED_COLUMNS];
        uint32_t y = (uint32_t)part->first_row;
        for (uint32_t rows = column_of(part, plane, x); rows != 0; rows >>= 1, y++) {
            if (rows & 1 && (varies || cells[y % GRID_ROWS] != last_below)) {
                last_below = cells[y % GRID_ROWS];
                last_image = stack_sprite(
                    &grid->images, (CellImageId)last_below,
                    varies ? appearance_sprite(part->appearance, sprite_set, object,
                                               (uint32_t)(x - part->left), y - (uint32_t)part->top)
                           : plain);
            }
            if (rows & 1) {
                cells[y % GRID_ROWS] = last_image;
            }
        }
    }
}

static void stack_map(VisibleMap part, const GameState *game, WorldNeighbour near, bool is_board,
                      CellImageId border) {
    part.is_board = is_board;
    part.stride = near.height + 1U;
    part.left = part.appearance->left + near.x;
    part.top = part.appearance->top + near.y;
    part.first_column = max_i32(part.first_column, part.left);
    part.first_row = max_i32(part.first_row, part.top);
    part.end_column = min_i32(part.end_column, part.left + near.width);
    part.end_row = min_i32(part.end_row, part.top + near.height);
    if (part.first_column >= part.end_column || part.first_row >= part.end_row) {
        return;
    }
    if (border != EMPTY_IMAGE) {
        fill(&part, EMPTY_IMAGE);
    }
    const uint8_t *empty = pack_at(game->pack, game_map_level(game, near.map)->empty_plane);
    for (uint32_t object = 0; object < game->pack->objects.count; object++) {
        if (is_drawn(game->pack, part.appearance, object) &&
            (!part.is_board || engine_may_have_object(game->engine, object))) {
            const uint8_t *plane = game_map_plane(game, near.map, object);
            if (plane != empty) {
                stack_object(&part, object, (const void *)plane);
            }
        }
    }
}

static CellImageId border_image(CellImageGrid *grid, const GameState *game,
                                const Appearance *appearance) {
    CellImageId image = EMPTY_IMAGE;
    for (uint32_t object = 0; object < game->pack->objects.count; object++) {
        image = stack_sprite(
            &grid->images, image,
            sprite_outside_board(game, appearance, grid->images.sprite_set, NULL, object));
    }
    return image;
}

// Returns whether any cell may have changed.
static bool mark_changes(CellImageGrid *grid, const GameState *game, const Screen *screen) {
    const View *view = &screen->view;
    const View *old = &grid->view;
    grid->has_moved = old->left != view->left || old->top != view->top;
    const bool is_stale = grid->has_moved || old->columns < view->columns ||
                          old->rows < view->rows ||
                          grid->idle_frame != screen->appearance.idle_frame ||
                          grid->stack_revision != screen->appearance.stack_revision ||
                          engine_has_dirty_cells(game->engine);
    for (uint32_t column = 0; column < view->columns; column++) {
        grid->dirty_rows[column] = is_stale ? view_row_mask(view) : 0;
    }
    grid->view = *view;
    grid->idle_frame = screen->appearance.idle_frame;
    grid->stack_revision = screen->appearance.stack_revision;
    grid->floating_cell_count = 0;
    return is_stale;
}

void world_update_grid(CellImageGrid *grid, const GameState *game, const Screen *screen) {
    if (!mark_changes(grid, game, screen)) {
        return;
    }
    const View *view = &screen->view;
    const VisibleMap whole = {.grid = grid,
                              .appearance = &screen->appearance,
                              .first_column = view->left,
                              .end_column = view->left + view->columns,
                              .first_row = view->top,
                              .end_row = view->top + view->rows};
    const CellImageId border = border_image(grid, game, whole.appearance);
    fill(&whole, border);
    WorldNeighbour map;
    for (uint32_t i = 0; game_visible_map(game, i, &map); i++) {
        stack_map(whole, game, map, i == 0, border);
    }
    for (uint32_t i = 0; i < view->columns && grid->images.count == IMAGE_CACHE_CAPACITY; i++) {
        image_grid_number_uncached(grid,
                                   (ColumnStrip){view->left + i, view->top, view_row_mask(view)});
    }
}
