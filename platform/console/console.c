// Translates the consoles' keys into the game's buttons, and the pack's colours into theirs.
#include "platform/console/console.h"

#include "format/art.h"
#include "platform/console/registers.h"
#include "runtime/play/buttons.h"

uint32_t keys_held(void) {
    static const struct {
        uint16_t key;
        uint16_t button;
    } bindings[] = {
        {KEY_UP, BUTTON_UP},       {KEY_DOWN, BUTTON_DOWN},  {KEY_LEFT, BUTTON_LEFT},
        {KEY_RIGHT, BUTTON_RIGHT}, {KEY_A, BUTTON_ACTION},   {KEY_B, BUTTON_UNDO},
        {KEY_R, BUTTON_RESTART},   {KEY_START, BUTTON_MENU}, {KEY_SELECT, BUTTON_FLY},
    };
    uint32_t released = KEYINPUT;
    uint32_t held = 0;
    for (uint32_t i = 0; i < sizeof bindings / sizeof *bindings; i++) {
        if (!(released & bindings[i].key)) {
            held |= bindings[i].button;
        }
    }
    return held;
}

static uint16_t to_15_bits(uint32_t rgb) {
    return (uint16_t)((rgb >> 19 & 31) | (rgb >> 11 & 31) << 5 | (rgb >> 3 & 31) << 10);
}

void palette_load(const Pack *pack, volatile uint16_t *palette) {
    const PackList list = pack_art(pack)->palette;
    const uint32_t *colours = pack_at(pack, list.at);
    for (uint32_t i = 0; i < list.count; i++) {
        palette[i] = to_15_bits(colours[i]);
    }
}
