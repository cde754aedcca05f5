// Writes each world: the data of format/world_data.h, and the PackWorld that joins it to the rest
// of the pack. Every cell gets a picture number, for a target that draws whole cells. Two cells
// share one if they have the same objects and the same metatiles of scenery.
#include "src/pack/sections.h"

#include <string.h>

#include "format/scenery.h"
#include "format/world.h"
#include "src/assets/file_name.h"
#include "src/base/hash.h"
#include "src/base/pack_array.h"
#include "src/base/table.h"

enum {
    MAX_KEPT_BYTES = 64 << 20,
    MAX_METATILES_PER_SIDE = MAX_SPRITE_SIZE / PACK_CHARACTER_SIDE + 1,
};

_Static_assert((int)MAX_HERO_OBJECTS == (int)PACK_HERO_OBJECTS, "a hero fits");
_Static_assert((int)WORLD_RIGHT == (int)MOTION_RIGHT && (int)WORLD_UP == (int)MOTION_UP,
               "directions are numbered alike");

typedef struct {
    Arena *arena;
    const Game *game;
    const GameWorld *world;
    const Pack *header;
    Buffer *pack;
    uint32_t level;
    uint32_t first_board;
    const AtlasEntry *entries;
    Buffer data;
    Table picture_keys;
    LIST(WorldPlace) pictures;
} WorldWriter;

typedef struct {
    uint64_t objects;
    uint16_t first_map;
    uint16_t alignment[2];
    uint16_t metatiles[PACK_SCENERY_MAX_LAYERS * MAX_METATILES_PER_SIDE * MAX_METATILES_PER_SIDE];
} PictureKey;

static PackLevel *level_at(const WorldWriter *writer, uint32_t level) {
    return (PackLevel *)buffer_at(writer->pack, writer->header->levels.at) + level;
}

// ---- Pictures ----

// Returns how many metatiles it has listed.
static uint32_t list_metatiles(const WorldWriter *writer, WorldPlace place, PictureKey *key) {
    const Buffer *pack = writer->pack;
    const PackOffset *offsets = buffer_at(pack, writer->header->scenery);
    if (!writer->header->scenery || !offsets[writer->first_board + place.map]) {
        return 0;
    }
    const PackScenery *scenery = buffer_at(pack, offsets[writer->first_board + place.map]);
    const PackSceneryLayer *layers = buffer_at(pack, scenery->layers.at);
    const uint32_t size = writer->game->art.modes[0].sprite_size;
    const uint32_t side = scenery->metatile_columns * PACK_CHARACTER_SIDE;
    const AtlasEntry entry = writer->entries[place.map];
    const uint32_t left = (entry.left + (uint16_t)place.x) * size;
    const uint32_t top = (entry.top + (uint16_t)place.y) * size;
    uint32_t count = 0;
    key->first_map = (uint16_t)entry.first_map;
    key->alignment[0] = (uint16_t)(left % side);
    key->alignment[1] = (uint16_t)(top % side);
    for (uint32_t i = 0; i < scenery->layers.count; i++) {
        const uint16_t *numbers = buffer_at(pack, layers[i].metatiles);
        for (uint32_t y = top / side; y * side < top + size; y++) {
            for (uint32_t x = left / side; x * side < left + size; x++) {
                key->metatiles[count++] = numbers[y * scenery->columns + x];
            }
        }
    }
    return count;
}

// Picture numbers saturate at the largest that a cell can hold. The count of pictures shows whether
// that has happened.
static uint16_t picture_of(WorldWriter *writer, WorldPlace place) {
    if (!writer->header->art) {
        return 0;
    }
    PictureKey key = {0};
    size_t size = 0;
    if (place.map != WORLD_NONE) {
        const Level *board = &writer->world->boards[place.map];
        key.objects =
            (uintptr_t)board->contents[board->cells[place.y * board->width + place.x]].objects;
        size = offsetof(PictureKey, metatiles) +
               list_metatiles(writer, place, &key) * sizeof(uint16_t);
    }
    const Interned known = table_intern(writer->arena, &writer->picture_keys, &key, size);
    if (known.is_new) {
        LIST_PUSH(writer->arena, &writer->pictures, place);
    }
    return (uint16_t)(known.number < WORLD_CELL_PICTURE ? known.number : WORLD_CELL_PICTURE);
}

