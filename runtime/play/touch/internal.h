// The lower screen is built on a TouchPanel, which is a page with keys on it. Adding a key both
// draws it and lists its area for the stylus.
#pragma once

#include "runtime/draw/page.h"
#include "runtime/play/touch/dual_screen.h"

enum {
    PANEL_MARGIN = 8,
    PANEL_GAP = 6,
    PANEL_HEADER_HEIGHT = 26, // This holds a heading and the keys beside it.
    PANEL_COUNTER_TOP = 6,    // This is where a counter goes within the header.
    SMALL_KEY_WIDTH = 40,
};

typedef struct {
    PageBuilder builder;
    TouchAreas areas;
    TouchAction pressed;
} TouchPanel;

// The face of a key: the position of its centre, and the colour to write on it in.
typedef struct {
    int32_t x;
    int32_t y;
    uint8_t text_colour;
} KeyFace;

// Empties the page. The key whose action is `pressed` will be drawn pressed down.
TouchPanel touch_panel_start(const Pack *pack, Page *page, uint32_t art_mode, TouchAction pressed);
// Adds an area that can be touched but is not drawn.
void touch_panel_add_area(TouchPanel *panel, TouchArea area);
KeyFace touch_panel_add_key(TouchPanel *panel, TouchArea area, bool is_highlighted);
void touch_panel_add_icon_key(TouchPanel *panel, TouchArea area, Icon icon);
// Adds a small key beside the heading.
void touch_panel_add_header_key(TouchPanel *panel, int16_t x, TouchAction action, Icon icon);

int32_t key_face_baseline(KeyFace face);
// These two centre their content on the face.
void touch_panel_add_label(TouchPanel *panel, KeyFace face, PackLabel label);
void touch_panel_add_icon(TouchPanel *panel, KeyFace face, Icon icon);

// ---- hud.c: the lower screen during play ----

HudState hud_state(const GameState *game);
void hud_compose(TouchPanel *panel, const GameState *game);

// ---- lower_pages.c: the lower screen in every other scene ----

// Returns whether the page's text continues in another part.
bool lower_pages_compose(TouchPanel *panel, const Play *play, bool cannot_save);
// Says that progress cannot be saved.
void lower_pages_add_warning(PageBuilder *builder);
