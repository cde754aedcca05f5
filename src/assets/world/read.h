// Reads a Tiled world. This is the library `world_reader`.
//
//   read.c      loads the listed maps and those that doors name, and finds each map's neighbours
//   grid.c      copies a map, dividing its tiles into the game's cells
//   start.c     chooses where the hero starts
//   markers.c   finds signs, goals, landings, songs and towns
//   doors.c     finds where each door leads
//   borders.c   chooses what fills the space outside the maps
#pragma once

#include "src/assets/world/world.h"

// The reader keeps the pointer `files`.
TiledWorldReader tiled_world_reader(const Files *files);
