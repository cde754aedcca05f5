// An image is identified by its top sprite and the image beneath that, so images form a tree whose
// root is the empty cell. A chained hash table finds an image from that pair.
#include "runtime/draw/image_cache.h"

#include <string.h>

void image_cache_clear(CellImageCache *looks, Wardrobe wardrobe) {
    looks->wardrobe = wardrobe;
    looks->area = cell_area(wardrobe);
    looks->count = LOOK_EMPTY + 1;
    looks->kept_count = 0;
    memset(looks->pictures, PACK_COLOUR_BACKGROUND, looks->area);
    memset(looks->buckets, LOOK_EMPTY, sizeof looks->buckets);
}

Look image_cache_add_sprite(CellImageCache *looks, Look below, uint32_t sprite) {
    uint8_t *bucket = &looks->buckets[(below * 33U + sprite) % IMAGE_CACHE_BUCKETS];
    for (Look look = *bucket; look != LOOK_EMPTY; look = looks->keys[look].bucket_next) {
        if (looks->keys[look].top_sprite == sprite && looks->keys[look].below == below) {
            return look;
        }
    }
    if (looks->count == LOOK_CAPACITY) {
        return LOOK_CAPACITY;
    }
    Look look = (Look)looks->count++;
    looks->keys[look] = (CellImageKey){(uint16_t)sprite, (uint8_t)below, *bucket};
    *bucket = (uint8_t)look;
    if (image_cache_has_pixels(looks, look)) {
        uint8_t *pixels = &looks->pictures[look * looks->area];
        memcpy(pixels, &looks->pictures[below * looks->area], looks->area);
        cell_overlay(pixels, looks->wardrobe, sprite);
    }
    return look;
}

// An image's id is always higher than that of the one beneath it, and compacting never raises an
// id. So the images can be inserted again in place, each before its old key is overwritten.
void image_cache_compact(CellImageCache *looks, bool is_wanted[LOOK_CAPACITY]) {
    const uint32_t count = looks->count;
    for (uint32_t look = count - 1; look > LOOK_EMPTY; look--) {
        is_wanted[looks->keys[look].below] |= is_wanted[look];
    }
    image_cache_clear(looks, looks->wardrobe);
    uint8_t renumbered[LOOK_CAPACITY] = {LOOK_EMPTY};
    looks->previous_ids[LOOK_EMPTY] = LOOK_EMPTY;
    for (uint32_t look = LOOK_EMPTY + 1; look < count; look++) {
        if (is_wanted[look]) {
            const CellImageKey key = looks->keys[look];
            renumbered[look] =
                (uint8_t)image_cache_add_sprite(looks, renumbered[key.below], key.top_sprite);
            looks->previous_ids[renumbered[look]] = (uint8_t)look;
        }
    }
    looks->kept_count = looks->count;
}

// Starts from the highest part of the stack whose pixels are kept, and adds the sprites above it.
const uint8_t *image_cache_compose(const CellImageCache *looks, Look look, CellPicture *spare) {
    Look done = look;
    while (!image_cache_has_pixels(looks, done)) {
        done = looks->keys[done].below;
    }
    memcpy(spare->pixels, &looks->pictures[done * looks->area], looks->area);
    while (done != look) {
        Look next = look;
        while (looks->keys[next].below != done) {
            next = looks->keys[next].below;
        }
        cell_overlay(spare->pixels, looks->wardrobe, looks->keys[next].top_sprite);
        done = next;
    }
    return spare->pixels;
}
