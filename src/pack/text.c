// Writes the pack's text section: the author's words, and the runtime's own.
#include "src/pack/emblems.h"
#include "src/pack/lettering.h"
#include "src/pack/sections.h"
#include "src/text/saved_text.h"

typedef struct {
    Typeface typeface;
    const char *text;
} Label;

static const Label labels[LABEL_COUNT] = {
    [LABEL_NEW_GAME] = {TYPEFACE_BODY, "New game"},
    [LABEL_CONTINUE] = {TYPEFACE_BODY, "Continue"},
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
                              plain_string(arena, game->art.modes[mode].name))
               : labels[label].text;
}

static PackList write_messages(const Game *game, Lettering *lettering) {
    const size_t size = game->message_count * sizeof(PackString);
    const PackOffset at = buffer_reserve(lettering->pack, size, _Alignof(PackString));
    for (uint32_t i = 0; i < game->message_count; i++) {
        const char *text = plain_string(lettering->diagnostics->arena, game->messages[i]);
        const PackString message = lettering_add(lettering, TYPEFACE_BODY, text);
        ((PackString *)buffer_at(lettering->pack, at))[i] = message;
    }
    return (PackList){at, game->message_count};
}

static void write_title(const Prelude *prelude, Lettering *lettering, PackText *text) {
    text->is_untitled = prelude->title[0] == '\0';
    const char *title = text->is_untitled ? "Untitled" : prelude->title;
    text->large_title = lettering_add(lettering, TYPEFACE_LARGE, title);
    text->title = lettering_add(lettering, TYPEFACE_BODY, title);
    if (prelude->author[0] != '\0') {
        const char *byline = arena_format(lettering->diagnostics->arena, "by %s", prelude->author);
        text->byline = lettering_add(lettering, TYPEFACE_BODY, byline);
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
    Lettering lettering = {.diagnostics = diagnostics,
                           .pack = pack,
                           .unifont_ideographs = needs_unifont_ideographs(game)};
    PackText text = {.emblems = pack_write_emblems(game, pack)};
    for (uint32_t i = 0; i < LABEL_COUNT; i++) {
        text.labels[i] =
            lettering_add(&lettering, labels[i].typeface, label_text(game, i, diagnostics->arena));
    }
    write_title(&game->prelude, &lettering, &text);
    text.messages = write_messages(game, &lettering);
    text.glyphs = lettering_finish(&lettering);
    if (lettering.uses_unifont) {
        text.font_notice = buffer_append(pack, unifont_notice, sizeof unifont_notice, 1);
    }
    return buffer_append(pack, &text, sizeof text, _Alignof(PackText));
}
