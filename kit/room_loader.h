// Puts a room from `tesela tiles` into the video memory of a GBA or DS, and keeps it there as the
// camera moves and time passes. It touches no register, and needs only C99 and map_stream.c.
#ifndef ROOM_LOADER_H
#define ROOM_LOADER_H

#include "map_stream.h"
#include "tesela_room.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    ROOM_MAX_LAYERS = 4,
};

// Where the room goes. With libtonc, for one: pal_bg_mem, tile_mem[0], se_mem[31], se_mem[30].
typedef struct {
    volatile void *palette;
    volatile void *characters;
    volatile void *maps[ROOM_MAX_LAYERS]; // for each layer one screen block, or on the DS two
    int32_t screen_width;
    int32_t screen_height;
} RoomMemory;

typedef struct {
    const TeselaRoom *room;
    volatile uint32_t *characters;
    uint32_t ms; // the time that the animations show
    MapStream layers[ROOM_MAX_LAYERS];
} RoomLoader;

// Copies the palette and the characters. That takes longer than a vertical blank, so have the
// backgrounds switched off until after the first room_scroll().
void room_load(RoomLoader *loader, const TeselaRoom *room, const RoomMemory *memory);

// Call these two in the vertical blank.
// The screen's top left is at pixel (x, y) of the room. Set every layer's scroll registers to that.
void room_scroll(RoomLoader *loader, int32_t x, int32_t y);
// Shows animated tiles as they are `ms` after their start. It copies only those that change.
void room_animate(RoomLoader *loader, uint32_t ms);

// The bits of a BGxCNT register that the room decides: colour depth, map size and priority. Add
// your character and screen blocks. Sprites of priority 1 come between the layers under and over.
// Show layer n on background 3 - n: at equal priority, the lower-numbered background is in front.
uint16_t room_background_bits(const RoomLoader *loader, uint32_t layer);

// Whether the map blocks the way at a pixel. Outside the room it does.
bool room_is_solid(const TeselaRoom *room, int32_t x, int32_t y);

#ifdef __cplusplus
}
#endif

#endif
