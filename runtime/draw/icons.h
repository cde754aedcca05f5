// The icons on a touch screen's keys, and those that mark a quiz's answer right or wrong.
#pragma once

#include <stdint.h>

typedef enum {
    ICON_UNDO,
    ICON_RESTART,
    ICON_MENU,
    ICON_BACK,
    ICON_TICK,
    ICON_CROSS,
    ICON_FLY,
    ICON_COUNT,
} Icon;

enum {
    ICON_SIZE = 14,
};

// Gives the rows in the form of a glyph's: the lowest bit is the leftmost pixel.
void icon_rows(Icon icon, uint32_t rows[ICON_SIZE]);
