// The options before the first section. They are gathered first and understood afterwards, because
// the last of each counts, and colours depend on a palette that may be named later.
#include <string.h>

#include "src/lang/compiler.h"
#include "src/lang/report/dialects.h"
#include "src/lang/sections/art_options.h"
#include "src/lang/sections/colours.h"
#include "src/lang/sections/file_names.h"
#include "src/lang/sections/story.h"
#include "src/text/saved_text.h"

typedef enum {
    SETTING_TITLE,
    SETTING_AUTHOR,
    SETTING_HOMEPAGE,
    SETTING_PALETTE,
    SETTING_BACKGROUND_COLOUR,
    SETTING_TEXT_COLOUR,
    SETTING_KEY_REPEAT,
    SETTING_AGAIN,
    SETTING_REALTIME,
    SETTING_FLICKSCREEN, // these four are in the order of ModeOption
    SETTING_ZOOMSCREEN,
    SETTING_SMOOTHSCREEN,
    SETTING_SPRITE_SIZE,
    SETTING_ART_MODE,
    SETTING_TWEEN,
    SETTING_ANIMATE,
    SETTING_YOUTUBE,
    SETTING_MUSIC,
    SETTING_TITLE_PICTURE,
    SETTING_CREDITS,
    SETTING_RUN_RULES, // from here on they take no value
    SETTING_REQUIRE_MOVEMENT,
    SETTING_THROTTLE,
    SETTING_NO_REPEAT_ACTION,
    SETTING_NO_ACTION,
    SETTING_NO_UNDO,
    SETTING_NO_RESTART,
    SETTING_SCANLINE,
    SETTING_STATUS_LINE,
    SETTING_STEP_COUNTER,
    SETTING_LEVEL_SELECT,
    SETTING_DEBUG,
    SETTING_VERBOSE_LOGGING,
    SETTING_COUNT,
} Setting;

// clang-format off
static const char *const SETTINGS[SETTING_COUNT] = {
    "title", "author", "homepage", "color_palette", "background_color", "text_color",
    "key_repeat_interval", "again_interval", "realtime_interval", "flickscreen", "zoomscreen",
    "smoothscreen", "sprite_size", "art_mode", "tween_length", "animate_interval",
    "youtube", "music", "title_picture", "credits",
    "run_rules_on_level_start", "require_player_movement", "throttle_movement",
    "norepeat_action", "noaction", "noundo", "norestart", "scanline",
    "status_line", "step_counter", "level_select", "debug", "verbose_logging",
};
// clang-format on

enum {
    DEFAULT_INTERVAL_MS = 150,
    DEFAULT_ANIMATE_MS = 250,
    LONGEST_INTERVAL_MS = 1000000000,
    LONGEST_TWEEN_MS = 10000,
};

// Returns whether the option changes how the rest of the source reads.
static bool report_unknown_option(Compiler *compiler, Token word) {
    if (report_foreign_option(compiler, word)) {
        return token_is(word, "case_sensitive");
    }
    if (token_is(word, "move_limit")) {
        error_at(compiler, word, "'move_limit' belongs in LEVELS, before each level that has one");
        return false;
    }
    const Token shown = word.size ? word : compiler->lexer.statement;
    if (resembles_any(word, WORDS(SETTINGS))) {
        error_at(compiler, word, "there is no option called '%s'", excerpt(word).text);
        suggest_word(compiler, word, WORDS(SETTINGS));
    } else {
        warn_at(compiler, shown, IGNORED "there is no option called '%s'", excerpt(shown).text);
        advise(compiler, "before OBJECTS, text that is not an option belongs in (parentheses)");
    }
    return false;
}

static void parse_option(Compiler *compiler, Token word, Setting setting, Token *slot) {
    const Token value = take_until_comment(compiler);
    if (setting >= SETTING_RUN_RULES) {
        *slot = word;
        if (value.size) {
            warn_at(compiler, value, "'%s' takes no value: it is on wherever it is written",
                    SETTINGS[setting]);
        }
    } else if (!value.size) {
        warn_at(compiler, word, "'%s' needs a value, and is ignored without one",
                SETTINGS[setting]);
    } else {
        if (slot->size) {
            warn_at(compiler, word, "this replaces the '%s' on line %u", SETTINGS[setting],
                    slot->line);
        }
        *slot = value;
        ignore_text_after_comment(compiler, "the value");
    }
}

// The last one counts, so the song of an earlier one is dropped.
static void parse_title_music(Compiler *compiler, Token word, Token *earlier) {
    if (earlier->size) {
        warn_at(compiler, word, "this replaces the 'music' on line %u", earlier->line);
        compiler->song_paths = (Table){0};
        compiler->songs.count = 0;
    }
    *earlier = word;
    compiler->game->title_music = parse_music(compiler, word);
}

// No other message comes before these. An empty line parts others, so none is kept at the start.
static void parse_credit(Compiler *compiler) {
    const Token text = take_rest_of_line(compiler);
    if (text.size || compiler->game->credit_count) {
        compiler->game->credit_count = add_message(compiler, text) + 1;
    }
}

static const char *text_value(Compiler *compiler, Token value) {
    return value.size ? plain_string(compiler->arena,
                                     arena_string(compiler->arena, value.text, value.size))
                      : "";
}

static Token without_scheme(Token address) {
    static const char *const SCHEMES[] = {"http://", "https://"};
    for (uint32_t i = 0; i < COUNT_OF(SCHEMES); i++) {
        if (token_starts_with(address, SCHEMES[i])) {
            return token_after(address, (uint32_t)strlen(SCHEMES[i]));
        }
    }
    return address;
}

