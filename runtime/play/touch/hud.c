// The lower screen during play. From the top, it has the level's number and name, the moves that
// are left or else the title icons, the status line, and the keys. Each has its own rows of pixels,
// so that a move repaints few rows.
#include "format/art.h"
#include "format/story.h"
#include "runtime/play/touch/internal.h"

enum {
    COUNT_TOP = 7,
    NAME_TOP = 20,
    NAME_HEIGHT = 40,
    MIDDLE_TOP = 62,
    MIDDLE_HEIGHT = 40,
    TITLE_ICON_SCALE = 4,
    GAUGE_TOP = 74,
    GAUGE_HEIGHT = 20,
    GAUGE_WORD_BASELINE = GAUGE_TOP - 4,
    LARGE_TEXT_SCALE = 2,
    DIGIT_BASELINE = GAUGE_TOP + 17,
    STATUS_TOP = 102,
    STATUS_LINE_HEIGHT = 16,
    STEPS_BASELINE = COUNT_TOP + 10,
    KEYS_TOP = 122,
    KEY_WIDTH = 76,
    NARROW_KEY_WIDTH = 56, // This is used when all four keys are shown.
    KEY_HEIGHT = 52,
    ICON_RISE = 9, // The icon is this far above the middle of its key.
    LABEL_DROP = 11,
    BUTTON_NAME_DROP = 7, // The button's name is this far below the key.
};

typedef struct {
    uint16_t button;
    uint8_t icon;
    uint8_t label;
    uint8_t button_name;
} HudKey;

static const HudKey keys[] = {
    {BUTTON_UNDO, ICON_UNDO, LABEL_UNDO_MOVE, LABEL_KEY_UNDO},
    {BUTTON_RESTART, ICON_RESTART, LABEL_RESTART_LEVEL, LABEL_KEY_RESTART},
    {BUTTON_FLY, ICON_FLY, LABEL_FLY, LABEL_KEY_FLY},
    {BUTTON_MENU, ICON_MENU, LABEL_MENU, LABEL_KEY_MENU},
};

enum {
    KEY_COUNT = sizeof keys / sizeof keys[0],
};

HudState hud_state(const GameState *game) {
    return (HudState){game->level, game_scalars(game), game_is_stuck(game)};
}

// Returns the name of the place where the player is, or else of the level's section, or null.
static const PackString *current_place_name(const GameState *game) {
    const Pack *pack = game->pack;
    const uint32_t level = game->level->number;
    const uint32_t own = game_place_name(game);
    if (own != WORLD_NONE) {
        return pack_message(pack, own);
    }
    for (uint32_t i = 0; i < pack_story(pack)->sections.count; i++) {
        const PackSection *section = pack_section(pack, i);
        if (level - section->first_level < section->level_count) {
            return section->name == PACK_UNNAMED ? NULL : pack_message(pack, section->name);
        }
    }
    return NULL;
}

static bool fits_one_line(const PageBuilder *builder, const PackString *string, int32_t scale) {
    return text_width(builder->pack, string->letters) * scale <=
               builder->width - 2 * PAGE_SIDE_MARGIN &&
           string_line_height(string) * scale <= NAME_HEIGHT;
}

// A level with no name shows the game's title.
static void add_name(PageBuilder *builder, const PackString *name, int32_t height) {
    const PackText *text = pack_text(builder->pack);
    if (!name) {
        name = fits_one_line(builder, &text->large_title, 1) ? &text->large_title : &text->title;
    }
    const int32_t scale = name != &text->large_title && fits_one_line(builder, name, 2) ? 2 : 1;
    builder->y = NAME_TOP;
    builder_add_paragraph(builder, name, height, scale, PACK_COLOUR_TEXT);
}

static void add_title_icons(PageBuilder *builder) {
    builder->y =
        MIDDLE_TOP + (MIDDLE_HEIGHT - builder_title_icons_height(builder, TITLE_ICON_SCALE)) / 2;
    builder_add_title_icons(builder, TITLE_ICON_SCALE);
}