// ---- The data ----

static WorldOffset write_cells(WorldWriter *writer, uint16_t index) {
    const TiledWorldMap *map = &writer->world->tiled_world->maps.items[index];
    const size_t count = (size_t)map->map->width * map->map->height;
    const WorldOffset at = buffer_append(&writer->data, map->cells, count * sizeof(uint16_t), 2);
    uint16_t *cell = buffer_at(&writer->data, at);
    for (int32_t y = 0; y < (int32_t)map->map->height; y++) {
        for (int32_t x = 0; x < (int32_t)map->map->width; x++) {
            *cell++ |= picture_of(writer, (WorldPlace){index, (int16_t)x, (int16_t)y, 0});
        }
    }
    return at;
}

static WorldMap write_map(WorldWriter *writer, uint32_t index, const WorldOffset *cells) {
    const TiledWorldMap *map = &writer->world->tiled_world->maps.items[index];
    const uint32_t song = writer->world->songs[index];
    WorldMap written = {
        .name_hash = map->name_hash,
        .neighbours = PACK_ARRAY(&writer->data, map->neighbours.items, map->neighbours.count).at,
        .neighbour_count = (uint16_t)map->neighbours.count,
        .trigger_count = (uint16_t)map->triggers.count,
        .border = picture_of(writer, map->border),
        .song = song == NO_MUSIC ? WORLD_NONE : (uint16_t)song,
        .town = map->town,
        .landing = map->landing};
    WorldNeighbour *neighbours = buffer_at(&writer->data, written.neighbours);
    for (uint32_t i = 0; i < written.neighbour_count; i++) {
        neighbours[i].cells = cells[neighbours[i].map];
    }
    written.triggers = PACK_ARRAY(&writer->data, map->triggers.items, map->triggers.count).at;
    WorldTrigger *triggers = buffer_at(&writer->data, written.triggers);
    for (uint32_t i = 0; i < map->triggers.count; i++) {
        if (triggers[i].message != WORLD_NONE) {
            triggers[i].message = (uint16_t)(triggers[i].message + writer->world->first_sign);
        }
    }
    return written;
}

static PackList write_data(WorldWriter *writer) {
    const TiledWorld *tiled_world = writer->world->tiled_world;
    const uint16_t count = (uint16_t)tiled_world->maps.count;
    WorldOffset *cells = ARENA_NEW(writer->arena, WorldOffset, count);
    buffer_reserve(&writer->data, sizeof(WorldHeader) + count * sizeof(WorldMap), 1);
    const WorldHeader data_header = {
        PACK_ARRAY(&writer->data, tiled_world->towns.items, tiled_world->towns.count).at,
        (uint16_t)tiled_world->towns.count, count, writer->world->start};
    memcpy(writer->data.bytes, &data_header, sizeof data_header);
    for (uint16_t i = 0; i < count; i++) {
        cells[i] = write_cells(writer, i);
    }
    for (uint32_t i = 0; i < count; i++) {
        const WorldMap map = write_map(writer, i, cells);
        memcpy(writer->data.bytes + sizeof data_header + i * sizeof map, &map, sizeof map);
    }
    const PackList data = {
        buffer_append(writer->pack, writer->data.bytes, writer->data.size, PACK_ALIGNMENT),
        (uint32_t)writer->data.size};
    buffer_free(&writer->data);
    return data;
}

// ---- The PackWorld ----

// The objects that can change, other than the player's.
static uint32_t count_kept_planes(const WorldWriter *writer) {
    const Game *game = writer->game;
    const PackObject *objects = buffer_at(writer->pack, writer->header->objects.at);
    uint32_t count = 0;
    for (uint32_t i = 0; i < game->object_count; i++) {
        count += !objects[i].is_fixed;
    }
    for (uint32_t i = 0; i < game->player.set.count; i++) {
        count -= !objects[game->player.set.objects[i]].is_fixed;
    }
    return count;
}

