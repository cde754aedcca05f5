// Most objects have one sprite, and get no list of poses.
#include "src/pack/costumes.h"

#include <string.h>

#include "src/assets/pack_array.h"

_Static_assert((int)FACING_COUNT == (int)PACK_FACINGS, "facings are numbered alike");
_Static_assert(PACK_COVERS_NOTHING == 0, "covers mark the sprites that can be seen");

static bool are_alike(Frames a, Frames b) {
    return a.count == b.count && memcmp(a.sprites, b.sprites, a.count * sizeof *a.sprites) == 0;
}

static bool has_poses(const Costume *costume) {
    const Frames first = {costume->idle[MOTION_DOWN].sprites, 1};
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
        if (!are_alike(costume->idle[facing], first) ||
            !are_alike(costume->walking[facing], first)) {
            return true;
        }
    }
    return false;
}

static PackOffset write_poses(const Costume *costume, Buffer *pack) {
    PackPoses poses;
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
        const Frames idle = costume->idle[facing];
        const Frames walking = costume->walking[facing];
        poses.idle[facing] = PACK_ARRAY(pack, idle.sprites, idle.count);
        poses.walking[facing] = PACK_ARRAY(pack, walking.sprites, walking.count);
    }
    return PACK_ARRAY(pack, &poses, 1).at;
}

PackOffset costumes_write(const Game *game, uint32_t mode, Arena *arena, Buffer *pack) {
    PackCostume *costumes = ARENA_NEW(arena, PackCostume, game->object_count);
    for (uint32_t i = 0; i < game->object_count; i++) {
        const Costume *costume = &game->objects[i].costumes[mode];
        costumes[i] = (PackCostume){costume->idle[MOTION_DOWN].sprites[0],
                                    has_poses(costume) ? write_poses(costume, pack) : 0};
    }
    return PACK_ARRAY(pack, costumes, game->object_count).at;
}

static bool has_marked(Frames frames, const uint8_t *marks) {
    for (uint32_t i = 0; i < frames.count; i++) {
        if (marks[frames.sprites[i]] != 0) {
            return true;
        }
    }
    return false;
}

bool costume_has_marked(const Costume *costume, const uint8_t *marks) {
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
        if (has_marked(costume->idle[facing], marks) ||
            has_marked(costume->walking[facing], marks)) {
            return true;
        }
    }
    return false;
}

static uint32_t traits_of(const Costume *costume, const uint8_t *covers) {
    uint32_t traits = costume_has_marked(costume, covers) ? PACK_TRAIT_VISIBLE : 0U;
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
        const Frames idle = costume->idle[facing];
        traits |= idle.count > 1 ? PACK_TRAIT_ANIMATED : 0U;
        traits |= are_alike(idle, costume->idle[0]) ? 0U : PACK_TRAIT_TURNS;
    }
    return traits;
}

void costumes_write_traits(const Game *game, PackArt *art, Buffer *pack) {
    art->traits = buffer_reserve(pack, game->object_count, 1);
    uint8_t *traits = buffer_at(pack, art->traits);
    for (uint32_t i = 0; i < game->player.set.count; i++) {
        traits[game->player.set.objects[i]] = PACK_TRAIT_PLAYER;
    }
    for (uint32_t i = 0; i < game->object_count; i++) {
        for (uint32_t mode = 0; mode < art->mode_count; mode++) {
            traits[i] |= (uint8_t)traits_of(&game->objects[i].costumes[mode],
                                            buffer_at(pack, art->modes[mode].covers));
        }
        if (art->tween_ms > 0 && traits[i] & PACK_TRAIT_VISIBLE) {
            traits[i] |= PACK_TRAIT_SLIDES;
        }
        art->all_traits |= traits[i];
    }
}
