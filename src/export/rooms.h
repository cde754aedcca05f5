// What `tesela tiles` writes: rooms as C, in the types of kit/tesela_room.h, and their picture.
#pragma once

#include "src/assets/tiles/tiles.h"

enum {
    MAX_PREVIEW_PIXELS = 1 << 29,
};

// The first line of both files.
#define ROOMS_BANNER "// Written by `tesela tiles`. Change the maps, not this file.\n"

typedef struct {
    TileRoom tiles;
    TileResult result;
    Buffer bytes; // `tiles.scenery` is an offset into this
    const bool *solid;
} Room;

// Offsets in the room's scenery count from here, as they would in a pack.
static inline const Pack *room_base(const Room *room) {
    return buffer_at(&room->bytes, 0);
}

static inline const PackScenery *room_scenery(const Room *room) {
    return pack_at(room_base(room), room->tiles.scenery);
}

// Fills a zeroed room. Returns false if it reports an error.
bool room_convert(const Map *map, Room *room, Diagnostics *diagnostics);
// `stem` is the files' name without folder or extension. It starts every name that they export.
void rooms_write_c(const Room *rooms, uint32_t count, const char *stem, Buffer *header,
                   Buffer *source);
// A PNG of the rooms, one below another. False if it would be too large.
bool rooms_write_preview(const Room *rooms, uint32_t count, Buffer *out);
