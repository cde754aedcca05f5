// One room on its way from layers of tiles to layers of metatiles, still in true colour.
#pragma once

#include "src/assets/tiles/tiles.h"
#include "src/base/table.h"

enum {
    SIDE = PACK_CHARACTER_SIDE,
    CHARACTER_PIXELS = SIDE * SIDE,
    MOST_METATILE_SIDE = 64, // in pixels
    MOST_METATILE_PIXELS = MOST_METATILE_SIDE * MOST_METATILE_SIDE,
    MOST_FRAMES = 256,
    MOST_WORK = 1 << 30, // about one for each pixel painted
    // A pixel is 0, or a hardware colour with this bit.
    PIXEL_OPAQUE = 0x8000,
    // An entry is a character's number shifted by this, then a bit for each flip: y, and x lowest.
    ENTRY_FLIP_BITS = 2,
};

// A hardware layer.
typedef struct {
    LIST(const MapLayer *) layers;
    bool is_over;
    uint32_t *slots; // for each metatile's place: first its stack, and then its metatile
} Sheet;

typedef struct {
    Sheet items[HARDWARE_LAYERS];
    uint32_t count;
} Sheets;

// A tile as it lies across a slot, and the stack that it lies on. Stack 0 is empty, and stack n is
// key n - 1 of Cut.stacks.
typedef struct {
    uint32_t below;
    uint32_t cell;  // 0 for the backdrop
    uint32_t layer; // of the map
    Box box;        // from the slot's top left
} Piece;

// A piece, ready to be painted.
typedef struct Brush Brush;

// When each frame ends. Timeline 0 is that of still characters.
typedef struct {
    uint32_t frame_count;
    uint32_t ends_ms[MOST_FRAMES];
} Timeline;

// The least of its four flips.
typedef struct {
    uint32_t timeline;
    uint32_t frame_count;
    uint16_t pixels[];
} Character;

typedef struct {
    uint32_t count;
    uint32_t x; // of the first, in pixels
    uint32_t y;
} Uses;

typedef enum {
    CUT_WHOLE,
    CUT_CROWDED,   // it stopped at the most characters that it was allowed
    CUT_INTRICATE, // it stopped at a limit on work
} CutState;

typedef struct {
    Arena *arena;
    const TileRoom *room;
    Sheets sheets;
    uint32_t slot_width; // in pixels
    uint32_t slot_height;
    uint32_t columns; // of slots
    uint32_t rows;
    CutState state;
    uint64_t work;
    bool has_uneven_loop; // an animation jumps when a longer one in its cell starts again

    Table stacks;
    Table timelines;
    Table characters;    // number 0 is blank
    Table metatiles;     // of uint32_t entries; number 0 is blank
    LIST(Uses) uses;     // by character
    LIST(Brush) brushes; // of the slot being painted, from the top down
} Cut;

// ---- sheets.c ----

// The layers that draw something, each on a sheet of its own as far as `most` allows; or with
// `most` 0, on as few as can be.
Sheets plan_sheets(const TileRoom *room, uint32_t most, Arena *arena);
bool room_shows(const TileRoom *room, uint32_t cell);
bool room_shows_object(const TileRoom *room, const MapLayer *layer, const MapObject *object);

// ---- stacks.c ----

// Fills a sheet's slots with stacks.
void stack_sheet(Cut *cut, Sheet *sheet, bool has_backdrop);

static inline const Piece *top_piece(const Cut *cut, uint32_t stack) {
    return table_key(&cut->stacks, stack - 1);
}

static inline const MapTile *tile_of(const Cut *cut, const Piece *piece) {
    return &cut->room->map->tiles.items[piece->cell & CELL_TILE];
}

// ---- timeline.c ----

// The frame that an animated tile shows at a time, and how much longer it will.
MapFrame frame_at(const MapTile *tile, uint32_t ms);
// The frames of some stacks, seen together.
void find_timeline(Cut *cut, const uint32_t *stacks, uint32_t count, Timeline *timeline);

// ---- paint.c ----

// Paints the last of the stacks at a time. Where it is translucent, the others show through it.
// Returns whether it is anywhere.
bool paint_slot(Cut *cut, const uint32_t *stacks, uint32_t count, uint32_t ms, uint16_t *pixels);

// ---- cut.c ----

// If it stops early, the slots that it has not reached hold NO_METATILE.
Cut *cut_room(const TileRoom *room, Sheets sheets, uint32_t most_characters, Arena *arena);

#define NO_METATILE UINT32_MAX

static inline const Character *cut_character(const Cut *cut, uint32_t number) {
    return table_key(&cut->characters, number);
}

static inline uint32_t cut_character_count(const Cut *cut) {
    return cut->characters.entries.count;
}

// The index of pixel (x, y) of a character as an entry flips it.
static inline uint32_t flipped_index(uint32_t entry, uint32_t x, uint32_t y) {
    return (entry & 2 ? SIDE - 1 - y : y) * SIDE + (entry & 1 ? SIDE - 1 - x : x);
}

// ---- crowding.c ----

// The room, with every character marked that is not among the `most` commonest.
Image crowding_picture(const Cut *cut, uint32_t most);
