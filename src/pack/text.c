// Writes the pack's text section: the author's text and the runtime's own labels, as strings of
// glyph numbers. Each different glyph is stored once. A combining mark counts as a different glyph
// on each base that it follows, because its position is worked out here and not by the runtime.
#include <inttypes.h>
#include <string.h>

#include "format/text.h"
#include "runtime/base/integers.h"
#include "src/assets/typeface.h"
#include "src/assets/unicode.h"
#include "src/base/pack_array.h"
#include "src/base/table.h"
#include "src/pack/sections.h"
#include "src/text/normalize.h"

// ---- Strings and glyphs ----

// Converts UTF-8 to the pack's strings, and collects the glyphs that they use.
typedef struct {
    Diagnostics *diagnostics;
    Buffer *pack;
    bool unifont_ideographs;
    LIST(PackGlyph) glyphs;
    Table glyph_keys;    // numbered like `glyphs`
    LIST(Glyph) bitmaps; // likewise
    uint32_t warning_count;
    bool uses_unifont;
} StringWriter;

enum {
    NO_GLYPH = PACK_LETTER_GLYPH,
    MAX_WARNINGS = 10,
};

// The minimum height of a line, so that lines without tall letters are not cramped.
static const PackString MIN_LINE_HEIGHTS[] = {
    [TYPEFACE_SMALL] = {.ascent = 7, .descent = 2},
    [TYPEFACE_BODY] = {.ascent = 10, .descent = 2},
    [TYPEFACE_LARGE] = {.ascent = 14, .descent = 4},
};

static void warn_of_missing(StringWriter *writer, uint32_t character, const char *reason) {
    if (writer->warning_count++ < MAX_WARNINGS) {
        diagnostics_warn(writer->diagnostics,
                         arena_format(writer->diagnostics->arena,
                                      "the character U+%04" PRIX32 " cannot be shown: %s",
                                      character, reason));
    }
}

static void store_glyph(StringWriter *writer, const Glyph *glyph) {
    const size_t size = (size_t)glyph->height * sizeof glyph->rows[0];
    const PackGlyph stored = {
        .rows = buffer_append(writer->pack, glyph->rows, size, sizeof glyph->rows[0]),
        .left = (int16_t)glyph->left,
        .top = (int16_t)glyph->top,
        .width = (uint8_t)glyph->width,
        .height = (uint8_t)glyph->height,
        .advance = (uint16_t)glyph->advance,
    };
    LIST_PUSH(writer->diagnostics->arena, &writer->glyphs, stored);
    writer->uses_unifont |= glyph->is_from_unifont;
    LIST_PUSH(writer->diagnostics->arena, &writer->bitmaps, *glyph);
}

// Returns a character's glyph number, storing the glyph if it is new; or NO_GLYPH if the table is
// full. For a combining mark, `base` is the glyph that it sits on, and otherwise it is NO_GLYPH.
static uint32_t glyph_for(StringWriter *writer, Typeface typeface, uint32_t character,
                          uint32_t base) {
    const uint32_t key[] = {base, typeface, character};
    const Interned known =
        table_intern(writer->diagnostics->arena, &writer->glyph_keys, key, sizeof key);
    if (known.number >= NO_GLYPH) {
        warn_of_missing(writer, character, "a game has room for 32,767 different glyphs");
        return NO_GLYPH;
    }
    if (!known.is_new) {
        return known.number;
    }
    Glyph glyph = {0};
    // Large text is also set in the body size, and one warning is enough.
    if (!typeface_glyph(typeface, writer->unifont_ideographs, character, &glyph) &&
        typeface != TYPEFACE_LARGE) {
        warn_of_missing(writer, character, "no font has it, so a question mark stands in");
    }
    if (base != NO_GLYPH) {
        glyph_place_mark(&glyph, &writer->bitmaps.items[base]);
    }
    store_glyph(writer, &glyph);
    return known.number;
}

static PackString write_string(StringWriter *writer, Typeface typeface, const char *text) {
    PackString string = MIN_LINE_HEIGHTS[typeface];
    Buffer letters = {0};
    uint32_t base = NO_GLYPH;
    CharacterKind before = CHARACTER_OPENING;
    while (*text != '\0') {
        const uint32_t character = read_composed_character(&text);
        const CharacterKind kind = character_kind(character);
        const bool is_mark = kind == CHARACTER_MARK;
        const uint32_t glyph = kind == CHARACTER_INVISIBLE ? NO_GLYPH
                                                           : glyph_for(writer, typeface, character,
                                                                       is_mark ? base : NO_GLYPH);
        if (glyph == NO_GLYPH) {
            continue;
        }
        const uint32_t flag = may_break_between(before, kind) ? PACK_LETTER_MAY_START_LINE : 0;
        const PackLetter letter = (PackLetter)(glyph | flag);
        buffer_append(&letters, &letter, sizeof letter, sizeof letter);
        const Glyph *bitmap = &writer->bitmaps.items[glyph];
        string.ascent = (uint16_t)max_i32(string.ascent, -bitmap->top);
        string.descent = (uint16_t)max_i32(string.descent, bitmap->top + bitmap->height);
        if (!is_mark) {
            base = glyph;
            // A dash that starts a word, as in "-3", stays with it.
            before = kind == CHARACTER_DASH && before == CHARACTER_SPACE ? CHARACTER_NARROW : kind;
        }
    }
    if (letters.size > 0) {
        string.letters.count = (uint32_t)(letters.size / sizeof(PackLetter));
        string.letters.at =
            buffer_append(writer->pack, letters.bytes, letters.size, sizeof(PackLetter));
    }
    buffer_free(&letters);
    return string;
}

