// Draws single cells of a world straight from the pack, without an engine, for the Arduino's
// exporter.
#include "runtime/draw/world_pictures.h"

#include <string.h>

#include "runtime/draw/cell.h"
#include "runtime/draw/scenery.h"

static void draw_layers(const Pack *pack, const PackWorldMap *map, WorldPlace place, bool over,
                        uint8_t *pixels) {
    const PackScenery *scenery = pack_level_scenery(pack, pack_level(pack, map->level));
    const uint32_t size = pack_art_mode(pack, 0)->sprite_size;
    const SceneryWindow window = {.left = (uint32_t)(map->left + place.x) * size,
                                  .top = (uint32_t)(map->top + place.y) * size,
                                  .width = size,
                                  .height = size,
                                  .scale = 1};
    uint16_t pairs[PACK_MAX_SPRITE_SIZE][PACK_MAX_SPRITE_SIZE / 2] = {{0}};
    if (scenery) {
        scenery_draw(pack, scenery, over, &window,
                     (Canvas){pairs[0], PACK_MAX_SPRITE_SIZE, PACK_MAX_SPRITE_SIZE});
    }
    for (uint32_t y = 0; y < size; y++) {
        memcpy(pixels + y * size, pairs[y], size);
    }
}

static void draw_objects(const Pack *pack, const PackLevel *level, WorldPlace place,
                         uint8_t *pixels) {
    const SpriteSet sprite_set = sprite_set_for_mode(pack, 0);
    const PackScenery *scenery = pack_level_scenery(pack, level);
    for (uint32_t object = 0; object < pack->objects.count; object++) {
        if (pack_plane_holds(level, pack_level_plane(pack, level, object), place) &&
            !(scenery && object == scenery->hidden_object)) {
            cell_overlay(pixels, sprite_set,
                         pack_object_sprites(pack, sprite_set.mode, object)->sprite);
        }
    }
}

void world_picture_draw(const Pack *pack, const PackWorld *world, uint32_t picture, uint8_t *under,
                        uint8_t *over) {
    const WorldPlace place = ((const WorldPlace *)pack_at(pack, world->pictures.at))[picture];
    if (place.map == WORLD_NONE) {
        memset(under, PACK_COLOUR_BACKGROUND, cell_area(sprite_set_for_mode(pack, 0)));
        memset(over, PACK_COLOUR_BACKGROUND, cell_area(sprite_set_for_mode(pack, 0)));
        return;
    }
    const PackWorldMap *map = pack_world_map(pack, world, place.map);
    draw_layers(pack, map, place, false, under);
    draw_objects(pack, pack_level(pack, map->level), place, under);
    draw_layers(pack, map, place, true, over);
}

void world_hero_draw(const Pack *pack, const PackWorld *world, uint32_t facing, uint32_t pose,
                     uint8_t *pixels) {
    const SpriteSet sprite_set = sprite_set_for_mode(pack, 0);
    memset(pixels, PACK_COLOUR_BACKGROUND, cell_area(sprite_set));
    for (uint32_t i = 0; i < PACK_HERO_OBJECTS && world->hero.objects[i] != PACK_NONE; i++) {
        const uint32_t object = world->hero.objects[i];
        cell_overlay(
            pixels, sprite_set,
            pose == HERO_STANDING_POSE
                ? sprite_set_idle_sprite(sprite_set, object, facing, 0)
                : sprite_set_walking_sprite(sprite_set, object, facing, pose, HERO_STANDING_POSE));
    }
}
