// The state of reading one world, and the functions that this folder's files share. A "marker" is
// an object whose class means something to the world, such as "door" or "sign".
#pragma once

#include "src/assets/tiled/world_file.h"
#include "src/assets/world/world.h"
#include "src/base/table.h"

#define NO_MAP UINT32_MAX

typedef struct {
    uint32_t map;
    const MapObject *object;
    uint32_t to_map;        // or NO_MAP, if it names no file
    const char *to_name;    // "" if it names no object
    uint32_t first_trigger; // its range among its map's triggers
    uint32_t end_trigger;
    bool is_broken; // an error or warning has been reported for it
} Door;

typedef struct {
    Arena *arena;
    const Files *files;
    const WorldReadOptions *options;
    Diagnostics *diagnostics;
    TiledReader *reader;
    TiledWorld *world;
    uint32_t report_count;
    uint64_t cell_count;
    const Map *first; // the first map, with its original tile size
    Table paths;
    LIST(uint32_t) maps_by_path;
    LIST(Map *) copies;     // by map
    LIST(FilePlace) places; // by map: where it is named
    LIST(Door) doors;       // by map
} WorldLoader;

// ---- read.c ----

void loader_report(WorldLoader *loader, Severity severity, FilePlace place, const char *message,
                   const char *fix);
// Returns the index of the map in that file, loading it as an interior if it is new. Returns NO_MAP
// after an error.
uint32_t loader_find_map(WorldLoader *loader, const File *file, FilePlace named_at);
// Whether an object has this class, and the game has no object of that name.
bool loader_is_marker(const WorldLoader *loader, const MapObject *object, const char *class_name);

// Calls `visit` for each object that covers a cell, hidden or not. `visit` may add maps.
void loader_visit_objects(WorldLoader *loader,
                          void (*visit)(WorldLoader *, uint32_t map, const MapObject *));
// The middle one of the cells that an object covers.
WorldPlace loader_object_place(const WorldLoader *loader, uint32_t map, const MapObject *object);

// ---- markers.c ----

// Makes each cell of the object a copy of `trigger`, with the given WORLD_CELL_ bits.
void add_triggers(WorldLoader *loader, uint32_t map, const MapObject *object, WorldTrigger trigger,
                  uint16_t bits);
// These two are for loader_visit_objects().
void visit_goal(WorldLoader *loader, uint32_t map, const MapObject *object);
void visit_sign(WorldLoader *loader, uint32_t map, const MapObject *object);
void find_start_and_landings(WorldLoader *loader);
void list_towns(const WorldLoader *loader);
void find_song(WorldLoader *loader, TiledWorldMap *world_map);
void sort_triggers(TiledWorldMap *map);
// Makes an object layer scenery if one of its tile objects is a sign, a door or a goal, unless the
// layer says otherwise. The markers' classes must already have been removed.
void show_marker_layers(const WorldLoader *loader, uint32_t map);

// ---- doors.c and borders.c ----

// For loader_visit_objects(): lists the object if it is a door, and loads the map that it names.
void visit_door(WorldLoader *loader, uint32_t map, const MapObject *object);
void link_doors(WorldLoader *loader);
void find_borders(WorldLoader *loader);
