// Keys use only the text colours, which are readable in any game. An ordinary key is an outline
// with a thick lower edge, a highlighted key is filled, and a pressed key is filled and drawn
// lower.
#include "format/art.h"
#include "runtime/play/touch/internal.h"

enum {
    KEY_DEPTH = 2,
    HEADER_KEY_TOP = 2,
    HEADER_KEY_HEIGHT = PANEL_HEADER_HEIGHT - 2 * HEADER_KEY_TOP,
    HALF_CAPITAL_HEIGHT = 4, // This is for the body typeface.
};

TouchPanel touch_panel_start(const Pack *pack, Page *page, uint32_t art_mode, TouchAction pressed) {
    TouchPanel panel = {.builder = builder_start(pack, page, DUAL_SCREEN_WIDTH, DUAL_SCREEN_HEIGHT),
                        .pressed = pressed};
    panel.builder.is_touch_screen = true;
    page->art_mode = (uint16_t)art_mode;
    return panel;
}

void touch_panel_add_area(TouchPanel *panel, TouchArea area) {
    if (panel->areas.count < MAX_TOUCH_AREAS) {
        panel->areas.list[panel->areas.count++] = area;
    }
}

KeyFace touch_panel_add_key(TouchPanel *panel, TouchArea area, bool is_highlighted) {
    const bool is_pressed = area.action == panel->pressed;
    // While the stylus holds an option down, the buttons' selection is not highlighted.
    is_highlighted &= panel->pressed < TOUCH_FIRST_OPTION;
    const int32_t press_offset = is_pressed ? KEY_DEPTH : 0;
    const uint8_t unpressed_colour = is_highlighted ? PACK_COLOUR_TEXT : PACK_COLOUR_BACKGROUND;
    const PageItem item = {.kind = PAGE_KEY,
                           .colour = is_pressed ? PACK_COLOUR_DIM_TEXT : unpressed_colour,
                           .scale = (uint16_t)(KEY_DEPTH - press_offset),
                           .box = {area.width, (int16_t)(area.height - press_offset)}};
    page_add(panel->builder.page, item, area.x, area.y + press_offset);
    touch_panel_add_area(panel, area);
    return (KeyFace){area.x + area.width / 2, area.y + press_offset + (area.height - KEY_DEPTH) / 2,
                     is_highlighted || is_pressed ? PACK_COLOUR_BACKGROUND : PACK_COLOUR_TEXT};
}

int32_t key_face_baseline(KeyFace face) {
    return face.y + HALF_CAPITAL_HEIGHT;
}

void touch_panel_add_label(TouchPanel *panel, KeyFace face, PackLabel label) {
    const int32_t x = face.x - (builder_label_width(&panel->builder, label) - 1) / 2;
    builder_add_label(&panel->builder, x, key_face_baseline(face), label, face.text_colour);
}

void touch_panel_add_icon(TouchPanel *panel, KeyFace face, Icon icon) {
    const PageItem item = {.kind = PAGE_ICON,
                           .colour = face.text_colour,
                           .scale = (uint16_t)icon,
                           .box = {ICON_SIZE, ICON_SIZE}};
    page_add(panel->builder.page, item, face.x - ICON_SIZE / 2, face.y - ICON_SIZE / 2);
}

void touch_panel_add_icon_key(TouchPanel *panel, TouchArea area, Icon icon) {
    touch_panel_add_icon(panel, touch_panel_add_key(panel, area, false), icon);
}

void touch_panel_add_header_key(TouchPanel *panel, int16_t x, TouchAction action, Icon icon) {
    touch_panel_add_icon_key(
        panel, (TouchArea){x, HEADER_KEY_TOP, SMALL_KEY_WIDTH, HEADER_KEY_HEIGHT, action, false},
        icon);
}
