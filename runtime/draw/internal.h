// The functions that the files of runtime/draw share, and that no platform calls.
#pragma once

#include "runtime/draw/image_grid.h"
#include "runtime/rules/board_query.h"

// Returns the image of a sprite, which may be NO_SPRITE, on top of another image. What cannot be
// seen is left out of the stack.
static inline CellImageId stack_sprite(CellImageCache *images, CellImageId below, uint32_t sprite) {
    const uint8_t *covers = pack_sprite_coverage(images->sprite_set.pack, images->sprite_set.mode);
    if (sprite == NO_SPRITE || covers[sprite] == PACK_COVERS_NOTHING) {
        return below;
    }
    return image_cache_add_sprite(images, covers[sprite] == PACK_COVERS_ALL ? EMPTY_IMAGE : below,
                                  sprite);
}

// ---- image_grid.c: only games with animation, facings or sliding need these ----

// Sets `dirty_rows` to the cells whose stacks the Appearance may have changed since the last
// update. `probes` is scratch space for GRID_COLUMNS items, which the caller lends to save stack.
void image_grid_mark_appearance_changes(CellImageGrid *grid, const GameState *game,
                                        const Screen *screen, ColumnProbe *probes);
// Adds an object to a strip's cells, where its sprite may differ from one cell to the next.
void image_grid_add_varying_object(CellImageGrid *grid, const Appearance *appearance,
                                   uint32_t object, ColumnStrip strip);

// ---- world_cells.c ----

// The objects in view in a world: those of the board, of the maps beside it as they were left, and
// of the border. Cells are counted as the View counts them.

// Lays a cell's sprites over `pixels`, for a cell that is not on the board.
void world_compose_cell(uint8_t *pixels, SpriteSet sprite_set, const Appearance *appearance,
                        const GameState *game, uint32_t column, uint32_t row);
// Reads every cell of the grid again, if any may have changed.
void world_update_grid(CellImageGrid *grid, const GameState *game, const Screen *screen);
