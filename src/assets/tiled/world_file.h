// Tiled's .world files, and the maps that belong to one.
#pragma once

#include "src/assets/tiled/read.h"

enum {
    MAX_WORLD_MAPS = 1024,
};

// A map of a world. `x` and `y` are the position of its cell 0,0, in pixels.
typedef struct {
    File file;
    int64_t x;
    int64_t y;
    FilePlace place; // of its entry or its pattern
} WorldEntry;

typedef LIST(WorldEntry) WorldEntries;

// The maps of a world share one reader, so that each tileset and image is read once.
typedef struct TiledReader TiledReader;

bool tiled_is_world(const char *path, const char *text);

// A file's name, without folder or extension.
const char *path_stem(Arena *arena, const char *path);

TiledReader *tiled_open(const Files *files, Diagnostics *diagnostics);
// Returns the world's `maps`, and then the files that its `patterns` match. A map's file counts as
// a world of one map. The list is empty if it reports an error.
WorldEntries tiled_read_world(TiledReader *shared, const File *file);
// The same as tiled_read(), with a shared reader.
const Map *tiled_read_shared(TiledReader *shared, const File *file, MapExtent extent);
