// Keys use only the colours of lettering, which can be read in any game. One at rest is an outline
// on a thick lower edge, a lit one is filled, and a pressed one is filled and has sunk.
#include "runtime/play/touch/keypad.h"

#include "format/art.h"

enum {
    TRAVEL = 2,
    HEAD_KEY_TOP = 2,
    HEAD_KEY_HEIGHT = KEYPAD_HEAD - 2 * HEAD_KEY_TOP,
    HALF_CAPITAL = 4, // in the body's typeface
};

Keypad keypad_start(const Pack *pack, Page *page, uint32_t art_mode, Deed pressed) {
    Keypad pad = {.sheet = sheet_start(pack, page, DUAL_WIDTH, DUAL_HEIGHT), .pressed = pressed};
    pad.sheet.is_touched = true;
    page->art_mode = (uint16_t)art_mode;
    return pad;
}

void keypad_spot(Keypad *pad, Spot spot) {
    if (pad->spots.count < MAX_SPOTS) {
        pad->spots.list[pad->spots.count++] = spot;
    }
}

KeyFace keypad_key(Keypad *pad, Spot spot, bool is_lit) {
    const bool is_pressed = spot.deed == pad->pressed;
    is_lit &= pad->pressed < DEED_FIRST_OPTION; // the stylus is about to choose for itself
    const int32_t sunk = is_pressed ? TRAVEL : 0;
    const uint8_t resting = is_lit ? PACK_COLOUR_TEXT : PACK_COLOUR_BACKGROUND;
    const PageItem item = {.kind = PAGE_KEY,
                           .colour = is_pressed ? PACK_COLOUR_DIM_TEXT : resting,
                           .scale = (uint16_t)(TRAVEL - sunk),
                           .box = {spot.width, (int16_t)(spot.height - sunk)}};
    page_add(pad->sheet.page, item, spot.x, spot.y + sunk);
    keypad_spot(pad, spot);
    return (KeyFace){spot.x + spot.width / 2, spot.y + sunk + (spot.height - TRAVEL) / 2,
                     is_lit || is_pressed ? PACK_COLOUR_BACKGROUND : PACK_COLOUR_TEXT};
}

int32_t keypad_baseline(KeyFace face) {
    return face.y + HALF_CAPITAL;
}

void keypad_label(Keypad *pad, KeyFace face, PackLabel label) {
    const int32_t x = face.x - (sheet_label_width(&pad->sheet, label) - 1) / 2;
    sheet_label(&pad->sheet, x, keypad_baseline(face), label, face.ink);
}

void keypad_icon(Keypad *pad, KeyFace face, Icon icon) {
    const PageItem item = {.kind = PAGE_ICON,
                           .colour = face.ink,
                           .scale = (uint16_t)icon,
                           .box = {ICON_SIZE, ICON_SIZE}};
    page_add(pad->sheet.page, item, face.x - ICON_SIZE / 2, face.y - ICON_SIZE / 2);
}

void keypad_icon_key(Keypad *pad, Spot spot, Icon icon) {
    keypad_icon(pad, keypad_key(pad, spot, false), icon);
}

void keypad_head_key(Keypad *pad, int16_t x, Deed deed, Icon icon) {
    keypad_icon_key(pad, (Spot){x, HEAD_KEY_TOP, SMALL_KEY_WIDTH, HEAD_KEY_HEIGHT, deed, false},
                    icon);
}