// The number always takes the width of the limit's digits, so that the bar does not shift.
static void add_moves_left(PageBuilder *builder, uint32_t left, uint32_t limit) {
    const int32_t pitch =
        text_width(builder->pack, text_digit(builder->pack, 0)) * LARGE_TEXT_SCALE;
    int32_t x = DUAL_SCREEN_WIDTH - PANEL_MARGIN;
    for (uint32_t place = 1; place <= limit; place *= 10) {
        x -= pitch;
        if (place == 1 || place <= left) {
            page_add_text(builder->page, x, DIGIT_BASELINE,
                          text_digit(builder->pack, left / place % 10), LARGE_TEXT_SCALE,
                          PACK_COLOUR_TEXT);
        }
    }
    gauge_add(builder->page, PANEL_MARGIN, GAUGE_TOP, x - PANEL_GAP - PANEL_MARGIN, GAUGE_HEIGHT,
              left, limit);
    builder_add_label(builder, PANEL_MARGIN, GAUGE_WORD_BASELINE, LABEL_MOVES,
                      PACK_COLOUR_DIM_TEXT);
}

static void add_status(PageBuilder *builder, HudState hud) {
    const Scalars scalars = hud.scalars;
    if (builder->pack->flags & PACK_STEP_COUNTER && !hud.level->move_limit) {
        const int32_t x =
            builder_add_label(builder, PANEL_MARGIN, STEPS_BASELINE, LABEL_STEPS, PACK_COLOUR_TEXT);
        builder_add_number(builder, x, STEPS_BASELINE, scalars.steps, PACK_COLOUR_TEXT);
    }
    builder->y = STATUS_TOP;
    if (hud.is_stuck) {
        builder_add_paragraph(builder, pack_label(builder->pack, LABEL_NO_MOVES),
                              STATUS_LINE_HEIGHT, LARGE_TEXT_SCALE, PACK_COLOUR_BAD);
    } else if (scalars.status != NO_STATUS) {
        builder_add_paragraph(builder, pack_message(builder->pack, scalars.status),
                              STATUS_LINE_HEIGHT, 1, PACK_COLOUR_TEXT);
    }
}

// Every key but Menu leaves this screen in place, so it can act as soon as it is touched.
static void add_key(TouchPanel *panel, const HudKey *key, int32_t x, int16_t width, bool is_stuck) {
    const bool is_instant = key->button != BUTTON_MENU;
    const TouchArea area = {(int16_t)x, KEYS_TOP, width, KEY_HEIGHT, key->button, is_instant};
    const KeyFace face = touch_panel_add_key(panel, area, is_instant && is_stuck);
    touch_panel_add_icon(panel, (KeyFace){face.x, face.y - ICON_RISE, face.text_colour}, key->icon);
    touch_panel_add_label(panel, (KeyFace){face.x, face.y + LABEL_DROP, face.text_colour},
                          key->label);
    const KeyFace below = {face.x, KEYS_TOP + KEY_HEIGHT + BUTTON_NAME_DROP, PACK_COLOUR_DIM_TEXT};
    touch_panel_add_label(panel, below, key->button_name);
}

static bool is_offered(const HudKey *key, const GameState *game) {
    return key->button == BUTTON_MENU || game_allows(game, move_of_button(key->button).kind);
}

static void add_keys(TouchPanel *panel, const GameState *game, bool is_stuck) {
    int32_t count = 0;
    for (const HudKey *key = keys; key < keys + KEY_COUNT; key++) {
        count += is_offered(key, game);
    }
    const int16_t width = count == KEY_COUNT ? NARROW_KEY_WIDTH : KEY_WIDTH;
    int32_t x = (DUAL_SCREEN_WIDTH + PANEL_GAP - count * (width + PANEL_GAP)) / 2;
    for (const HudKey *key = keys; key < keys + KEY_COUNT; key++) {
        if (is_offered(key, game)) {
            add_key(panel, key, x, width, is_stuck);
            x += width + PANEL_GAP;
        }
    }
}

void hud_compose(TouchPanel *panel, const GameState *game) {
    const Pack *pack = game->pack;
    const HudState hud = hud_state(game);
    const uint32_t level = hud.level->number;
    PageBuilder *builder = &panel->builder;
    add_keys(panel, game, hud.is_stuck);
    const bool has_middle = hud.level->move_limit || pack_text(pack)->title_icons.count;
    add_name(builder, current_place_name(game), has_middle ? NAME_HEIGHT : STATUS_TOP - NAME_TOP);
    if (pack->levels.count > 1) {
        builder->y = COUNT_TOP;
        builder_add_counter(builder, true, level + 1, pack->levels.count);
    }
    if (hud.level->move_limit) {
        add_moves_left(builder, game_moves_left(game), hud.level->move_limit);
    } else {
        add_title_icons(builder);
    }
    add_status(builder, hud);
}

void dual_screen_compose_hud(Page *page, const GameState *game, uint32_t art_mode) {
    TouchPanel panel = touch_panel_start(game->pack, page, art_mode, 0);
    hud_compose(&panel, game);
}
