// Finds the cells in view in a world, where several maps can be seen at once. The grid is first
// filled with the border. Each map in view is then added, an object and a column at a time.
#include "runtime/draw/outlook.h"

#include "runtime/rules/sight.h"

static bool is_drawn(const Pack *pack, const Cast *cast, uint32_t object) {
    return pack_traits(pack)[object] & PACK_TRAIT_VISIBLE &&
           !(cast->scenery && object == cast->scenery->hidden_object);
}

// The border stays as its cell starts. NO_SPRITE if that has no such object.
static uint32_t sprite_away(const GameState *game, const Cast *cast, Wardrobe wardrobe,
                            const WorldPlace *place, uint32_t object) {
    const WorldPlace at = place ? *place : game_border(game);
    if (at.map == WORLD_NONE || !is_drawn(game->pack, cast, object)) {
        return NO_SPRITE;
    }
    const PackLevel *level = game_map_level(game, at.map);
    const uint8_t *plane =
        place ? game_map_plane(game, at.map, object) : pack_level_plane(game->pack, level, object);
    return pack_plane_holds(level, plane, at)
               ? wardrobe_idle_sprite(wardrobe, object, FACING_AT_FIRST, cast->beat)
               : NO_SPRITE;
}

void outlook_compose(uint8_t *pixels, Wardrobe wardrobe, const Cast *cast, const GameState *game,
                     uint32_t column, uint32_t row) {
    WorldPlace place;
    const WorldPlace *covered =
        game_locate(game, (int32_t)(column - cast->left), (int32_t)(row - cast->top), &place)
            ? &place
            : NULL;
    for (uint32_t object = 0; object < game->pack->objects.count; object++) {
        const uint32_t sprite = sprite_away(game, cast, wardrobe, covered, object);
        if (sprite != NO_SPRITE) {
            cell_overlay(pixels, wardrobe, sprite);
        }
    }
}

// ---- The grid ----

// The part of a map that is in view.
typedef struct {
    LookGrid *grid;
    const Cast *cast;
    bool is_board;
    uint32_t stride; // of its planes
    int32_t left;    // of the whole map
    int32_t top;
    int32_t first_column;
    int32_t end_column;
    int32_t first_row;
    int32_t end_row;
} Part;

static void fill(const Part *part, Look look) {
    for (int32_t x = part->first_column; x < part->end_column; x++) {
        Look *cells = part->grid->cells[(uint32_t)x % GRID_STORED_COLUMNS];
        for (uint32_t y = (uint32_t)part->first_row; (int32_t)y < part->end_row; y++) {
            cells[y % GRID_ROWS] = look;
        }
    }
}

static Look stacked(LookGrid *grid, Look below, uint32_t sprite) {
    const Wardrobe wardrobe = grid->looks.wardrobe;
    const uint32_t cover = sprite == NO_SPRITE ? PACK_COVERS_NOTHING
                                               : pack_covers(wardrobe.pack, wardrobe.mode)[sprite];
    if (cover == PACK_COVERS_NOTHING) {
        return below;
    }
    return image_cache_add_sprite(&grid->looks, cover == PACK_COVERS_ALL ? LOOK_EMPTY : below,
                                  sprite);
}

// A bit for each of the part's rows.
static uint32_t column_of(const Part *part, const uint32_t *plane, int32_t column) {
    const uint32_t count = (uint32_t)(part->end_row - part->first_row);
    const uint32_t first =
        (uint32_t)(column - part->left) * part->stride + (uint32_t)(part->first_row - part->top);
    uint32_t bits = plane[first / 32] >> first % 32;
    if (first % 32 + count > 32) {
        bits |= plane[first / 32 + 1] << (32 - first % 32);
    }
    return bits & UINT32_MAX >> (32 - count);
}

static bool may_vary(const Part *part, uint32_t object) {
    bool varies = pack_traits(part->grid->looks.wardrobe.pack)[object] & PACK_TRAIT_TURNS;
    for (uint32_t i = 0; i < part->cast->figure_count; i++) {
        varies |= part->cast->figures[i].object == object;
    }
    return varies && part->is_board;
}

