// The preview comes from the same characters, metatiles and layers as the C, through the renderer
// that draws them in games. It never looks at the map's tiles.
#include "runtime/draw/scenery.h"
#include "src/export/png_rows.h"
#include "src/export/rooms.h"

enum {
    STRIP = 1024, // pixels drawn at a time
    MAX_PREVIEW_SIDE = 1000000,
};

static uint32_t width_of(const Room *room) {
    return room->tiles.map->width * room->tiles.map->tile_width;
}

static uint32_t height_of(const Room *room) {
    return room->tiles.map->height * room->tiles.map->tile_height;
}

static void paint_strip(const Room *room, const SceneryWindow *window, uint32_t *pixels) {
    uint16_t pairs[STRIP / 2] = {0};
    const Canvas canvas = {pairs, STRIP, 1};
    scenery_draw(room_base(room), room_scenery(room), false, window, canvas);
    scenery_draw(room_base(room), room_scenery(room), true, window, canvas);
    for (uint32_t x = 0; x < window->width; x++) {
        const uint32_t index = (uint32_t)pairs[x / 2] >> x % 2 * 8 & 0xFF;
        pixels[x] = index ? 0xFF000000 | colour_from_hardware(room->result.palette[index]) : 0;
    }
}

static void paint_row(const void *rooms, uint32_t y, uint32_t *row) {
    const Room *room = rooms;
    for (; y >= height_of(room); room++) {
        y -= height_of(room);
    }
    for (uint32_t x = 0; x < width_of(room); x += STRIP) {
        const uint32_t left = width_of(room) - x;
        const SceneryWindow window = {x, y, .width = left < STRIP ? left : STRIP, .height = 1,
                                      .scale = 1};
        paint_strip(room, &window, row + x);
    }
}

bool rooms_write_preview(const Room *rooms, uint32_t count, Buffer *out) {
    uint64_t width = 0;
    uint64_t height = 0;
    for (uint32_t i = 0; i < count; i++) {
        width = width_of(&rooms[i]) > width ? width_of(&rooms[i]) : width;
        height += height_of(&rooms[i]);
    }
    return width <= MAX_PREVIEW_SIDE && height <= MAX_PREVIEW_SIDE &&
           width * height <= MAX_PREVIEW_PIXELS &&
           png_encode_rows((uint32_t)width, (uint32_t)height, paint_row, rooms, out);
}
