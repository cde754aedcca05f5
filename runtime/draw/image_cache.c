// An image is identified by its top sprite and the image beneath that, so images form a tree whose
// root is the empty cell. A chained hash table finds an image from that pair.
#include "runtime/draw/image_cache.h"

#include <string.h>

void image_cache_clear(CellImageCache *images, SpriteSet sprite_set) {
    images->sprite_set = sprite_set;
    images->area = cell_area(sprite_set);
    images->count = EMPTY_IMAGE + 1;
    images->kept_count = 0;
    memset(images->pictures, PACK_COLOUR_BACKGROUND, images->area);
    memset(images->buckets, EMPTY_IMAGE, sizeof images->buckets);
}

CellImageId image_cache_add_sprite(CellImageCache *images, CellImageId below, uint32_t sprite) {
    uint8_t *bucket = &images->buckets[(below * 33U + sprite) % IMAGE_CACHE_BUCKETS];
    for (CellImageId image = *bucket; image != EMPTY_IMAGE;
         image = images->keys[image].bucket_next) {
        if (images->keys[image].top_sprite == sprite && images->keys[image].below == below) {
            return image;
        }
    }
    if (images->count == IMAGE_CACHE_CAPACITY) {
        return IMAGE_CACHE_CAPACITY;
    }
    CellImageId image = (CellImageId)images->count++;
    images->keys[image] = (CellImageKey){(uint16_t)sprite, (uint8_t)below, *bucket};
    *bucket = (uint8_t)image;
    if (image_cache_has_pixels(images, image)) {
        uint8_t *pixels = &images->pictures[image * images->area];
        memcpy(pixels, &images->pictures[below * images->area], images->area);
        cell_overlay(pixels, images->sprite_set, sprite);
    }
    return image;
}

// An image's id is always higher than that of the one beneath it, and compacting never raises an
// id. So the images can be inserted again in place, each before its old key is overwritten.
void image_cache_compact(CellImageCache *images, bool is_wanted[IMAGE_CACHE_CAPACITY]) {
    const uint32_t count = images->count;
    for (uint32_t image = count - 1; image > EMPTY_IMAGE; image--) {
        is_wanted[images->keys[image].below] |= is_wanted[image];
    }
    image_cache_clear(images, images->sprite_set);
    uint8_t renumbered[IMAGE_CACHE_CAPACITY] = {EMPTY_IMAGE};
    images->previous_ids[EMPTY_IMAGE] = EMPTY_IMAGE;
    for (uint32_t image = EMPTY_IMAGE + 1; image < count; image++) {
        if (is_wanted[image]) {
            const CellImageKey key = images->keys[image];
            renumbered[image] =
                (uint8_t)image_cache_add_sprite(images, renumbered[key.below], key.top_sprite);
            images->previous_ids[renumbered[image]] = (uint8_t)image;
        }
    }
    images->kept_count = images->count;
}

// Starts from the highest part of the stack whose pixels are kept, and adds the sprites above it.
const uint8_t *image_cache_compose(const CellImageCache *images, CellImageId image,
                                   CellPixels *spare) {
    CellImageId done = image;
    while (!image_cache_has_pixels(images, done)) {
        done = images->keys[done].below;
    }
    memcpy(spare->pixels, &images->pictures[done * images->area], images->area);
    while (done != image) {
        CellImageId next = image;
        while (images->keys[next].below != done) {
            next = images->keys[next].below;
        }
        cell_overlay(spare->pixels, images->sprite_set, images->keys[next].top_sprite);
        done = next;
    }
    return spare->pixels;
}
