// The pack's text. Strings are already converted to glyph numbers, with the places where a line may
// break, so a runtime knows nothing of Unicode or fonts. Only the glyphs in use are stored.
#pragma once

#include "format/pack.h"

typedef struct {
    PackOffset rows; // `height` of uint32_t, whose lowest bit is the leftmost pixel
    int16_t left;    // of the ink, from the pen
    int16_t top;     // of the ink, from the baseline, downwards
    uint8_t width;   // 24 at most; 0 for a space
    uint8_t height;
    uint16_t advance;
} PackGlyph;

// One character of a string: a glyph's number, and a flag that allows a line break before it.
typedef uint16_t PackLetter;

enum {
    PACK_LETTER_GLYPH = 0x7FFF,
    PACK_LETTER_MAY_START_LINE = 0x8000,
};

typedef struct {
    PackList letters; // PackLetter
    uint16_t ascent;  // the room that each of its lines needs above the baseline
    uint16_t descent;
} PackString;

// The words that the runtime itself shows.
typedef enum {
    LABEL_NEW_GAME,
    LABEL_CONTINUE,
    LABEL_OTHER_SAVE,
    LABEL_ASK_NEW_GAME,
    LABEL_PROGRESS_WILL_BE_LOST,
    LABEL_KEEP_PROGRESS,
    LABEL_START_OVER,
    LABEL_PAUSED,
    LABEL_RESUME,
    LABEL_UNDO_MOVE,
    LABEL_RESTART_LEVEL,
    LABEL_MUSIC_ON,
    LABEL_MUSIC_OFF,
    LABEL_EFFECTS_ON,
    LABEL_EFFECTS_OFF,
    LABEL_FIRST_ART, // with the name that the game gives it
    LABEL_SECOND_ART,
    LABEL_QUIT,
    LABEL_MENU,
    LABEL_FLY,
    LABEL_THE_END,
    LABEL_THANKS,
    LABEL_LEVEL,
    LABEL_OF,
    LABEL_DIGITS,
    LABEL_STEPS,
    LABEL_CHOOSE_LEVEL,
    LABEL_LEVELS,
    LABEL_MORE_LEVELS,
    LABEL_TICK,
    LABEL_MOVES,
    LABEL_NO_MOVES,
    LABEL_CANNOT_SAVE,
    LABEL_ELLIPSIS,
    LABEL_SHOW_CREDITS,
    LABEL_CREDITS,
    LABEL_KEY_ACTION,
    LABEL_KEY_UNDO,
    LABEL_KEY_RESTART,
    LABEL_KEY_MENU,
    LABEL_KEY_FLY,
    LABEL_KEYBOARD_ACTION, // the same five, in the same order
    LABEL_KEYBOARD_UNDO,
    LABEL_KEYBOARD_RESTART,
    LABEL_KEYBOARD_MENU,
    LABEL_KEYBOARD_FLY,
    LABEL_HINT_MOVE,
    LABEL_HINT_ACTION,
    LABEL_HINT_UNDO,
    LABEL_HINT_RESTART,
    LABEL_HINT_MENU,
    LABEL_HINT_FLY,
    LABEL_HINT_CONTINUE,
    LABEL_HINT_MORE,
    LABEL_HINT_ANSWER,
    LABEL_COUNT,
} PackLabel;

typedef struct {
    PackList glyphs;      // PackGlyph
    PackList messages;    // PackString: the game's own, and then pack_lost_progress_message()
    PackList title_icons; // cells shown on the title page, each a PackList of uint16_t objects
    PackString large_title;
    PackString title;
    PackString byline; // empty without an author
    PackString labels[LABEL_COUNT];
    uint16_t is_untitled;
    // Other games are likely to have its `game_id`, since it is untitled or has the template's
    // author.
    uint16_t has_common_id;
    PackOffset font_notice; // the credit that a font in use asks for, as a C string; or 0
} PackText;

static inline const PackText *pack_text(const Pack *pack) {
    return pack_at(pack, pack->text);
}

static inline const PackString *pack_label(const Pack *pack, PackLabel label) {
    return &pack_text(pack)->labels[label];
}

static inline const PackString *pack_message(const Pack *pack, uint32_t index) {
    return (const PackString *)pack_at(pack, pack_text(pack)->messages.at) + index;
}

// The number of the message that says that a save could not be used in full.
static inline uint32_t pack_lost_progress_message(const Pack *pack) {
    return pack_text(pack)->messages.count - 1;
}
