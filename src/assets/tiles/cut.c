// Each distinct stack is painted and cut into characters. A character is stored as the least of its
// four flips, so mirror images meet, whether Tiled flipped them or the artist did. A flipped tile's
// quarters change places because it is cut after it is flipped.
#include "src/assets/tiles/cut.h"

#include <string.h>

enum {
    MOST_SLOTS = 1 << 24,
    MOST_SLOTS_ACROSS = UINT16_MAX,
    MOST_ENTRIES = MOST_METATILE_PIXELS / CHARACTER_PIXELS,
};

#define SEEN_THROUGH UINT32_MAX

typedef struct {
    Cut *cut;
    uint32_t most_characters;
    uint32_t *known; // for each stack: its metatile plus one, SEEN_THROUGH, or 0
    Table piles;     // a translucent stack, and those on the sheets beneath it
    LIST(uint32_t) pile_metatiles;
    Timeline timeline;
    uint16_t *frames; // the slot in hand
    Character *least;
    Character *flipped;
    uint32_t slot;
} Cutter;

static size_t size_of(const Character *character) {
    return sizeof *character + character->frame_count * CHARACTER_PIXELS * sizeof(uint16_t);
}

static void extract(const Cutter *cutter, uint32_t corner, uint32_t flips, Character *character) {
    const Cut *cut = cutter->cut;
    for (uint32_t frame = 0; frame < character->frame_count; frame++) {
        const uint16_t *from = cutter->frames + frame * cut->slot_width * cut->slot_height + corner;
        uint16_t *to = character->pixels + frame * CHARACTER_PIXELS;
        for (uint32_t y = 0; y < SIDE; y++) {
            for (uint32_t x = 0; x < SIDE; x++) {
                to[flipped_index(flips, x, y)] = from[y * cut->slot_width + x];
            }
        }
    }
}

// A quarter of an animated tile that never changes is a still character.
static void settle_timeline(const Cutter *cutter, uint32_t corner) {
    Character *character = cutter->least;
    const Timeline *timeline = &cutter->timeline;
    character->frame_count = timeline->frame_count;
    extract(cutter, corner, 0, character);
    const size_t later = (character->frame_count - 1) * CHARACTER_PIXELS * sizeof(uint16_t);
    if (memcmp(character->pixels, character->pixels + CHARACTER_PIXELS, later) == 0) {
        *character = (Character){0, 1};
        return;
    }
    const size_t size = (1 + timeline->frame_count) * sizeof(uint32_t);
    character->timeline =
        table_intern(cutter->cut->arena, &cutter->cut->timelines, timeline, size).number;
}

static uint32_t cut_entry(const Cutter *cutter, uint32_t x, uint32_t y) {
    Cut *cut = cutter->cut;
    const uint32_t corner = y * cut->slot_width + x;
    settle_timeline(cutter, corner);
    *cutter->flipped = *cutter->least;
    const size_t size = size_of(cutter->least);
    uint32_t best = 0;
    for (uint32_t flips = 1; flips < 1 << ENTRY_FLIP_BITS; flips++) {
        extract(cutter, corner, flips, cutter->flipped);
        if (memcmp(cutter->flipped, cutter->least, size) < 0) {
            memcpy(cutter->least, cutter->flipped, size);
            best = flips;
        }
    }
    const Interned known = table_intern(cut->arena, &cut->characters, cutter->least, size);
    if (known.is_new) {
        const Uses uses = {0, cutter->slot % cut->columns * cut->slot_width + x,
                           cutter->slot / cut->columns * cut->slot_height + y};
        LIST_PUSH(cut->arena, &cut->uses, uses);
        cut->work += 4 * size;
    }
    return known.number << ENTRY_FLIP_BITS | best;
}

// Cuts up the frames in hand.
static uint32_t cut_metatile(Cutter *cutter) {
    Cut *cut = cutter->cut;
    uint32_t entries[MOST_ENTRIES];
    uint32_t count = 0;
    for (uint32_t y = 0; y < cut->slot_height; y += SIDE) {
        for (uint32_t x = 0; x < cut->slot_width; x += SIDE) {
            entries[count++] = cut_entry(cutter, x, y);
        }
    }
    if (cut->work > MOST_WORK) {
        cut->state = CUT_INTRICATE;
    } else if (cut_character_count(cut) > cutter->most_characters) {
        cut->state = CUT_CROWDED;
    }
    return table_intern(cut->arena, &cut->metatiles, entries, count * sizeof *entries).number;
}

// Returns whether the last of the stacks is translucent.
static bool paint_frames(Cutter *cutter, const uint32_t *stacks, uint32_t count) {
    Cut *cut = cutter->cut;
    const Timeline *timeline = &cutter->timeline;
    find_timeline(cut, stacks, count, &cutter->timeline);
    bool is_translucent = false;
    for (uint32_t i = 0; i < timeline->frame_count; i++) {
        is_translucent |= paint_slot(cut, stacks, count, i ? timeline->ends_ms[i - 1] : 0,
                                     cutter->frames + i * cut->slot_width * cut->slot_height);
    }
    return is_translucent;
}

