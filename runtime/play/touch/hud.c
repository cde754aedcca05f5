// From the top: the level's number and name, the moves that are left or else the game's emblems,
// the status line, and the keys. Each has rows of its own, so that a move repaints few.
#include "runtime/play/touch/hud.h"

#include "format/art.h"
#include "format/story.h"
#include "runtime/draw/page.h"

enum {
    COUNT_TOP = 7,
    NAME_TOP = 20,
    NAME_HEIGHT = 40,
    MIDDLE_TOP = 62,
    MIDDLE_HEIGHT = 40,
    EMBLEM_SCALE = 4,
    GAUGE_TOP = 74,
    GAUGE_HEIGHT = 20,
    GAUGE_WORD_BASELINE = GAUGE_TOP - 4,
    LARGE_PRINT = 2,
    DIGIT_BASELINE = GAUGE_TOP + 17,
    STATUS_TOP = 102,
    STATUS_ROOM = 16,
    STEPS_BASELINE = COUNT_TOP + 10,
    KEYS_TOP = 122,
    KEY_WIDTH = 76,
    NARROW_KEY_WIDTH = 56, // when there are four
    KEY_HEIGHT = 52,
    ICON_RISE = 9, // above the middle of its key
    LABEL_DROP = 11,
    BUTTON_NAME_DROP = 7, // below the key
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

HudFacts hud_facts(const GameState *game) {
    return (HudFacts){game->level, game_scalars(game), game_is_stuck(game)};
}

bool hud_facts_equal(HudFacts a, HudFacts b) {
    return a.level == b.level && a.scalars.steps == b.scalars.steps &&
           a.scalars.status == b.scalars.status && a.is_stuck == b.is_stuck;
}

// That of the place where the player is, or else of the level's section; or null.
static const PackString *name_of(const GameState *game) {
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

static bool fits_one_line(const Sheet *sheet, const PackString *string, int32_t scale) {
    return text_width(sheet->pack, string->letters) * scale <= sheet->width - 2 * SHEET_MARGIN &&
           sheet_line_height(string) * scale <= NAME_HEIGHT;
}

// A level with no name goes by the game's.
static void add_name(Sheet *sheet, const PackString *name, int32_t height) {
    const PackText *text = pack_text(sheet->pack);
    if (!name) {
        name = fits_one_line(sheet, &text->large_title, 1) ? &text->large_title : &text->title;
    }
    const int32_t scale = name != &text->large_title && fits_one_line(sheet, name, 2) ? 2 : 1;
    sheet->y = NAME_TOP;
    sheet_paragraph(sheet, name, height, scale, PACK_COLOUR_TEXT);
}

static void add_emblems(Sheet *sheet) {
    sheet->y = MIDDLE_TOP + (MIDDLE_HEIGHT - sheet_emblems_height(sheet, EMBLEM_SCALE)) / 2;
    sheet_emblems(sheet, EMBLEM_SCALE);
}

// The number keeps the room of the limit's own digits, so that the bar does not shift.
static void add_moves_left(Sheet *sheet, uint32_t left, uint32_t limit) {
    const int32_t pitch = text_width(sheet->pack, text_digit(sheet->pack, 0)) * LARGE_PRINT;
    int32_t x = DUAL_WIDTH - KEYPAD_MARGIN;
    for (uint32_t place = 1; place <= limit; place *= 10) {
        x -= pitch;
        const PageItem digit = {.kind = PAGE_TEXT,
                                .colour = PACK_COLOUR_TEXT,
                                .scale = LARGE_PRINT,
                                .content = text_digit(sheet->pack, left / place % 10)};
        if (place == 1 || place <= left) {
            page_add(sheet->page, digit, x, DIGIT_BASELINE);
        }
    }
    gauge_add(sheet->page, KEYPAD_MARGIN, GAUGE_TOP, x - KEYPAD_GAP - KEYPAD_MARGIN, GAUGE_HEIGHT,
              left, limit);
    sheet_label(sheet, KEYPAD_MARGIN, GAUGE_WORD_BASELINE, LABEL_MOVES, PACK_COLOUR_DIM_TEXT);
}

static void add_status(Sheet *sheet, HudFacts facts) {
    const Scalars scalars = facts.scalars;
    if (sheet->pack->flags & PACK_STEP_COUNTER && !facts.level->move_limit) {
        const int32_t x =
            sheet_label(sheet, KEYPAD_MARGIN, STEPS_BASELINE, LABEL_STEPS, PACK_COLOUR_TEXT);
        sheet_number(sheet, x, STEPS_BASELINE, scalars.steps, PACK_COLOUR_TEXT);
    }
    sheet->y = STATUS_TOP;
    if (facts.is_stuck) {
        sheet_paragraph(sheet, pack_label(sheet->pack, LABEL_NO_MOVES), STATUS_ROOM, LARGE_PRINT,
                        PACK_COLOUR_BAD);
    } else if (scalars.status != NO_STATUS) {
        sheet_paragraph(sheet, pack_message(sheet->pack, scalars.status), STATUS_ROOM, 1,
                        PACK_COLOUR_TEXT);
    }
}

// All but Menu leave the screen as it is, so they can act as soon as they are touched.
static void add_key(Keypad *pad, const HudKey *key, int32_t x, int16_t width, bool is_stuck) {
    const bool goes_back = key->button != BUTTON_MENU;
    const Spot spot = {(int16_t)x, KEYS_TOP, width, KEY_HEIGHT, key->button, goes_back};
    const KeyFace face = keypad_key(pad, spot, goes_back && is_stuck);
    keypad_icon(pad, (KeyFace){face.x, face.y - ICON_RISE, face.ink}, key->icon);
    keypad_label(pad, (KeyFace){face.x, face.y + LABEL_DROP, face.ink}, key->label);
    const KeyFace below = {face.x, KEYS_TOP + KEY_HEIGHT + BUTTON_NAME_DROP, PACK_COLOUR_DIM_TEXT};
    keypad_label(pad, below, key->button_name);
}

static bool is_offered(const HudKey *key, const GameState *game) {
    return key->button == BUTTON_MENU || game_allows(game, move_of_button(key->button).kind);
}

static void add_keys(Keypad *pad, const GameState *game, bool is_stuck) {
    int32_t count = 0;
    for (const HudKey *key = keys; key < keys + KEY_COUNT; key++) {
        count += is_offered(key, game);
    }
    const int16_t width = count == KEY_COUNT ? NARROW_KEY_WIDTH : KEY_WIDTH;
    int32_t x = (DUAL_WIDTH + KEYPAD_GAP - count * (width + KEYPAD_GAP)) / 2;
    for (const HudKey *key = keys; key < keys + KEY_COUNT; key++) {
        if (is_offered(key, game)) {
            add_key(pad, key, x, width, is_stuck);
            x += width + KEYPAD_GAP;
        }
    }
}

void hud_compose(Keypad *pad, const GameState *game) {
    const Pack *pack = game->pack;
    const HudFacts facts = hud_facts(game);
    const uint32_t level = facts.level->number;
    Sheet *sheet = &pad->sheet;
    add_keys(pad, game, facts.is_stuck);
    const bool has_middle = facts.level->move_limit || pack_text(pack)->emblems.count;
    add_name(sheet, name_of(game), has_middle ? NAME_HEIGHT : STATUS_TOP - NAME_TOP);
    if (pack->levels.count > 1) {
        sheet->y = COUNT_TOP;
        sheet_count(sheet, true, level + 1, pack->levels.count);
    }
    if (facts.level->move_limit) {
        add_moves_left(sheet, game_moves_left(game), facts.level->move_limit);
    } else {
        add_emblems(sheet);
    }
    add_status(sheet, facts);
}