// ---- The section ----

typedef struct {
    Typeface typeface;
    const char *text;
} Label;

static const Label labels[LABEL_COUNT] = {
    [LABEL_NEW_GAME] = {TYPEFACE_BODY, "New game"},
    [LABEL_CONTINUE] = {TYPEFACE_BODY, "Continue"},
    [LABEL_OTHER_SAVE] = {TYPEFACE_BODY, "Use other save"},
    [LABEL_ASK_NEW_GAME] = {TYPEFACE_LARGE, "New game?"},
    [LABEL_PROGRESS_WILL_BE_LOST] = {TYPEFACE_SMALL, "Your progress will be lost."},
    [LABEL_KEEP_PROGRESS] = {TYPEFACE_BODY, "Go back"},
    [LABEL_START_OVER] = {TYPEFACE_BODY, "Start over"},
    [LABEL_PAUSED] = {TYPEFACE_LARGE, "Paused"},
    [LABEL_RESUME] = {TYPEFACE_BODY, "Resume"},
    [LABEL_UNDO_MOVE] = {TYPEFACE_BODY, "Undo"},
    [LABEL_RESTART_LEVEL] = {TYPEFACE_BODY, "Restart"},
    [LABEL_MUSIC_ON] = {TYPEFACE_BODY, "Music: on"},
    [LABEL_MUSIC_OFF] = {TYPEFACE_BODY, "Music: off"},
    [LABEL_EFFECTS_ON] = {TYPEFACE_BODY, "Effects: on"},
    [LABEL_EFFECTS_OFF] = {TYPEFACE_BODY, "Effects: off"},
    [LABEL_FIRST_ART] = {TYPEFACE_BODY, "Art: "},
    [LABEL_SECOND_ART] = {TYPEFACE_BODY, "Art: "},
    [LABEL_QUIT] = {TYPEFACE_BODY, "Quit to title"},
    [LABEL_MENU] = {TYPEFACE_BODY, "Menu"},
    [LABEL_FLY] = {TYPEFACE_BODY, "Fly"},
    [LABEL_THE_END] = {TYPEFACE_LARGE, "The End"},
    [LABEL_THANKS] = {TYPEFACE_BODY, "Thanks for playing!"},
    [LABEL_LEVEL] = {TYPEFACE_SMALL, "Level "},
    [LABEL_OF] = {TYPEFACE_SMALL, " of "},
    [LABEL_CHOOSE_LEVEL] = {TYPEFACE_BODY, "Levels"},
    [LABEL_LEVELS] = {TYPEFACE_LARGE, "Levels"},
    [LABEL_MORE_LEVELS] = {TYPEFACE_BODY, "More..."},
    [LABEL_TICK] = {TYPEFACE_BODY, "✓"},
    [LABEL_MOVES] = {TYPEFACE_SMALL, "Moves"},
    [LABEL_NO_MOVES] = {TYPEFACE_SMALL, "No moves left"},
    [LABEL_CANNOT_SAVE] = {TYPEFACE_SMALL, "Progress cannot be saved on this card."},
    [LABEL_ELLIPSIS] = {TYPEFACE_BODY, "..."},
    [LABEL_SHOW_CREDITS] = {TYPEFACE_BODY, "Credits"},
    [LABEL_CREDITS] = {TYPEFACE_LARGE, "Credits"},
    [LABEL_STEPS] = {TYPEFACE_SMALL, "Steps "},
    [LABEL_DIGITS] = {TYPEFACE_SMALL, "0123456789"},
    [LABEL_KEY_ACTION] = {TYPEFACE_SMALL, "A"},
    [LABEL_KEY_UNDO] = {TYPEFACE_SMALL, "B"},
    [LABEL_KEY_RESTART] = {TYPEFACE_SMALL, "R"},
    [LABEL_KEY_MENU] = {TYPEFACE_SMALL, "START"},
    [LABEL_KEY_FLY] = {TYPEFACE_SMALL, "SELECT"},
    [LABEL_KEYBOARD_ACTION] = {TYPEFACE_SMALL, "X"},
    [LABEL_KEYBOARD_UNDO] = {TYPEFACE_SMALL, "Z"},
    [LABEL_KEYBOARD_RESTART] = {TYPEFACE_SMALL, "R"},
    [LABEL_KEYBOARD_MENU] = {TYPEFACE_SMALL, "ESC"},
    [LABEL_KEYBOARD_FLY] = {TYPEFACE_SMALL, "G"},
    [LABEL_HINT_MOVE] = {TYPEFACE_SMALL, "Move"},
    [LABEL_HINT_ACTION] = {TYPEFACE_SMALL, "Action"},
    [LABEL_HINT_UNDO] = {TYPEFACE_SMALL, "Undo"},
    [LABEL_HINT_RESTART] = {TYPEFACE_SMALL, "Restart"},
    [LABEL_HINT_MENU] = {TYPEFACE_SMALL, "Menu"},
    [LABEL_HINT_FLY] = {TYPEFACE_SMALL, "Fly"},
    [LABEL_HINT_CONTINUE] = {TYPEFACE_SMALL, "Continue"},
    [LABEL_HINT_MORE] = {TYPEFACE_SMALL, "More"},
    [LABEL_HINT_ANSWER] = {TYPEFACE_SMALL, "Answer"},
};