// Neighbours are mostly alike, so it keeps the last answer.
static void stack_object(const Part *part, uint32_t object, const uint32_t *plane) {
    LookGrid *grid = part->grid;
    const Wardrobe wardrobe = grid->looks.wardrobe;
    const uint32_t plain =
        wardrobe_idle_sprite(wardrobe, object, FACING_AT_FIRST, part->cast->beat);
    const bool varies = may_vary(part, object);
    uint32_t last_below = UINT32_MAX;
    Look last_image = LOOK_EMPTY;
    for (int32_t x = part->first_column; x < part->end_column; x++) {
        Look *cells = grid->cells[(uint32_t)x % GRID_STORED_COLUMNS];
        uint32_t y = (uint32_t)part->first_row;
        for (uint32_t rows = column_of(part, plane, x); rows != 0; rows >>= 1, y++) {
            if (rows & 1 && (varies || cells[y % GRID_ROWS] != last_below)) {
                last_below = cells[y % GRID_ROWS];
                last_image = stacked(grid, (Look)last_below,
                                     varies ? cast_sprite(part->cast, wardrobe, object,
                                                          (uint32_t)(x - part->left),
                                                          y - (uint32_t)part->top)
                                            : plain);
            }
            if (rows & 1) {
                cells[y % GRID_ROWS] = last_image;
            }
        }
    }
}

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static void stack_map(Part part, const GameState *game, WorldNeighbour near, bool is_board,
                      Look border) {
    part.is_board = is_board;
    part.stride = near.height + 1U;
    part.left = part.cast->left + near.x;
    part.top = part.cast->top + near.y;
    part.first_column = larger(part.first_column, part.left);
    part.first_row = larger(part.first_row, part.top);
    part.end_column = -larger(-part.end_column, -(part.left + near.width));
    part.end_row = -larger(-part.end_row, -(part.top + near.height));
    if (part.first_column >= part.end_column || part.first_row >= part.end_row) {
        return;
    }
    if (border != LOOK_EMPTY) {
        fill(&part, LOOK_EMPTY);
    }
    const uint8_t *empty = pack_at(game->pack, game_map_level(game, near.map)->empty_plane);
    for (uint32_t object = 0; object < game->pack->objects.count; object++) {
        if (is_drawn(game->pack, part.cast, object) &&
            (!part.is_board || sight_may_hold(game->engine, object))) {
            const uint8_t *plane = game_map_plane(game, near.map, object);
            if (plane != empty) {
                stack_object(&part, object, (const void *)plane);
            }
        }
    }
}

static Look border_look(LookGrid *grid, const GameState *game, const Cast *cast) {
    Look look = LOOK_EMPTY;
    for (uint32_t object = 0; object < game->pack->objects.count; object++) {
        look = stacked(grid, look, sprite_away(game, cast, grid->looks.wardrobe, NULL, object));
    }
    return look;
}

static void number_uncached(const Part *whole) {
    for (int32_t x = whole->first_column; x < whole->end_column; x++) {
        const View *view = &whole->grid->view;
        image_grid_number_uncached(whole->grid,
                                   (Strip){(uint32_t)x, view->top, look_grid_all_rows(view)});
    }
}

// Returns whether any cell may have changed.
static bool take_in(LookGrid *grid, const GameState *game, const Screen *screen) {
    const View *view = &screen->view;
    const View *old = &grid->view;
    grid->has_moved = old->left != view->left || old->top != view->top;
    const bool is_stale = grid->has_moved || old->columns < view->columns ||
                          old->rows < view->rows || grid->beat != screen->cast.beat ||
                          grid->stacking != screen->cast.stacking ||
                          sight_has_changes(game->engine);
    for (uint32_t column = 0; column < view->columns; column++) {
        grid->reread[column] = is_stale ? look_grid_all_rows(view) : 0;
    }
    grid->view = *view;
    grid->beat = screen->cast.beat;
    grid->stacking = screen->cast.stacking;
    grid->floating_cell_count = 0;
    return is_stale;
}

void outlook_read_grid(LookGrid *grid, const GameState *game, const Screen *screen) {
    if (!take_in(grid, game, screen)) {
        return;
    }
    const View *view = &screen->view;
    const Part whole = {.grid = grid,
                        .cast = &screen->cast,
                        .first_column = view->left,
                        .end_column = view->left + view->columns,
                        .first_row = view->top,
                        .end_row = view->top + view->rows};
    const Look border = border_look(grid, game, whole.cast);
    fill(&whole, border);
    WorldNeighbour map;
    for (uint32_t i = 0; game_visible_map(game, i, &map); i++) {
        stack_map(whole, game, map, i == 0, border);
    }
    if (grid->looks.count == LOOK_CAPACITY) {
        number_uncached(&whole);
    }
}
