// Draws boards with tiles: first the cache of characters, and then the two kinds of map that use
// it.
//
// Characters are allocated in rising order. They are freed only all at once, in an eviction.
#include "platform/gba/tiles.h"

#include <string.h>

#include "platform/gba/vram.h"

enum {
    MAX_TILE_CELL_SIZE = 32, // too few of any larger would fit
};

// Returns how a view's cells are stored as characters. `side` is 0 if they cannot be.
static CellEncoding tile_encoding_for(const Pack *pack, const View *view) {
    static const uint8_t units[] = {8, 6, 5};
    if (view->scale <= VIEW_MAX_SMOOTH_SCALE && view->cell_size <= MAX_TILE_CELL_SIZE) {
        for (uint32_t i = 0; i < sizeof units; i++) {
            if (view->cell_size % (uint32_t)units[i] == 0) {
                return cell_encoding_for(pack, view, units[i],
                                         view->cell_size / (uint32_t)units[i]);
            }
        }
    }
    return cell_encoding_for(pack, view, 0, 0);
}

uint32_t character_cache_capacity(const CellEncoding *encoding) {
    const uint32_t block = encoding->side * encoding->side;
    return (LAYER_CHARACTERS - 1) / block + (CHARACTER_CACHE_SIZE - LAYER_CHARACTERS - 1) / block;
}

void character_cache_unpin_all(CharacterCache *characters) {
    memset(characters->pinned, false, sizeof characters->pinned);
    for (uint32_t layer = 0; layer < AFFINE_LAYERS; layer++) {
        characters->pinned[layer * LAYER_CHARACTERS] = true;
    }
}

static void forget_images(CharacterCache *characters) {
    memset(characters->first, NO_CHARACTER, sizeof characters->first);
}

void character_cache_reset(CharacterCache *characters) {
    for (uint32_t layer = 0; layer < AFFINE_LAYERS; layer++) {
        memset(vram_at(layer * LAYER_CHARACTERS * CHARACTER_BYTES), 0, CHARACTER_BYTES);
    }
    character_cache_unpin_all(characters);
    forget_images(characters);
    characters->next = 0;
    characters->has_both_layers = false;
}

// Compacting never raises an image's id, so this can be done in place.
static void renumber(CharacterCache *characters, const CellImageCache *images) {
    for (uint32_t image = 0; image < IMAGE_CACHE_CAPACITY; image++) {
        characters->first[image] = image < images->kept_count
                                       ? characters->first[images->previous_ids[image]]
                                       : NO_CHARACTER;
    }
}

void character_cache_sync(CharacterCache *characters, const CellImageGrid *grid) {
    const CellEncoding *encoding = &characters->encoding;
    if (encoding->cell_size != grid->view.cell_size || encoding->scale != grid->view.scale) {
        characters->encoding = tile_encoding_for(grid->images.sprite_set.pack, &grid->view);
        forget_images(characters);
    } else if (grid->generation == characters->generation + 1) {
        renumber(characters, &grid->images);
    } else if (grid->generation != characters->generation) {
        forget_images(characters);
    }
    characters->generation = grid->generation;
}

void character_cache_evict(CharacterCache *characters) {
    for (uint32_t image = 0; image < IMAGE_CACHE_CAPACITY; image++) {
        if (!characters->pinned[characters->first[image]]) {
            characters->first[image] = NO_CHARACTER;
        }
    }
    characters->next = 0;
}

// Finds a run of free characters. It cannot span two layers, whose first characters are pinned.
static uint32_t allocate(CharacterCache *characters, uint32_t count) {
    uint32_t run = 0;
    while (run < count && characters->next < CHARACTER_CACHE_SIZE) {
        run = characters->pinned[characters->next++] ? 0 : run + 1;
    }
    return run == count ? characters->next - count : NO_CHARACTER;
}

uint32_t character_cache_load(CharacterCache *characters, const CellImageCache *images,
                              CellImageId image) {
    const CellEncoding *encoding = &characters->encoding;
    const uint32_t first = allocate(characters, encoding->side * encoding->side);
    if (first != NO_CHARACTER) {
        CellPixels spare;
        cell_encode(encoding, image_cache_pixels(images, image, &spare),
                    vram_at(first * CHARACTER_BYTES));
        characters->first[image] = (uint16_t)first;
        characters->has_both_layers |= first >= LAYER_CHARACTERS;
    }
    return first;
}

