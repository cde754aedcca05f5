// Reads Tiled's maps, with the tilesets, templates and images that they name. This is the library
// `tiled`.
//
//   xml.c, json.c    parse either syntax to one tree of nodes (document.h)
//   reader.c         reports errors, opens files, and reads attributes and properties
//   layer_data.c     decodes a layer's CSV or base64
//   tilesets.c       turns tile numbers into tiles, and loads their images
//   layers.c         turns groups and chunks into flat layers
//   objects.c        reads objects and templates, and finds the cells that they cover
//   solid.c          finds the cells that block movement
//   world_file.c     lists the maps of a .world file
#pragma once

#include "src/assets/tiled/map.h"

// How far a map reaches.
typedef enum {
    EXTENT_TILES, // its own size, or the bounds of its tiles if it is infinite
    // The size of the picture that Tiled exports. It includes layers' offsets, and an infinite map
    // is rounded up to whole blocks of 16x16 cells.
    EXTENT_EXPORT,
} MapExtent;

// Null if it reports an error. The map lives in the diagnostics' arena.
const Map *tiled_read(const Files *files, const File *file, MapExtent extent,
                      Diagnostics *diagnostics);
// A reader for the compiler. It keeps both pointers, and reads only once the files that its maps
// share.
MapReader tiled_reader(const Files *files, Diagnostics *diagnostics);

// Whether a file, of which `text` is the start, is Tiled's and not PuzzleScript.
bool tiled_is_map(const char *path, const char *text);

// Whether a file name has one of the extensions that a map can have.
bool tiled_is_map_name(const char *name);

// Whether a class, such as "wall", means that movement is blocked.
bool tiled_is_solid_class(const char *class_name);
// Returns, for each cell, whether the map blocks movement there.
bool *map_solid_cells(const Map *map, Arena *arena);
