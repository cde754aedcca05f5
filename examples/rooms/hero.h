// The one sprite: a gardener of 16x16 pixels.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    HERO_SIZE = 16,
};

typedef struct {
    int32_t x; // of its top left, in the room's pixels
    int32_t y;
    bool faces_left;
    uint32_t paces; // frames that it has been walking
} Hero;

void hero_load_pictures(void);
// In the vertical blank, with the camera's place.
void hero_show(const Hero *hero, int32_t left, int32_t top);
