// Shows a map of any size on one text background of a GBA or DS. It needs only C99, and no library.
//
// The hardware's map is 32 entries high and wraps round. So entry (x, y) of the large map is kept
// at (x mod 32, y mod 32), the scroll registers get the camera's position as it is, and a step of
// the camera costs only the rows and columns that come into view.
#ifndef MAP_STREAM_H
#define MAP_STREAM_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// One layer. A metatile is a block of screen entries, with its flips and palette bits worked in.
typedef struct {
    const uint16_t *numbers;   // columns * rows metatile numbers, in rows from the top
    const uint16_t *metatiles; // the entries of each metatile, likewise
    int32_t columns;
    int32_t rows;
    int32_t metatile_columns;
    int32_t metatile_rows;
} MapSource;

typedef struct {
    MapSource source;
    volatile uint16_t *hardware_map;
    int32_t columns; // the size of what is kept loaded, in entries
    int32_t rows;
    int32_t left; // and its place in the large map
    int32_t top;
    bool is_loaded;
} MapStream;

// Writes nothing yet. A screen up to 248 pixels wide (the GBA's) needs a background of 32x32
// entries, which is one screen block. A wider one (the DS's) needs 64x32, which is two.
void map_stream_start(MapStream *stream, const MapSource *source, volatile uint16_t *hardware_map,
                      int32_t screen_width, int32_t screen_height);

// Loads what a screen with its top left at pixel (x, y) shows. Outside the map that is entry 0.
// Call it in the vertical blank, and set the background's scroll registers to x and y.
void map_stream_move(MapStream *stream, int32_t x, int32_t y);

// How many entries that move would write: a few dozen for a step, and all for a jump.
int32_t map_stream_cost(const MapStream *stream, int32_t x, int32_t y);

#ifdef __cplusplus
}
#endif

#endif