// ---- Boards without scenery ----

// A hardware map has 64 rows and must start at a block boundary. But the window hides all except
// MAP_ROWS of them, so the four maps are packed more closely, and each is scrolled down to its own
// first row.

enum {
    MAPS_OFFSET = CHARACTER_CACHE_SIZE * CHARACTER_BYTES,
    MAP_BYTES = MAP_ROWS * MAP_COLUMNS,
    ROW_HEIGHT = CHARACTER_SIDE << 8,
};

_Static_assert(MAPS_OFFSET + 2 * AFFINE_LAYERS * MAP_BYTES <= VRAM_SECOND_PAGE,
               "the maps end before the second bitmap page");

static uint32_t map_offset(uint32_t buffer, uint32_t layer) {
    return MAPS_OFFSET + (buffer * AFFINE_LAYERS + layer) * MAP_BYTES;
}

bool tile_map_fits(const View *view, const CellEncoding *encoding) {
    return encoding->side != 0 && view->columns * encoding->side <= MAP_COLUMNS &&
           view->rows * encoding->side <= MAP_ROWS;
}

bool tile_map_draw(uint32_t buffer, PaintedCells *painted, const CellImageGrid *grid,
                   CharacterCache *characters) {
    TileWriter writer;
    writer.maps = vram_at(map_offset(buffer, 0));
    writer.first = characters->first;
    writer.side = characters->encoding.side;
    writer.characters = characters;
    writer.images = &grid->images;
    writer.count = 0;
    const bool is_drawn = painted_cells_update(painted, grid, tile_writer_put, &writer);
    tile_writer_flush(&writer);
    return is_drawn;
}

// An image's characters are consecutive, so only its first entry is read. Each row is copied out of
// VRAM whole.
static void pin_layer(const uint8_t *entries, const View *view, uint32_t side, bool *pinned) {
    _Alignas(4) uint8_t line[MAP_COLUMNS];
    const uint8_t *end = line + view->columns * side;
    for (uint32_t row = 0; row < view->rows; row++, entries += side * MAP_COLUMNS) {
        vram_copy(line, entries, sizeof line);
        for (const uint8_t *entry = line; entry < end; entry += side) {
            if (!pinned[*entry]) {
                memset(&pinned[*entry], true, side * side);
            }
        }
    }
}

void tile_map_invalidate_evicted(PaintedCells *painted, const CharacterCache *characters) {
    for (uint32_t column = 0; column < painted->view.columns; column++) {
        for (uint32_t row = 0, rows = painted->view.rows; row < rows; row++) {
            const CellImageId image = painted->shown[column][row];
            if (image < IMAGE_CACHE_CAPACITY && characters->first[image] == NO_CHARACTER) {
                painted_cells_invalidate_cell(painted, column, row);
            }
        }
    }
}

void tile_map_pin(uint32_t buffer, const View *view, const Pack *pack, CharacterCache *characters) {
    const uint32_t side = tile_encoding_for(pack, view).side;
    for (uint32_t layer = 0; layer < AFFINE_LAYERS; layer++) {
        pin_layer(vram_at(map_offset(buffer, layer)), view, side,
                  &characters->pinned[layer * LAYER_CHARACTERS]);
    }
}

LcdSetup tile_map_setup(uint32_t buffer, const View *view, const CharacterCache *characters) {
    const CellEncoding *encoding = &characters->encoding;
    LcdSetup setup = lcd_setup_for(view);
    setup.mode =
        DISPCNT_AFFINE_TILES | DISPCNT_BG2 | (characters->has_both_layers ? DISPCNT_BG3 : 0);
    setup.step = stored_distance(encoding->unit, 1);
    setup.start_x = stored_distance(encoding->unit, view->scroll_x);
    const uint32_t start_y = stored_distance(encoding->unit, view->scroll_y);
    for (uint32_t layer = 0; layer < AFFINE_LAYERS; layer++) {
        const uint32_t offset = map_offset(buffer, layer);
        setup.start_y[layer] = start_y + offset % VRAM_MAP_BLOCK / MAP_COLUMNS * ROW_HEIGHT;
        setup.backgrounds[FIRST_AFFINE_BACKGROUND + layer] =
            (uint16_t)(BGCNT_64_BY_64 | layer << BGCNT_CHARACTER_BLOCK_SHIFT |
                       offset / VRAM_MAP_BLOCK << BGCNT_MAP_BLOCK_SHIFT | PRIORITY_BEHIND_SPRITES);
    }
    return setup;
}

