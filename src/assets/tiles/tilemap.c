// Builds a room's tilemap. Each distinct stack is painted and cut into characters. A character is
// stored as whichever of its four mirror images sorts first, so that mirror images share one
// character, whether Tiled or the artist flipped them. A tile is cut after it is flipped, so its
// quarters change places with no special case.
#include "src/assets/tiles/tilemap.h"

#include <string.h>

enum {
    MAX_SLOTS = 1 << 24,
    MAX_SLOTS_ACROSS = UINT16_MAX,
    MAX_ENTRIES = MAX_METATILE_PIXELS / CHARACTER_PIXELS,
};

#define TRANSLUCENT_STACK UINT32_MAX

typedef struct {
    Tilemap *tilemap;
    uint32_t max_characters;
    uint32_t *known;      // for each stack: its metatile plus one, TRANSLUCENT_STACK, or 0
    Table blended_stacks; // each key is a translucent stack with those beneath it
    LIST(uint32_t) blended_metatiles;
    Timeline timeline;
    uint16_t *frames; // the painted frames of the current slot
    TileCharacter *canonical;
    TileCharacter *flipped;
    uint32_t slot;
} TilemapBuilder;

static void extract_character(const TilemapBuilder *builder, uint32_t corner, uint32_t flips,
                              TileCharacter *character) {
    const Tilemap *tilemap = builder->tilemap;
    for (uint32_t frame = 0; frame < character->frame_count; frame++) {
        const uint16_t *from =
            builder->frames + frame * tilemap->slot_width * tilemap->slot_height + corner;
        uint16_t *to = character->pixels + frame * CHARACTER_PIXELS;
        for (uint32_t y = 0; y < CHARACTER_SIDE; y++) {
            for (uint32_t x = 0; x < CHARACTER_SIDE; x++) {
                to[flipped_index(flips, x, y)] = from[y * tilemap->slot_width + x];
            }
        }
    }
}

// Gives the character its timeline. A part of an animated tile that never changes becomes a still
// character.
static void set_timeline(const TilemapBuilder *builder, uint32_t corner) {
    TileCharacter *character = builder->canonical;
    const Timeline *timeline = &builder->timeline;
    character->frame_count = timeline->frame_count;
    extract_character(builder, corner, 0, character);
    const size_t later = (character->frame_count - 1) * CHARACTER_PIXELS * sizeof(uint16_t);
    if (memcmp(character->pixels, character->pixels + CHARACTER_PIXELS, later) == 0) {
        *character = (TileCharacter){0, 1};
        return;
    }
    const size_t size = (1 + timeline->frame_count) * sizeof(uint32_t);
    character->timeline =
        table_intern(builder->tilemap->arena, &builder->tilemap->timelines, timeline, size).number;
}

static uint32_t cut_entry(const TilemapBuilder *builder, uint32_t x, uint32_t y) {
    Tilemap *tilemap = builder->tilemap;
    const uint32_t corner = y * tilemap->slot_width + x;
    set_timeline(builder, corner);
    *builder->flipped = *builder->canonical;
    const size_t size = sizeof(TileCharacter) +
                        builder->canonical->frame_count * CHARACTER_PIXELS * sizeof(uint16_t);
    uint32_t best = 0;
    for (uint32_t flips = 1; flips < 1 << ENTRY_FLIP_BITS; flips++) {
        extract_character(builder, corner, flips, builder->flipped);
        if (memcmp(builder->flipped, builder->canonical, size) < 0) {
            memcpy(builder->canonical, builder->flipped, size);
            best = flips;
        }
    }
    const Interned known =
        table_intern(tilemap->arena, &tilemap->characters, builder->canonical, size);
    if (known.is_new) {
        const CharacterUsage uses = {0, builder->slot % tilemap->columns * tilemap->slot_width + x,
                                     builder->slot / tilemap->columns * tilemap->slot_height + y};
        LIST_PUSH(tilemap->arena, &tilemap->uses, uses);
        tilemap->work += 4 * size;
    }
    return known.number << ENTRY_FLIP_BITS | best;
}

// Cuts the painted frames into characters, and returns the number of their metatile.
static uint32_t cut_metatile(TilemapBuilder *builder) {
    Tilemap *tilemap = builder->tilemap;
    uint32_t entries[MAX_ENTRIES];
    uint32_t count = 0;
    for (uint32_t y = 0; y < tilemap->slot_height; y += CHARACTER_SIDE) {
        for (uint32_t x = 0; x < tilemap->slot_width; x += CHARACTER_SIDE) {
            entries[count++] = cut_entry(builder, x, y);
        }
    }
    if (tilemap->work > MAX_WORK) {
        tilemap->state = TILEMAP_TOO_COMPLEX;
    } else if (tilemap_character_count(tilemap) > builder->max_characters) {
        tilemap->state = TILEMAP_TOO_MANY_CHARACTERS;
    }
    return table_intern(tilemap->arena, &tilemap->metatiles, entries, count * sizeof *entries)
        .number;
}

// Returns whether the last of the stacks is translucent.
static bool paint_frames(TilemapBuilder *builder, const uint32_t *stacks, uint32_t count) {
    Tilemap *tilemap = builder->tilemap;
    const Timeline *timeline = &builder->timeline;
    find_timeline(tilemap, stacks, count, &builder->timeline);
    bool is_translucent = false;
    for (uint32_t i = 0; i < timeline->frame_count; i++) {
        is_translucent |=
            paint_slot(tilemap, stacks, count, i ? timeline->ends_ms[i - 1] : 0,
                       builder->frames + i * tilemap->slot_width * tilemap->slot_height);
    }
    return is_translucent;
}