// The Open Font License asks that this travel with the glyphs, so the pack carries it for the
// author.
static const char unifont_notice[] =
    "Some glyphs are from GNU Unifont, Copyright (C) 1998-2022 Roman Czyborra, Paul Hardy, "
    "Qianqian Fang, Andrew Miller, Johnnie Weaver, David Corbett, Nils Moskopp, Rebecca "
    "Bettencourt, et al. Licensed under the SIL Open Font License, version 1.1.";

static const char *label_text(const Game *game, uint32_t label, Arena *arena) {
    const uint32_t mode = label - LABEL_FIRST_ART;
    return mode < game->art.mode_count && game->art.mode_count > 1
               ? arena_format(arena, "%s%s", labels[label].text,
                              normalize_string(arena, game->art.modes[mode].name))
               : labels[label].text;
}

static const char lost_progress_message[] =
    "This game has been updated. Part of your save no longer fits it, and the rest has been kept.";

static PackList write_messages(const Game *game, StringWriter *writer) {
    const uint32_t count = game->message_count + 1;
    const PackOffset at =
        buffer_reserve(writer->pack, count * sizeof(PackString), _Alignof(PackString));
    for (uint32_t i = 0; i < count; i++) {
        const char *text = i < game->message_count
                               ? normalize_string(writer->diagnostics->arena, game->messages[i])
                               : lost_progress_message;
        const PackString message = write_string(writer, TYPEFACE_BODY, text);
        ((PackString *)buffer_at(writer->pack, at))[i] = message;
    }
    return (PackList){at, count};
}

// As in games/starter, which `tesela new` copies.
static const char template_author[] = "Your name";

static void write_title(const Prelude *prelude, StringWriter *writer, PackText *text) {
    text->is_untitled = prelude->title[0] == '\0';
    text->has_common_id = text->is_untitled || strcmp(prelude->author, template_author) == 0;
    const char *title = text->is_untitled ? "Untitled" : prelude->title;
    text->large_title = write_string(writer, TYPEFACE_LARGE, title);
    text->title = write_string(writer, TYPEFACE_BODY, title);
    if (prelude->author[0] != '\0') {
        const char *byline = arena_format(writer->diagnostics->arena, "by %s", prelude->author);
        text->byline = write_string(writer, TYPEFACE_BODY, byline);
    }
}

static bool needs_unifont_ideographs(const Game *game) {
    bool needed = typeface_needs_unifont_ideographs(game->prelude.title) ||
                  typeface_needs_unifont_ideographs(game->prelude.author);
    for (uint32_t i = 0; i < game->message_count && !needed; i++) {
        needed = typeface_needs_unifont_ideographs(game->messages[i]);
    }
    return needed;
}

PackOffset pack_write_text(const Game *game, Diagnostics *diagnostics, Buffer *pack) {
    StringWriter writer = {.diagnostics = diagnostics,
                           .pack = pack,
                           .unifont_ideographs = needs_unifont_ideographs(game)};
    PackText text = {.title_icons = pack_write_title_icons(game, pack)};
    for (uint32_t i = 0; i < LABEL_COUNT; i++) {
        text.labels[i] =
            write_string(&writer, labels[i].typeface, label_text(game, i, diagnostics->arena));
    }
    write_title(&game->prelude, &writer, &text);
    text.messages = write_messages(game, &writer);
    text.glyphs = PACK_ARRAY(pack, writer.glyphs.items, writer.glyphs.count);
    if (writer.uses_unifont) {
        text.font_notice = buffer_append(pack, unifont_notice, sizeof unifont_notice, 1);
    }
    return buffer_append(pack, &text, sizeof text, _Alignof(PackText));
}
