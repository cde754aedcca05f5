// A cache of composed cells. Each stack of sprites gets a small id, so that cells can be compared,
// and their pixels found, without going through their objects again.
#pragma once

#include "runtime/draw/cell.h"

typedef uint16_t CellImageId;

enum {
    EMPTY_IMAGE = 0,
    IMAGE_CACHE_CAPACITY = 256, // ids from here on are not in the cache
    IMAGE_CACHE_BUCKETS = 256,
};

// There is room for the pixels of every image of this side. With larger sprites only the first
// images keep theirs, and the rest are composed on demand. A build with more memory sets its own.
#ifndef IMAGE_CACHE_SIDE
#define IMAGE_CACHE_SIDE 5
#endif

enum {
    IMAGE_CACHE_PIXELS = IMAGE_CACHE_CAPACITY * IMAGE_CACHE_SIDE * IMAGE_CACHE_SIDE,
};

typedef struct {
    uint16_t top_sprite;
    uint8_t below;       // the image that top_sprite lies on
    uint8_t bucket_next; // EMPTY_IMAGE ends the bucket
} CellImageKey;

typedef struct {
    SpriteSet sprite_set;
    uint32_t area; // the pixels in one image
    uint32_t count;
    CellImageKey keys[IMAGE_CACHE_CAPACITY];
    // How many images the last image_cache_compact() kept, and the id that each had before it.
    uint32_t kept_count;
    uint8_t previous_ids[IMAGE_CACHE_CAPACITY];
    uint8_t buckets[IMAGE_CACHE_BUCKETS];
    _Alignas(4) uint8_t pictures[IMAGE_CACHE_PIXELS];
} CellImageCache;

void image_cache_clear(CellImageCache *images, SpriteSet sprite_set);
// Makes room by dropping every image that is neither wanted nor part of a wanted one. The rest get
// lower ids, in the same order.
void image_cache_compact(CellImageCache *images, bool is_wanted[IMAGE_CACHE_CAPACITY]);
// Returns the id of `sprite` lying on `below`, or IMAGE_CACHE_CAPACITY if there is no room for it.
CellImageId image_cache_add_sprite(CellImageCache *images, CellImageId below, uint32_t sprite);
// Composes an image in `spare`, and returns its pixels.
const uint8_t *image_cache_compose(const CellImageCache *images, CellImageId image,
                                   CellPixels *spare);

static inline bool image_cache_has_pixels(const CellImageCache *images, CellImageId image) {
    return (image + 1U) * images->area <= IMAGE_CACHE_PIXELS;
}

// Returns the pixels of a cached image. If the cache does not keep them, they are made in `spare`.
static inline const uint8_t *image_cache_pixels(const CellImageCache *images, CellImageId image,
                                                CellPixels *spare) {
    return image_cache_has_pixels(images, image) ? &images->pictures[image * images->area]
                                                 : image_cache_compose(images, image, spare);
}