// Returns the metatile for the last of a slot's stacks. If that stack is translucent, the result
// depends on those beneath it too.
static uint32_t metatile_of(TilemapBuilder *builder, const uint32_t *stacks, uint32_t count) {
    const uint32_t *own = &stacks[count - 1];
    uint32_t *known = &builder->known[*own];
    if (!*known) {
        *known = paint_frames(builder, own, 1) && count > 1 ? TRANSLUCENT_STACK
                                                            : cut_metatile(builder) + 1;
    }
    if (*known != TRANSLUCENT_STACK) {
        return *known - 1;
    }
    Arena *arena = builder->tilemap->arena;
    const Interned blended =
        table_intern(arena, &builder->blended_stacks, stacks, count * sizeof *stacks);
    if (blended.is_new) {
        paint_frames(builder, stacks, count);
        const uint32_t metatile = cut_metatile(builder);
        LIST_PUSH(arena, &builder->blended_metatiles, metatile);
    }
    return builder->blended_metatiles.items[blended.number];
}

static void cut_slot(TilemapBuilder *builder) {
    const Tilemap *tilemap = builder->tilemap;
    const bool has_stopped = tilemap->state;
    uint32_t stacks[HARDWARE_LAYERS];
    for (uint32_t i = 0; i < tilemap->bg_layers.count; i++) {
        uint32_t *slot = &tilemap->bg_layers.items[i].slots[builder->slot];
        stacks[i] = *slot;
        *slot = has_stopped ? NO_METATILE : metatile_of(builder, stacks, i + 1);
    }
}

static void count_uses(const Tilemap *tilemap) {
    uint32_t *metatile_uses = ARENA_NEW(tilemap->arena, uint32_t, tilemap->metatiles.entries.count);
    for (uint32_t i = 0; i < tilemap->bg_layers.count; i++) {
        const uint32_t *slots = tilemap->bg_layers.items[i].slots;
        for (uint32_t j = 0; j < tilemap->columns * tilemap->rows && slots[j] != NO_METATILE; j++) {
            metatile_uses[slots[j]]++;
        }
    }
    for (uint32_t i = 0; i < tilemap->metatiles.entries.count; i++) {
        const uint32_t *entries = table_key(&tilemap->metatiles, i);
        for (uint32_t j = 0; j < tilemap->slot_width * tilemap->slot_height / CHARACTER_PIXELS;
             j++) {
            tilemap->uses.items[entries[j] >> ENTRY_FLIP_BITS].count += metatile_uses[i];
        }
    }
}

static void cut_slots(Tilemap *tilemap, uint32_t max_characters) {
    const size_t character_bytes =
        sizeof(TileCharacter) + sizeof(uint16_t) * MAX_TIMELINE_FRAMES * CHARACTER_PIXELS;
    TilemapBuilder builder = {
        .tilemap = tilemap,
        .max_characters = max_characters,
        .known = ARENA_NEW(tilemap->arena, uint32_t, tilemap->stacks.entries.count + 1),
        .frames = ARENA_NEW(tilemap->arena, uint16_t,
                            MAX_TIMELINE_FRAMES * tilemap->slot_width * tilemap->slot_height),
        .canonical = arena_alloc(tilemap->arena, character_bytes),
        .flipped = arena_alloc(tilemap->arena, character_bytes),
    };
    const uint32_t still[] = {1, 1};
    const uint32_t empty = 0;
    table_intern(tilemap->arena, &tilemap->timelines, still, sizeof still);
    metatile_of(&builder, &empty, 1);
    for (; builder.slot < tilemap->columns * tilemap->rows; builder.slot++) {
        cut_slot(&builder);
    }
    count_uses(tilemap);
}

// The size of a slot in pixels: the largest whole number of characters that divides a tile, or else
// one character.
static uint32_t slot_side(uint32_t tile_side) {
    uint32_t side = MAX_METATILE_SIDE;
    while (side > CHARACTER_SIDE && tile_side % side) {
        side -= CHARACTER_SIDE;
    }
    return side;
}

Tilemap *tilemap_build(const TileRoom *room, BgLayers bg_layers, uint32_t max_characters,
                       Arena *arena) {
    const Map *map = room->map;
    Tilemap *tilemap = ARENA_NEW(arena, Tilemap, 1);
    *tilemap = (Tilemap){.arena = arena, .room = room, .bg_layers = bg_layers};
    tilemap->slot_width = slot_side(map->tile_width);
    tilemap->slot_height = slot_side(map->tile_height);
    tilemap->columns =
        (map->width * map->tile_width + tilemap->slot_width - 1) / tilemap->slot_width;
    tilemap->rows =
        (map->height * map->tile_height + tilemap->slot_height - 1) / tilemap->slot_height;
    if (tilemap->columns > MAX_SLOTS_ACROSS || tilemap->rows > MAX_SLOTS_ACROSS ||
        tilemap->columns * tilemap->rows > MAX_SLOTS) {
        tilemap->state = TILEMAP_TOO_COMPLEX;
    }
    for (uint32_t i = 0; i < bg_layers.count && !tilemap->state; i++) {
        build_stacks(tilemap, &tilemap->bg_layers.items[i], i == 0 && room->backdrop);
    }
    if (!tilemap->state) {
        cut_slots(tilemap, max_characters);
    }
    return tilemap;
}