static PackList write_maps(const WorldWriter *writer, PackWorld *packed) {
    const TiledWorld *tiled_world = writer->world->tiled_world;
    PackWorldMap *maps = ARENA_NEW(writer->arena, PackWorldMap, tiled_world->maps.count);
    packed->kept_bytes = (tiled_world->maps.count + 1) / 2 * PACK_ALIGNMENT;
    for (uint32_t i = 0; i < tiled_world->maps.count; i++) {
        const AtlasEntry entry = writer->entries[i];
        packed->names_sum += tiled_world->maps.items[i].name_hash;
        maps[i] = (PackWorldMap){writer->first_board + i,
                                 packed->kept_bytes,
                                 (uint16_t)entry.left,
                                 (uint16_t)entry.top,
                                 tiled_world->maps.items[i].border,
                                 writer->world->names[i]};
        const uint64_t end = packed->kept_bytes + (uint64_t)packed->kept_plane_count *
                                                      level_at(writer, maps[i].level)->plane_bytes;
        packed->kept_bytes = end < MAX_KEPT_BYTES ? (uint32_t)end : MAX_KEPT_BYTES;
    }
    return PACK_ARRAY(writer->pack, maps, tiled_world->maps.count);
}

// Returns the bytes needed to keep the state of its maps.
static uint32_t write_world(WorldWriter *writer) {
    const GameWorld *world = writer->world;
    PackWorld packed = {.data = write_data(writer),
                        .first_sign = world->first_sign,
                        .sign_count = world->tiled_world->signs.count};
    packed.kept_plane_count = count_kept_planes(writer);
    packed.maps = write_maps(writer, &packed);
    packed.pictures = PACK_ARRAY(writer->pack, writer->pictures.items, writer->pictures.count);
    for (uint32_t i = 0; i < PACK_HERO_OBJECTS; i++) {
        packed.hero.objects[i] = i < world->hero.count ? world->hero.objects[i] : PACK_NONE;
    }
    const PackOffset at = PACK_ARRAY(writer->pack, &packed, 1).at;
    for (uint32_t i = 0; i < packed.maps.count; i++) {
        level_at(writer, writer->first_board + i)->world = at;
    }
    // Saves identify a world by its name, because any of its maps may be edited.
    level_at(writer, writer->level)->fingerprint =
        hash_text(HASH_START, fold_file_name(writer->arena, world->tiled_world->name));
    level_at(writer, writer->level)->world = at;
    return packed.kept_bytes;
}

void pack_write_worlds(const Game *game, AtlasScope scope, Pack *header, Diagnostics *diagnostics,
                       Buffer *pack) {
    Arena *arena = diagnostics->arena;
    uint32_t first_board = game->level_count;
    for (uint32_t i = 0; i < game->level_count; i++) {
        const GameWorld *world = game->levels[i].world;
        if (world) {
            WorldWriter writer = {
                arena, game, world,       header,
                pack,  i,    first_board, .entries = atlas_layout(world, scope, arena)};
            const uint32_t kept = write_world(&writer);
            header->flags |= PACK_HAS_WORLDS | PACK_COUNTS_STEPS |
                             (world->tiled_world->towns.count ? PACK_HAS_TOWNS : 0);
            header->kept_bytes = kept > header->kept_bytes ? kept : header->kept_bytes;
            first_board += world->tiled_world->maps.count;
        }
    }
    header->board_count = first_board;
    // A restart runs the start rules with the hero on the first map, and without him on others.
    if (header->flags & PACK_HAS_WORLDS && header->flags & PACK_RUN_RULES_ON_LEVEL_START) {
        header->flags |= PACK_HAS_RESTART_POSITION;
    }
    if (header->kept_bytes == MAX_KEPT_BYTES) {
        diagnostics_error(diagnostics,
                          "a world's cells, times the objects that can change, pass the "
                          "limit of 64 MB; split it into several worlds");
    }
    header->kept_bytes *= header->flags & PACK_HAS_EXCHANGES ? 2 : 1;
}
