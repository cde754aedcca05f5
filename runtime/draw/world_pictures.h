// A world's cells and hero as finished pictures, for the Arduino, which has neither layers nor a
// rule engine. A picture is palette indexes in rows from the top, at the first art mode's size.
#pragma once

#include "format/world.h"
#include "runtime/world/hero.h"

// `under` receives the scenery with the objects that the cell starts with. `over` receives the
// scenery that is in front of the hero, where 0 is transparent.
void world_picture_draw(const Pack *pack, const PackWorld *world, uint32_t picture, uint8_t *under,
                        uint8_t *over);
// Draws all the objects that make up the hero. `pose` is from world_hero_pose(), and 0 is
// transparent.
void world_hero_draw(const Pack *pack, const PackWorld *world, uint32_t facing, uint32_t pose,
                     uint8_t *pixels);
