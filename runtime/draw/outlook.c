// Finds the cells in view in a world, where several maps can be seen at once. The grid is first
// filled with the border. Each map in view is then added, an object and a column at a time.
#include "runtime/draw/outlook.h"

#include "runtime/rules/journey/kept.h"
#include "runtime/rules/sight.h"

static bool is_drawn(const Pack *pack, const Cast *cast, uint32_t object) {
    return pack_traits(pack)[object] & PACK_TRAIT_VISIBLE &&
           !(cast->scenery && object == cast->scenery->hidden_object);
}

static WorldPlace border_of(const Engine *engine) {
    return pack_world_map(engine->pack, engine->journey->world, engine->journey->map)->border;
}

// The border stays as its cell starts. NO_SPRITE if that has no such object.
static uint32_t sprite_away(const Engine *engine, const Cast *cast, Wardrobe wardrobe,
                            const WorldPlace *place, uint32_t object) {
    const WorldPlace at = place ? *place : border_of(engine);
    if (at.map == WORLD_NONE || !is_drawn(engine->pack, cast, object)) {
        return NO_SPRITE;
    }
    const PackLevel *level = kept_level(engine, at.map);
    const uint8_t *plane =
        place ? kept_plane(engine, at.map, object) : pack_level_plane(engine->pack, level, object);
    return pack_plane_holds(level, plane, at)
               ? wardrobe_idle_sprite(wardrobe, object, FACING_AT_FIRST, cast->beat)
               : NO_SPRITE;
}

void outlook_compose(uint8_t *pixels, Wardrobe wardrobe, const Cast *cast, const Engine *engine,
                     uint32_t column, uint32_t row) {
    const Journey *journey = engine->journey;
    WorldPlace place = {journey->map, (int16_t)(column - cast->left), (int16_t)(row - cast->top),
                        0};
    world_locate(journey->walker.source, &place);
    const WorldPlace *covered = place.map != journey->map ? &place : NULL;
    for (uint32_t object = 0; object < engine->pack->objects.count; object++) {
        const uint32_t sprite = sprite_away(engine, cast, wardrobe, covered, object);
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

static void stack_map(Part part, const Engine *engine, WorldNeighbour near, Look border) {
    part.is_board = near.map == engine->journey->map;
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
    const uint8_t *empty = pack_at(engine->pack, kept_level(engine, near.map)->empty_plane);
    for (uint32_t object = 0; object < engine->pack->objects.count; object++) {
        if (is_drawn(engine->pack, part.cast, object) &&
            (!part.is_board || sight_may_hold(engine, object))) {
            const uint8_t *plane = kept_plane(engine, near.map, object);
            if (plane != empty) {
                stack_object(&part, object, (const void *)plane);
            }
        }
    }
}

static Look border_look(LookGrid *grid, const Engine *engine, const Cast *cast) {
    Look look = LOOK_EMPTY;
    for (uint32_t object = 0; object < engine->pack->objects.count; object++) {
        look = stacked(grid, look, sprite_away(engine, cast, grid->looks.wardrobe, NULL, object));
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
static bool take_in(LookGrid *grid, const Engine *engine, const Screen *screen) {
    const View *view = &screen->view;
    const View *old = &grid->view;
    grid->has_moved = old->left != view->left || old->top != view->top;
    const bool is_stale = grid->has_moved || old->columns < view->columns ||
                          old->rows < view->rows || grid->beat != screen->cast.beat ||
                          grid->stacking != screen->cast.stacking || sight_has_changes(engine);
    for (uint32_t column = 0; column < view->columns; column++) {
        grid->reread[column] = is_stale ? look_grid_all_rows(view) : 0;
    }
    grid->view = *view;
    grid->beat = screen->cast.beat;
    grid->stacking = screen->cast.stacking;
    grid->floating_cell_count = 0;
    return is_stale;
}

void outlook_read_grid(LookGrid *grid, const Engine *engine, const Screen *screen) {
    if (!take_in(grid, engine, screen)) {
        return;
    }
    const View *view = &screen->view;
    const void *source = engine->journey->walker.source;
    const WorldMap map = world_map(source, engine->journey->map);
    const Part whole = {.grid = grid,
                        .cast = &screen->cast,
                        .first_column = view->left,
                        .end_column = view->left + view->columns,
                        .first_row = view->top,
                        .end_row = view->top + view->rows};
    const Look border = border_look(grid, engine, whole.cast);
    fill(&whole, border);
    for (uint16_t i = 0; i < map.neighbour_count; i++) {
        stack_map(whole, engine, world_neighbour(source, &map, i), border);
    }
    if (grid->looks.count == LOOK_CAPACITY) {
        number_uncached(&whole);
    }
}
