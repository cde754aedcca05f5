// A world: its data, and what joins that to the rest of the pack.
//
// Each map is a PackLevel with no player on it. Those follow the levels in their array, past its
// count. The world's own level is the map where it starts, with the hero there.
//
// The whole world is one scenery, in which each map has a patch of its own with all that can be
// seen from it. So a console streams it as it would any map, and a seam is a jump of the camera
// between two equal pictures. A world with too many characters for that has several.
#pragma once

#include "format/pack.h"
#include "format/world_data.h"

enum {
    PACK_HERO_OBJECTS = 32,
};

typedef struct {
    uint32_t level;
    uint32_t kept_at; // where its changeable planes are kept while the hero is away, in bytes
    uint16_t left;    // its top left cell, as a View counts cells: those of the scenery
    uint16_t top;
    WorldPlace border; // the cell that is repeated round it; its map is WORLD_NONE for none
    uint32_t name;     // a message, or WORLD_NONE
} PackWorldMap;

// The objects that the player is; PACK_NONE fills the rest.
typedef struct {
    uint16_t objects[PACK_HERO_OBJECTS];
} PackHero;

static inline uint32_t hero_object_count(const PackHero *hero) {
    uint32_t count = 0;
    while (count < PACK_HERO_OBJECTS && hero->objects[count] != PACK_NONE) {
        count++;
    }
    return count;
}

typedef struct {
    PackList data; // bytes, which start with a WorldHeader
    PackList maps; // PackWorldMap
    // The planes of a position that a map keeps while the hero is away: all but the player's.
    uint32_t kept_plane_count;
    uint32_t kept_bytes; // of all the maps, after a word for each
    // For each picture that the data names, the WorldPlace of a cell that looks like that. Its map
    // is WORLD_NONE for a blank one. A pack that is never shown has none.
    PackList pictures;
    uint32_t names_sum;  // of the maps' name hashes
    uint32_t first_sign; // messages
    uint32_t sign_count;
    PackHero hero;
} PackWorld;

// Null unless the level is a world, or a map of one.
static inline const PackWorld *pack_level_world(const Pack *pack, const PackLevel *level) {
    return level->world ? pack_at(pack, level->world) : 0;
}

static inline const PackWorld *pack_world(const Pack *pack, uint32_t level) {
    return pack_level_world(pack, pack_level(pack, level));
}

static inline const PackWorldMap *pack_world_map(const Pack *pack, const PackWorld *world,
                                                 uint32_t map) {
    return (const PackWorldMap *)pack_at(pack, world->maps.at) + map;
}

// Whether a plane of the level has the cell of that place.
static inline bool pack_plane_holds(const PackLevel *level, const uint8_t *plane,
                                    WorldPlace place) {
    const uint32_t bit = (uint32_t)place.x * (level->height + 1U) + (uint32_t)place.y;
    return plane[bit / 8] >> bit % 8 & 1;
}