static uint32_t metatile_of_pile(Cutter *cutter, const uint32_t *stacks, uint32_t count) {
    Arena *arena = cutter->cut->arena;
    const Interned known = table_intern(arena, &cutter->piles, stacks, count * sizeof *stacks);
    if (known.is_new) {
        paint_frames(cutter, stacks, count);
        const uint32_t metatile = cut_metatile(cutter);
        LIST_PUSH(arena, &cutter->pile_metatiles, metatile);
    }
    return cutter->pile_metatiles.items[known.number];
}

// Of the last of a slot's stacks.
static uint32_t metatile_of(Cutter *cutter, const uint32_t *stacks, uint32_t count) {
    const uint32_t *own = &stacks[count - 1];
    uint32_t *known = &cutter->known[*own];
    if (!*known) {
        *known =
            paint_frames(cutter, own, 1) && count > 1 ? SEEN_THROUGH : cut_metatile(cutter) + 1;
    }
    return *known == SEEN_THROUGH ? metatile_of_pile(cutter, stacks, count) : *known - 1;
}

static void cut_slot(Cutter *cutter) {
    const Cut *cut = cutter->cut;
    const bool has_stopped = cut->state;
    uint32_t stacks[HARDWARE_LAYERS];
    for (uint32_t i = 0; i < cut->sheets.count; i++) {
        uint32_t *slot = &cut->sheets.items[i].slots[cutter->slot];
        stacks[i] = *slot;
        *slot = has_stopped ? NO_METATILE : metatile_of(cutter, stacks, i + 1);
    }
}

static void count_uses(const Cut *cut) {
    uint32_t *metatile_uses = ARENA_NEW(cut->arena, uint32_t, cut->metatiles.entries.count);
    for (uint32_t i = 0; i < cut->sheets.count; i++) {
        const uint32_t *slots = cut->sheets.items[i].slots;
        for (uint32_t j = 0; j < cut->columns * cut->rows && slots[j] != NO_METATILE; j++) {
            metatile_uses[slots[j]]++;
        }
    }
    for (uint32_t i = 0; i < cut->metatiles.entries.count; i++) {
        const uint32_t *entries = table_key(&cut->metatiles, i);
        for (uint32_t j = 0; j < cut->slot_width * cut->slot_height / CHARACTER_PIXELS; j++) {
            cut->uses.items[entries[j] >> ENTRY_FLIP_BITS].count += metatile_uses[i];
        }
    }
}

static void cut_slots(Cut *cut, uint32_t most_characters) {
    const size_t character_bytes =
        sizeof(Character) + sizeof(uint16_t) * MOST_FRAMES * CHARACTER_PIXELS;
    Cutter cutter = {
        .cut = cut,
        .most_characters = most_characters,
        .known = ARENA_NEW(cut->arena, uint32_t, cut->stacks.entries.count + 1),
        .frames = ARENA_NEW(cut->arena, uint16_t, MOST_FRAMES * cut->slot_width * cut->slot_height),
        .least = arena_alloc(cut->arena, character_bytes),
        .flipped = arena_alloc(cut->arena, character_bytes),
    };
    const uint32_t still[] = {1, 1};
    const uint32_t empty = 0;
    table_intern(cut->arena, &cut->timelines, still, sizeof still);
    metatile_of(&cutter, &empty, 1);
    for (; cutter.slot < cut->columns * cut->rows; cutter.slot++) {
        cut_slot(&cutter);
    }
    count_uses(cut);
}

// The largest whole number of characters that divides a tile, or else one.
static uint32_t slot_side(uint32_t tile_side) {
    uint32_t side = MOST_METATILE_SIDE;
    while (side > SIDE && tile_side % side) {
        side -= SIDE;
    }
    return side;
}

Cut *cut_room(const TileRoom *room, Sheets sheets, uint32_t most_characters, Arena *arena) {
    const Map *map = room->map;
    Cut *cut = ARENA_NEW(arena, Cut, 1);
    *cut = (Cut){.arena = arena, .room = room, .sheets = sheets};
    cut->slot_width = slot_side(map->tile_width);
    cut->slot_height = slot_side(map->tile_height);
    cut->columns = (map->width * map->tile_width + cut->slot_width - 1) / cut->slot_width;
    cut->rows = (map->height * map->tile_height + cut->slot_height - 1) / cut->slot_height;
    if (cut->columns > MOST_SLOTS_ACROSS || cut->rows > MOST_SLOTS_ACROSS ||
        cut->columns * cut->rows > MOST_SLOTS) {
        cut->state = CUT_INTRICATE;
    }
    for (uint32_t i = 0; i < sheets.count && !cut->state; i++) {
        stack_sheet(cut, &cut->sheets.items[i], i == 0 && room->backdrop);
    }
    if (!cut->state) {
        cut_slots(cut, most_characters);
    }
    return cut;
}
