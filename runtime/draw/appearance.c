// Chooses the sprite for an object. The lists of facings and of floating sprites are short, and
// usually empty, so they are searched from start to end.
#include "runtime/draw/appearance.h"

uint32_t sprite_set_idle_sprite(SpriteSet sprite_set, uint32_t object, uint32_t facing,
                                uint32_t idle_frame) {
    const PackObjectSprites *art = pack_object_sprites(sprite_set.pack, sprite_set.mode, object);
    if (art->poses == 0) {
        return art->sprite;
    }
    const PackPoses *poses = pack_at(sprite_set.pack, art->poses);
    const PackList frames = poses->idle[facing];
    return ((const uint16_t *)pack_at(sprite_set.pack, frames.at))[idle_frame % frames.count];
}

uint32_t sprite_set_walking_sprite(SpriteSet sprite_set, uint32_t object, uint32_t facing,
                                   uint32_t part, uint32_t whole) {
    const PackObjectSprites *art = pack_object_sprites(sprite_set.pack, sprite_set.mode, object);
    if (art->poses == 0) {
        return art->sprite;
    }
    const PackPoses *poses = pack_at(sprite_set.pack, art->poses);
    const PackList frames = poses->walking[facing];
    return ((const uint16_t *)pack_at(sprite_set.pack, frames.at))[part * frames.count / whole];
}

uint32_t appearance_facing(const Appearance *appearance, const Pack *pack, uint32_t object,
                           uint32_t column, uint32_t row) {
    const uint32_t draw_flags = pack_draw_flags(pack)[object];
    if (!(draw_flags & PACK_DRAW_DIRECTIONAL)) {
        return DEFAULT_FACING;
    }
    const uint32_t layer = pack_object(pack, object)->layer;
    for (uint32_t i = 0; i < appearance->facing_count; i++) {
        const CellFacing *entry = &appearance->cell_facings[i];
        if (entry->column == column && entry->row == row && entry->layer == layer) {
            return entry->facing;
        }
    }
    return draw_flags & PACK_DRAW_PLAYER ? appearance->player_facing : DEFAULT_FACING;
}

uint32_t appearance_sprite(const Appearance *appearance, SpriteSet sprite_set, uint32_t object,
                           uint32_t column, uint32_t row) {
    if (appearance->scenery && object == appearance->scenery->hidden_object) {
        return NO_SPRITE;
    }
    for (uint32_t i = 0; i < appearance->floating_count; i++) {
        const FloatingSprite *floating = &appearance->floating_sprites[i];
        if (floating->object == object && floating->column == column && floating->row == row) {
            return NO_SPRITE;
        }
    }
    const uint32_t facing = appearance_facing(appearance, sprite_set.pack, object, column, row);
    return sprite_set_idle_sprite(sprite_set, object, facing, appearance->idle_frame);
}
