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
    return (uint32_t)room->tiles.map->picture.width;
}

static uint32_t height_of(const Room *room) {
    return (uint32_t)room->tiles.map->picture.height;
}

static int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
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
    // The picture's margins, outside the room, stay clear.
    const Map *map = room->tiles.map;
    const Box picture = map->picture;
    const int32_t line = picture.y + (int32_t)y;
    if (line < 0 || line >= (int32_t)(map->height * map->tile_height)) {
        return;
    }
    const int32_t end = smaller(picture.x + picture.width, (int32_t)(map->width * map->tile_width));
    for (int32_t x = picture.x > 0 ? picture.x : 0; x < end; x += STRIP) {
        const SceneryWindow window = {(uint32_t)x, (uint32_t)line,
                                      .width = (uint32_t)smaller(end - x, STRIP), .height = 1,
                                      .scale = 1};
        paint_strip(room, &window, row + (x - picture.x));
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
