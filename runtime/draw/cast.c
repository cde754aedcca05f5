// Chooses the sprite for an object. The lists of facings and of floating sprites are short, and
// usually empty, so they are searched from start to end.
#include "runtime/draw/cast.h"

uint32_t wardrobe_idle_sprite(Wardrobe wardrobe, uint32_t object, uint32_t facing, uint32_t beat) {
    const PackCostume *costume = pack_costume(wardrobe.pack, wardrobe.mode, object);
    if (costume->poses == 0) {
        return costume->sprite;
    }
    const PackPoses *poses = pack_at(wardrobe.pack, costume->poses);
    const PackList frames = poses->idle[facing];
    return ((const uint16_t *)pack_at(wardrobe.pack, frames.at))[beat % frames.count];
}

uint32_t wardrobe_walking_sprite(Wardrobe wardrobe, uint32_t object, uint32_t facing, uint32_t part,
                                 uint32_t whole) {
    const PackCostume *costume = pack_costume(wardrobe.pack, wardrobe.mode, object);
    if (costume->poses == 0) {
        return costume->sprite;
    }
    const PackPoses *poses = pack_at(wardrobe.pack, costume->poses);
    const PackList frames = poses->walking[facing];
    return ((const uint16_t *)pack_at(wardrobe.pack, frames.at))[part * frames.count / whole];
}

uint32_t cast_facing(const Cast *cast, const Pack *pack, uint32_t object, uint32_t column,
                     uint32_t row) {
    const uint32_t traits = pack_traits(pack)[object];
    if (!(traits & PACK_TRAIT_TURNS)) {
        return FACING_AT_FIRST;
    }
    const uint32_t layer = pack_object(pack, object)->layer;
    for (uint32_t i = 0; i < cast->heading_count; i++) {
        const Heading *heading = &cast->headings[i];
        if (heading->column == column && heading->row == row && heading->layer == layer) {
            return heading->facing;
        }
    }
    return traits & PACK_TRAIT_PLAYER ? cast->player_facing : FACING_AT_FIRST;
}

uint32_t cast_sprite(const Cast *cast, Wardrobe wardrobe, uint32_t object, uint32_t column,
                     uint32_t row) {
    if (cast->scenery && object == cast->scenery->hidden_object) {
        return NO_SPRITE;
    }
    for (uint32_t i = 0; i < cast->figure_count; i++) {
        const Figure *figure = &cast->figures[i];
        if (figure->object == object && figure->column == column && figure->row == row) {
            return NO_SPRITE;
        }
    }
    const uint32_t facing = cast_facing(cast, wardrobe.pack, object, column, row);
    return wardrobe_idle_sprite(wardrobe, object, facing, cast->beat);
}
