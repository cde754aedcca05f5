// Lays out a world's maps in atlases. An atlas is one large map that is converted to one scenery.
// Each of the world's maps has its own rectangle there, which holds the map and, round it,
// everything that can be seen from it. So the atlas's size depends on the sizes of the maps, and
// not on how far apart they lie.
#pragma once

#include "src/lang/game.h"

// Which maps share an atlas. A console takes a few frames to change from one atlas to another.
typedef enum {
    ATLAS_PER_WORLD,
    ATLAS_PER_GROUP, // maps that are joined by a chain of neighbours
    ATLAS_PER_MAP,
} AtlasScope;

// Where one map lies in its atlas.
typedef struct {
    uint32_t first_map; // the first of the maps that share its atlas
    uint32_t left;      // of the map's top left cell
    uint32_t top;
    uint32_t width; // the atlas's size in cells, which only its first map's entry has
    uint32_t height;
} AtlasEntry;

// Returns an entry for each map.
const AtlasEntry *atlas_layout(const GameWorld *world, AtlasScope scope, Arena *arena);
// The scenery of the first map that has any; or null.
const Scenery *world_first_scenery(const GameWorld *world);
// Assembles the atlas whose first map is `first_map`. The world must have scenery. Returns null if
// it reports an error.
const Map *atlas_build(const GameWorld *world, const AtlasEntry *entries, uint32_t first_map,
                       Diagnostics *diagnostics);
