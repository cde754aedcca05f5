// Which of the cell layer's characters in view must be repainted.
#pragma once

#include <stdbool.h>

#include "platform/nds/arm9/ring.h"

typedef struct {
    Box in_view;                    // in characters
    uint32_t columns[RING_COLUMNS]; // a bit for each row; both count from the top left of `in_view`
} Damage;

// Starts a picture that shows `window`. The characters that are not in `kept` are dirty.
void damage_start(Damage *damage, Box window, Box kept);
// `box` is in pixels, and may be out of view.
void damage_add(Damage *damage, Box box);
// Removes a rectangle of dirty characters and stores it in `box`. Returns false if none is left.
bool damage_take(Damage *damage, Box *box);
