// The options before the first section. They are gathered first and understood afterwards, because
// the last of each counts, and colours depend on a palette that may be named later.
#include <stdlib.h>
#include <string.h>

#include "src/lang/compiler.h"
#include "src/lang/report/dialects.h"
#include "src/lang/sections/colours.h"
#include "src/lang/sections/file_names.h"
#include "src/lang/sections/story.h"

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
    SETTING_FLICKSCREEN,
    SETTING_ZOOMSCREEN,
    SETTING_YOUTUBE,
    SETTING_MUSIC,
    SETTING_TITLE_PICTURE,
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
    "youtube", "music", "title_picture",
    "run_rules_on_level_start", "require_player_movement", "throttle_movement",
    "norepeat_action", "noaction", "noundo", "norestart", "scanline",
    "status_line", "step_counter", "level_select", "debug", "verbose_logging",
};
// clang-format on

enum {
    DEFAULT_INTERVAL_MS = 150,
    LONGEST_INTERVAL_MS = 1000000000,
};

// Returns whether the option changes how the rest of the source reads.
static bool report_unknown_option(Compiler *compiler, Token word) {
    if (report_foreign_option(compiler, word)) {
        return token_is(word, "sprite_size") || token_is(word, "case_sensitive");
    }
    const Token shown = word.size ? word : compiler->lexer.statement;
    error_at(compiler, shown, "there is no option called '%s'", excerpt(shown).text);
    suggest_word(compiler, shown, WORDS(SETTINGS));
    advise(compiler, "before OBJECTS, text that is not an option belongs in (parentheses)");
    return false;
}

static void parse_option(Compiler *compiler, Token word, Setting setting, Token *values) {
    const Token value = take_until_comment(compiler);
    if (setting >= SETTING_RUN_RULES) {
        values[setting] = word;
        if (value.size) {
            warn_at(compiler, value, "'%s' takes no value: it is on wherever it is written",
                    SETTINGS[setting]);
        }
    } else if (!value.size) {
        warn_at(compiler, word, "'%s' needs a value, and is ignored without one",
                SETTINGS[setting]);
    } else {
        if (values[setting].size) {
            warn_at(compiler, word, "this replaces the '%s' on line %u", SETTINGS[setting],
                    values[setting].line);
        }
        values[setting] = value;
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

static const char *text_value(Compiler *compiler, Token value) {
    return value.size ? arena_string(compiler->arena, value.text, value.size) : "";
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

// Returns a negative number if the token is not a number.
static double number_value(Token value) {
    char *end = NULL;
    const double number = value.size ? strtod(value.text, &end) : -1;
    return end == value.text + value.size && number >= 0 ? number : -1;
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

static uint16_t side_value(Token value) {
    const double side = number_value(token_trim(value));
    if (side > MAX_LEVEL_SIDE) {
        return MAX_LEVEL_SIDE;
    }
    return side >= 1 && side == (uint16_t)side ? (uint16_t)side : 0;
}

static ScreenSize size_value(Compiler *compiler, Token value) {
    if (!value.size) {
        return (ScreenSize){0};
    }
    const uint32_t cross = (uint32_t)strcspn(value.text, "xX");
    if (cross < value.size) {
        const ScreenSize size = {side_value((Token){value.text, cross, value.line}),
                                 side_value(token_after(value, cross + 1))};
        if (size.width && size.height) {
            return size;
        }
    }
    warn_at(compiler, value, "'%s' is not a size, and is ignored", excerpt(value).text);
    advise(compiler, "write a width and a height in cells: 12x8");
    return (ScreenSize){0};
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
        .flickscreen = size_value(compiler, values[SETTING_FLICKSCREEN]),
        .zoomscreen = size_value(compiler, values[SETTING_ZOOMSCREEN]),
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
    bool is_another_dialect = false;
    while (next_statement(compiler)) {
        const Token word = take_letters(compiler);
        const uint32_t setting = token_index(word, WORDS(SETTINGS));
        if (setting == NOT_FOUND) {
            is_another_dialect |= report_unknown_option(compiler, word);
        } else if (setting == SETTING_TITLE_PICTURE) {
            compiler->game->title_picture = parse_picture_file(compiler, word);
        } else if (setting == SETTING_MUSIC) {
            parse_title_music(compiler, word, &values[setting]);
        } else {
            parse_option(compiler, word, (Setting)setting, values);
        }
    }
    if (values[SETTING_PALETTE].size) {
        compiler->palette = find_palette(compiler, values[SETTING_PALETTE]);
    }
    compiler->game->prelude = understand(compiler, values);
    if (is_another_dialect) {
        halt(compiler);
    }
}
