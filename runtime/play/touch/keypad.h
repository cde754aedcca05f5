// A sheet with keys on it. Each key is drawn, and listed as a spot for the stylus.
#pragma once

#include "runtime/draw/page.h"
#include "runtime/play/pages/sheet.h"
#include "runtime/play/touch/stylus.h"

enum {
    DUAL_WIDTH = 256,
    DUAL_HEIGHT = 192, // of each screen
    KEYPAD_MARGIN = 8,
    KEYPAD_GAP = 6,
    KEYPAD_HEAD = 26,     // the room of a heading, and of the keys beside it
    KEYPAD_COUNT_TOP = 6, // of a row of small print there
    SMALL_KEY_WIDTH = 40,
};

typedef struct {
    Sheet sheet;
    Spots spots;
    Deed pressed;
} Keypad;

// The top of a key, for writing on.
typedef struct {
    int32_t x; // of its middle
    int32_t y;
    uint8_t ink;
} KeyFace;

// Empties the page.
Keypad keypad_start(const Pack *pack, Page *page, uint32_t art_mode, Deed pressed);
// A spot with no picture.
void keypad_spot(Keypad *pad, Spot spot);
KeyFace keypad_key(Keypad *pad, Spot spot, bool is_lit);
void keypad_icon_key(Keypad *pad, Spot spot, Icon icon);
// A small one beside the heading.
void keypad_head_key(Keypad *pad, int16_t x, Deed deed, Icon icon);

int32_t keypad_baseline(KeyFace face);
// These are centred on the face.
void keypad_label(Keypad *pad, KeyFace face, PackLabel label);
void keypad_icon(Keypad *pad, KeyFace face, Icon icon);
