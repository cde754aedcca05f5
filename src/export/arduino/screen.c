// Draws the Arduino's screen from the image in its SRAM. Every pixel is looked up on its own, with
// no drawing code in common with the firmware, so the firmware's picture can be tested against this
// one.
#include "runtime/world/view.h"
#include "src/export/arduino/arduino.h"
#include "src/export/arduino/tiles.h"

#define OPAQUE 0xFF000000U

WorldHero arduino_start_hero(const Buffer *image) {
    WorldHero world_hero;
    world_hero_start(&world_hero, buffer_at(image, sizeof(ArduinoContents)));
    return world_hero;
}

// `x` and `y` are pixels of the screen.
static uint16_t colour_at(const Buffer *image, const WorldHero *world_hero,
                          const WorldView *world_view, uint32_t x, uint32_t y) {
    const ArduinoContents *contents = buffer_at(image, 0);
    const ArduinoTile *tiles = buffer_at(image, contents->tiles);
    const ArduinoCoverMask *covers = buffer_at(image, contents->covers);
    const uint16_t *poses = buffer_at(image, contents->poses);
    const uint32_t across = world_view->across.scroll + x;
    const uint32_t down = world_view->down.scroll + y;
    WorldPlace place = {world_hero->place.map,
                        (int16_t)(world_view->across.first + (int32_t)across / ARDUINO_CELL_SIZE),
                        (int16_t)(world_view->down.first + (int32_t)down / ARDUINO_CELL_SIZE), 0};
    const ArduinoTile *tile = &tiles[world_locate(world_hero->source, &place) & WORLD_CELL_PICTURE];
    const ArduinoTile *hero =
        &tiles[poses[world_hero->place.facing * HERO_POSE_COUNT + world_hero_pose(world_hero)]];
    const uint32_t hero_x = x - world_view->across.hero;
    const uint32_t hero_y = y - world_view->down.hero;
    const bool is_covered =
        covers[tile->cover].rows[down % ARDUINO_CELL_SIZE] >> across % ARDUINO_CELL_SIZE & 1;
    const uint8_t pixel = hero_x < ARDUINO_CELL_SIZE && hero_y < ARDUINO_CELL_SIZE && !is_covered
                              ? arduino_pixel(hero, (uint8_t)hero_x, (uint8_t)hero_y)
                              : 0;
    return pixel ? arduino_colour(hero, pixel)
                 : arduino_colour(tile, arduino_pixel(tile, across % ARDUINO_CELL_SIZE,
                                                      down % ARDUINO_CELL_SIZE));
}

void arduino_draw_screen(const Buffer *image, const WorldHero *world_hero, const Image *screen) {
    const WorldView world_view = world_view_around_hero(
        world_hero, (WorldViewWindow){ARDUINO_WIDTH, ARDUINO_HEIGHT, ARDUINO_CELL_SIZE},
        world_view_lag(world_hero, ARDUINO_CELL_SIZE));
    for (uint32_t y = 0; y < ARDUINO_HEIGHT; y++) {
        for (uint32_t x = 0; x < ARDUINO_WIDTH; x++) {
            image_row(screen, y)[x] =
                OPAQUE | arduino_colour_to_rgb(colour_at(image, world_hero, &world_view, x, y));
        }
    }
}
