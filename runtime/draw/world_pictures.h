// A world's cells and hero as finished pictures, for a machine that has neither layers nor an
// engine. Each is palette indexes in rows from the top, at the first art mode's size.
#pragma once

#include "format/world.h"
#include "runtime/world/walker.h"

// `under` is the scenery and the objects as they start. `over` is what hides the hero, and 0 there
// is clear.
void world_picture_draw(const Pack *pack, const PackWorld *world, uint32_t picture, uint8_t *under,
                        uint8_t *over);
// All the objects that he is. `pose` is from walker_pose(), and 0 is clear.
void world_hero_draw(const Pack *pack, const PackWorld *world, uint32_t facing, uint32_t pose,
                     uint8_t *pixels);