// A screen has nothing behind it, so `transparent` is black.
static Colour colour_value(Compiler *compiler, Token value, Colour fallback) {
    if (!value.size) {
        return fallback;
    }
    const ColourMatch match = match_colour(value, compiler->palette);
    if (match.size == value.size) {
        return match.colour | BLACK;
    }
    warn_at(compiler, value, "'%s' is not a colour, so %s is used", excerpt(value).text,
            fallback == BLACK ? "black" : "white");
    advise_on_colour(compiler, value);
    return fallback;
}

static uint32_t interval_value(Compiler *compiler, Token value, uint32_t fallback) {
    if (!value.size) {
        return fallback;
    }
    const double milliseconds = number_value(value) * 1000;
    if (milliseconds < 0) {
        warn_at(compiler, value, "'%s' is not a number of seconds, and is ignored",
                excerpt(value).text);
        advise(compiler, "write a number alone, with a point for decimals: 0.25");
        return fallback;
    }
    if (milliseconds > 0 && milliseconds < 1) {
        return 1;
    }
    return milliseconds < LONGEST_INTERVAL_MS ? (uint32_t)(milliseconds + 0.5)
                                              : LONGEST_INTERVAL_MS;
}

static void understand_timing(Compiler *compiler, const Token *values) {
    Art *art = &compiler->game->art;
    art->tween_ms = interval_value(compiler, values[SETTING_TWEEN], 0);
    art->animate_ms = interval_value(compiler, values[SETTING_ANIMATE], DEFAULT_ANIMATE_MS);
    if (art->tween_ms > LONGEST_TWEEN_MS) {
        error_at(compiler, values[SETTING_TWEEN], "a tween cannot last more than %d seconds",
                 LONGEST_TWEEN_MS / 1000);
        advise(compiler, "the length is in seconds, and 0.1 is usual");
    }
    if (art->animate_ms == 0) {
        error_at(compiler, values[SETTING_ANIMATE], "a frame has to be shown for some time");
        advise(compiler, "the interval is in seconds, and 0.25 is usual");
    }
}

static Prelude understand(Compiler *compiler, const Token *values) {
    return (Prelude){
        .title = text_value(compiler, values[SETTING_TITLE]),
        .author = text_value(compiler, values[SETTING_AUTHOR]),
        .homepage = text_value(compiler, without_scheme(values[SETTING_HOMEPAGE])),
        .background_colour = colour_value(compiler, values[SETTING_BACKGROUND_COLOUR], BLACK),
        .text_colour = colour_value(compiler, values[SETTING_TEXT_COLOUR], WHITE),
        .key_repeat_ms = interval_value(compiler, values[SETTING_KEY_REPEAT], DEFAULT_INTERVAL_MS),
        .again_ms = interval_value(compiler, values[SETTING_AGAIN], DEFAULT_INTERVAL_MS),
        .realtime_ms = interval_value(compiler, values[SETTING_REALTIME], 0),
        .run_rules_on_level_start = values[SETTING_RUN_RULES].size,
        .require_player_movement = values[SETTING_REQUIRE_MOVEMENT].size,
        .throttle_movement = values[SETTING_THROTTLE].size,
        .norepeat_action = values[SETTING_NO_REPEAT_ACTION].size,
        .noaction = values[SETTING_NO_ACTION].size,
        .noundo = values[SETTING_NO_UNDO].size,
        .norestart = values[SETTING_NO_RESTART].size,
        .scanline = values[SETTING_SCANLINE].size,
        .status_line = values[SETTING_STATUS_LINE].size || values[SETTING_STEP_COUNTER].size,
        .level_select = values[SETTING_LEVEL_SELECT].size,
        .step_counter = values[SETTING_STEP_COUNTER].size,
    };
}

void parse_prelude(Compiler *compiler) {
    Token values[SETTING_COUNT] = {{0}};
    ModeOptions modes = {0};
    bool is_another_dialect = false;
    while (next_statement(compiler)) {
        const Token word = take_letters(compiler);
        const uint32_t setting = token_index(word, WORDS(SETTINGS));
        compiler->is_extended |= setting >= SETTING_SMOOTHSCREEN && setting <= SETTING_ANIMATE;
        if (setting == NOT_FOUND) {
            is_another_dialect |= report_unknown_option(compiler, word);
        } else if (setting == SETTING_TITLE_PICTURE) {
            compiler->game->title_picture = parse_picture_file(compiler, word);
        } else if (setting == SETTING_CREDITS) {
            parse_credit(compiler);
        } else if (setting == SETTING_MUSIC) {
            parse_title_music(compiler, word, &values[setting]);
        } else if (setting == SETTING_ART_MODE) {
            parse_art_mode(compiler, &modes, word);
        } else if (setting - SETTING_FLICKSCREEN < MODE_OPTION_COUNT) {
            parse_option(compiler, word, (Setting)setting,
                         &modes.values[modes.mode_count][setting - SETTING_FLICKSCREEN]);
        } else {
            parse_option(compiler, word, (Setting)setting, &values[setting]);
        }
    }
    if (values[SETTING_PALETTE].size) {
        compiler->palette = find_palette(compiler, values[SETTING_PALETTE]);
    }
    compiler->game->prelude = understand(compiler, values);
    understand_art_modes(compiler, &modes);
    understand_timing(compiler, values);
    if (is_another_dialect) {
        halt(compiler);
    }
}
