// Boards drawn with the hardware's tiles, which GBATEK calls characters. A cache records which cell
// images are loaded in VRAM, and the maps of the backgrounds name them.
//
// An image is a square block of characters (cell_encoding.h): one at 5, 6 or 8 pixels a cell, four
// at 10, 12 or 16, and so on. Each of the two affine layers can name 256 characters, of which the
// first stays transparent.
#pragma once

#include "platform/console/scenery_layers.h"
#include "platform/gba/cell_encoding.h"
#include "platform/gba/hardware.h"
#include "platform/gba/lcd.h"
#include "runtime/draw/image_grid.h"

enum {
    LAYER_CHARACTERS = 256,
    CHARACTER_CACHE_SIZE =
        AFFINE_LAYERS * LAYER_CHARACTERS - 16, // the maps need the room of the rest
    NO_CHARACTER = 0,
};

typedef struct {
    CellEncoding encoding; // `first` is valid for this encoding and generation
    uint32_t generation;
    uint32_t next;        // where the search for free characters goes on
    bool has_both_layers; // the second stays off until it is needed, as it slows access to VRAM
    uint16_t first[IMAGE_CACHE_CAPACITY]; // of each image's characters, which follow in rows
    bool pinned[CHARACTER_CACHE_SIZE];    // these are not given out again
} CharacterCache;

// Returns how many images an empty cache holds with that encoding.
uint32_t character_cache_capacity(const CellEncoding *encoding);

// Empties the cache, after something else has used its part of VRAM.
void character_cache_reset(CharacterCache *characters);
// Adjusts the cache to the grid's cell size and generation. Call it after each update of the grid.
void character_cache_sync(CharacterCache *characters, const CellImageGrid *grid);
// Loads an image that is not yet in VRAM. Returns its first character, or NO_CHARACTER if there is
// no room.
uint32_t character_cache_load(CharacterCache *characters, const CellImageCache *images,
                              CellImageId image);

// To make room: unpin all, set `pinned` for the characters on screen, then evict the others.
void character_cache_unpin_all(CharacterCache *characters);
void character_cache_evict(CharacterCache *characters);

// ---- Boards without scenery ----

// Boards on the two affine tile backgrounds. Each cell is on the layer that has its characters, and
// is transparent on the other. A map starts with the view's first cell, and the hardware scrolls
// within that cell.

// Returns whether the maps are large enough for the view, and its cells can be stored as
// characters.
bool tile_map_fits(const View *view, const CellEncoding *encoding);
// Draws into the maps of `buffer`, 0 or 1. Returns false if the character cache runs out of room.
bool tile_map_draw(uint32_t buffer, PaintedCells *painted, const CellImageGrid *grid,
                   CharacterCache *characters);
// Pins the characters that the maps of `buffer` use to show `view`.
void tile_map_pin(uint32_t buffer, const View *view, const Pack *pack, CharacterCache *characters);
// After an eviction, marks the cells whose characters have gone, in a buffer that was not pinned.
void tile_map_invalidate_evicted(PaintedCells *painted, const CharacterCache *characters);
LcdSetup tile_map_setup(uint32_t buffer, const View *view, const CharacterCache *characters);

// The inner loop of tile_map_draw(), which is in vram_hot.c.

enum {
    MAP_COLUMNS = 64, // an entry is one byte
    MAP_ROWS = 36,
    TILE_BATCH_SIZE = 6, // cells of 2x2 entries: as many as one horizontal blank has time for
};

// A cell of 2x2 entries, ready to be written.
typedef struct {
    volatile uint16_t *own; // its first two entries, in the layer that shows it and in the other
    volatile uint16_t *other;
    uint32_t top;
    uint32_t bottom;
} PendingCell;

typedef struct {
    volatile uint16_t *maps; // one layer's, then the other's
    const uint16_t *first;   // the cache's array of the same name
    uint32_t side;
    CharacterCache *characters;
    const CellImageCache *images;
    uint32_t count;
    PendingCell batch[TILE_BATCH_SIZE];
} TileWriter;

// A CellPainter whose context is a TileWriter. Call tile_writer_flush() after the last cell.
bool tile_writer_put(void *context, uint32_t column, uint32_t row, CellImageId image);
void tile_writer_flush(TileWriter *writer);

// ---- Cells over scenery ----

// The cells that lie over scenery, on the one text background that scenery leaves free. This is for
// views with more objects than there are sprites, so their cells are small: 8 or 16 pixels.

bool object_layer_fits(const View *view, FreeVram free_vram);
// Empties the cache, and confines it to the VRAM that the scenery leaves free.
void object_layer_start(CharacterCache *characters, FreeVram free_vram);
// Draws into the map of `buffer`, 0 or 1. Returns false if the cache runs out of room.
bool object_layer_draw(uint32_t buffer, const CellImageGrid *grid, CharacterCache *characters,
                       FreeVram free_vram);
// Adds that map to a setup that shows the scenery.
void object_layer_show(uint32_t buffer, const View *view, FreeVram free_vram, LcdSetup *setup);
