// The contents of a card. A change to the bytes is seen by the card at once, and never reaches the
// disk.
#pragma once

#include <stdint.h>

typedef struct {
    uint8_t *bytes;
    uint64_t size;
} CardImage;

// `path` is an image of a whole card, or a folder whose files go on a new FAT16 card. Returns null,
// or what is wrong.
const char *card_image_open(CardImage *image, const char *path);
void card_image_close(CardImage *image);
