// A room as a grid of metatiles that are made of distinct characters, before a palette is chosen.
//
// The room is divided into "slots", each the size of a metatile. The map's tiles that overlap a
// slot, from the bottom up, are its "stack". Each distinct stack is painted once, and gives a
// metatile.
#pragma once

#include "src/assets/tiles/tiles.h"
#include "src/base/table.h"

enum {
    CHARACTER_SIDE = PACK_CHARACTER_SIDE,
    CHARACTER_PIXELS = CHARACTER_SIDE * CHARACTER_SIDE,
    MAX_METATILE_SIDE = 64, // in pixels
    MAX_METATILE_PIXELS = MAX_METATILE_SIDE * MAX_METATILE_SIDE,
    MAX_TIMELINE_FRAMES = 256,
    MAX_WORK = 1 << 30, // a limit on time, which counts about one for each pixel painted
    // A pixel is 0, or a hardware colour with this bit.
    PIXEL_OPAQUE = 0x8000,
    // An entry is a character's number shifted by this, then a bit for each flip: y, and x lowest.
    ENTRY_FLIP_BITS = 2,
};

// One of the hardware's background layers, and the map's layers that are flattened into it.
typedef struct {
    LIST(const MapLayer *) layers;
    bool is_over;
    uint32_t *slots; // for each slot, first its stack, and later its metatile
} BgLayer;

typedef struct {
    BgLayer items[HARDWARE_LAYERS];
    uint32_t count;
} BgLayers;

// A tile as it overlaps a slot, and the stack beneath it. Stack 0 is empty. Any other stack's
// number is its index in Tilemap.stacks plus 1.
typedef struct {
    uint32_t below;
    uint32_t cell;  // 0 for the backdrop
    uint32_t layer; // of the map
    Box box;        // from the slot's top left
} StackedTile;

// A StackedTile with its image looked up for one moment in time.
typedef struct ResolvedTile ResolvedTile;

// When each frame ends. Timeline 0 is that of still characters.
typedef struct {
    uint32_t frame_count;
    uint32_t ends_ms[MAX_TIMELINE_FRAMES];
} Timeline;

// The pixels of a character, in each of its frames. Of its four mirror images, the one that sorts
// first is stored.
typedef struct {
    uint32_t timeline;
    uint32_t frame_count;
    uint16_t pixels[];
} TileCharacter;

typedef struct {
    uint32_t count;
    uint32_t x; // where it is first used, in pixels
    uint32_t y;
} CharacterUsage;

typedef enum {
    TILEMAP_COMPLETE,
    TILEMAP_TOO_MANY_CHARACTERS, // it stopped at the limit on characters
    TILEMAP_TOO_COMPLEX,         // it stopped at a limit on work
} TilemapState;

typedef struct {
    Arena *arena;
    const TileRoom *room;
    BgLayers bg_layers;
    uint32_t slot_width; // in pixels
    uint32_t slot_height;
    uint32_t columns; // of slots
    uint32_t rows;
    TilemapState state;
    uint64_t work;
    bool has_uneven_loop; // an animation jumps when a longer one in its cell starts again

    Table stacks;
    Table timelines;
    Table characters;                  // number 0 is blank
    Table metatiles;                   // of uint32_t entries; number 0 is blank
    LIST(CharacterUsage) uses;         // by character
    LIST(ResolvedTile) resolved_tiles; // of the slot being painted, from the top down
} Tilemap;

// ---- stacks.c ----

// Stands for the item `index` of an array while the array's order is worked out.
typedef struct {
    int64_t key;
    uint32_t index;
} SortKey;

// Sorts by ascending key, and equal keys by index.
void sort_by_key(SortKey *keys, uint32_t count);

// Assigns the layers that draw something to backgrounds. Each gets its own, as far as `max` allows.
// If `max` is 0, as few backgrounds as possible are used.
BgLayers plan_bg_layers(const TileRoom *room, uint32_t max, Arena *arena);
bool room_shows(const TileRoom *room, uint32_t cell);
bool room_shows_object(const TileRoom *room, const MapLayer *layer, const MapObject *object);

// Fills a background's slots with stacks.
void build_stacks(Tilemap *tilemap, BgLayer *bg_layer, bool has_backdrop);

static inline const StackedTile *stack_top(const Tilemap *tilemap, uint32_t stack) {
    return table_key(&tilemap->stacks, stack - 1);
}

static inline const MapTile *tile_of(const Tilemap *tilemap, const StackedTile *stacked) {
    return &tilemap->room->map->tiles.items[stacked->cell & CELL_TILE];
}

// ---- paint.c ----

// Finds the moments at which any of the stacks changes.
void find_timeline(Tilemap *tilemap, const uint32_t *stacks, uint32_t count, Timeline *timeline);

// Paints the last of the stacks as it is at the time `ms`. Where it is translucent, the others show
// through it. Returns whether it is translucent anywhere.
bool paint_slot(Tilemap *tilemap, const uint32_t *stacks, uint32_t count, uint32_t ms,
                uint16_t *pixels);

// ---- tilemap.c ----

// If it stops early, the slots that it has not reached hold NO_METATILE.
Tilemap *tilemap_build(const TileRoom *room, BgLayers bg_layers, uint32_t max_characters,
                       Arena *arena);

#define NO_METATILE UINT32_MAX

static inline const TileCharacter *tilemap_character(const Tilemap *tilemap, uint32_t number) {
    return table_key(&tilemap->characters, number);
}

static inline uint32_t tilemap_character_count(const Tilemap *tilemap) {
    return tilemap->characters.entries.count;
}

// The index of pixel (x, y) of a character as an entry flips it.
static inline uint32_t flipped_index(uint32_t entry, uint32_t x, uint32_t y) {
    return (entry & 2 ? CHARACTER_SIDE - 1 - y : y) * CHARACTER_SIDE +
           (entry & 1 ? CHARACTER_SIDE - 1 - x : x);
}

// ---- reports.c ----

// A picture of the room that marks every character other than the `max` commonest.
Image draw_overflow_picture(const Tilemap *tilemap, uint32_t max);