// ---- Cells over scenery ----

// The two maps are at the top of the VRAM that scenery leaves free. Each picture fills one of them
// afresh, starting from the view's first cell.

enum {
    OBJECT_MAP_SIDE = 32,
    OBJECT_BACKGROUND = 0, // in front of scenery's of the same priority
};

static uint32_t object_map_offset(uint32_t buffer, FreeVram free_vram) {
    return free_vram.end - (2 - buffer) * VRAM_MAP_BLOCK;
}

bool object_layer_fits(const View *view, FreeVram free_vram) {
    return (view->cell_size == CHARACTER_SIDE || view->cell_size == 2 * CHARACTER_SIDE) &&
           free_vram.start + 2 * VRAM_MAP_BLOCK < free_vram.end;
}

// Empties the cache, which from then on uses only the characters between the scenery's and the
// maps. The frame that enters a level has little time to spare, hence memset() and not a loop.
void object_layer_start(CharacterCache *characters, FreeVram free_vram) {
    const uint32_t first = (free_vram.start + CHARACTER_BYTES - 1) / CHARACTER_BYTES;
    const uint32_t end =
        min_u32(object_map_offset(0, free_vram) / CHARACTER_BYTES, CHARACTER_CACHE_SIZE);
    memset(characters->pinned, true, sizeof characters->pinned);
    if (first < end) {
        memset(&characters->pinned[first], false, end - first);
    }
    forget_images(characters);
    characters->next = 0;
}

static bool draw_column(volatile uint16_t *out, const CellImageGrid *grid, uint32_t column,
                        CharacterCache *characters) {
    const CellImageId *cells = grid->cells[(grid->view.left + column) % GRID_STORED_COLUMNS];
    const bool is_double = characters->encoding.side == 2;
    for (uint32_t y = grid->view.top, end = y + grid->view.rows; y < end;
         y++, out += OBJECT_MAP_SIDE) {
        const CellImageId image = cells[y % GRID_ROWS];
        if (image >= IMAGE_CACHE_CAPACITY ||
            (characters->first[image] == NO_CHARACTER &&
             character_cache_load(characters, &grid->images, image) == NO_CHARACTER)) {
            return false;
        }
        const uint32_t first = characters->first[image];
        out[0] = (uint16_t)first;
        if (is_double) {
            out[1] = (uint16_t)(first + 1);
            out += OBJECT_MAP_SIDE;
            out[0] = (uint16_t)(first + 2);
            out[1] = (uint16_t)(first + 3);
        }
    }
    return true;
}

bool object_layer_draw(uint32_t buffer, const CellImageGrid *grid, CharacterCache *characters,
                       FreeVram free_vram) {
    volatile uint16_t *map = vram_at(object_map_offset(buffer, free_vram));
    for (uint32_t column = 0; column < grid->view.columns; column++) {
        if (!draw_column(map + column * characters->encoding.side, grid, column, characters)) {
            return false;
        }
    }
    return true;
}

void object_layer_show(uint32_t buffer, const View *view, FreeVram free_vram, LcdSetup *setup) {
    setup->mode |= DISPCNT_BG0 << OBJECT_BACKGROUND;
    setup->backgrounds[OBJECT_BACKGROUND] =
        (uint16_t)(BGCNT_256_COLOURS | PRIORITY_BEHIND_SPRITES |
                   object_map_offset(buffer, free_vram) / VRAM_MAP_BLOCK << BGCNT_MAP_BLOCK_SHIFT);
    setup->scrolls[OBJECT_BACKGROUND] =
        lcd_scroll(view->scroll_x - view->x, view->scroll_y - view->y);
}
