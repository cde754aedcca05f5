// The prelude, which is the options before the first section. The table PRELUDE_OPTIONS says what
// kind of value each has and where that is stored, and this file knows how to read each kind.
//
// Most values are collected as text and interpreted at the end, because the last of each counts,
// and because colours depend on a palette that may be named later. A bad value is a warning in one
// of PuzzleScript's own options, as it is in PuzzleScript, and an error in the others.
#include <string.h>

#include "src/lang/compiler.h"
#include "src/text/normalize.h"

enum {
    MAX_MODE_NAME_BYTES = 24,
    MAX_INTERVAL_MS = 1000000000,
    MAX_TWEEN_MS = 10000,
};

static const double DEFAULT_CAMERA_SPEED = 0.125;

// The prelude as it is written.
typedef struct {
    // Each option's text, or an empty token. values[0] holds what applies to the whole game, and
    // values[n] what follows the nth `art_mode` line and applies to that mode alone.
    Token values[1 + MAX_ART_MODES][OPTION_COUNT];
    Token mode_names[MAX_ART_MODES];
    uint32_t mode_count;
} WrittenPrelude;

// ---- Kinds of value ----

static uint16_t parse_side(Token value) {
    const double side = parse_number(token_trim(value));
    if (side > MAX_LEVEL_SIDE) {
        return MAX_LEVEL_SIDE;
    }
    return side >= 1 && side == (uint16_t)side ? (uint16_t)side : 0;
}

// size = width "x" height
// Returns zeros if the token is anything else.
static ScreenSize parse_size(Token value) {
    const uint32_t cross = value.size ? (uint32_t)strcspn(value.text, "xX") : 0;
    if (cross >= value.size) {
        return (ScreenSize){0};
    }
    const ScreenSize size = {parse_side((Token){value.text, cross, value.line}),
                             parse_side(token_after(value, cross + 1))};
    return size.width && size.height ? size : (ScreenSize){0};
}

static Token next_part(Token *rest) {
    const uint32_t size = word_size(rest->text, "");
    const Token part = {rest->text, size < rest->size ? size : rest->size, rest->line};
    *rest = token_trim(token_after(*rest, part.size));
    return part;
}

static SmoothScreen report_bad_smoothscreen(Compiler *compiler, Token part, const char *expected) {
    error_at(compiler, part, "expected %s here", expected);
    advise(compiler,
           "write 'smoothscreen 20x13', or in full 'smoothscreen flick 20x13 17x12 0.125'");
    return (SmoothScreen){0};
}

// smoothscreen = ["flick"] size [size [speed]]
static SmoothScreen parse_smoothscreen(Compiler *compiler, Token rest) {
    Token part = next_part(&rest);
    SmoothScreen smooth = {
        .box = {1, 1}, .speed = DEFAULT_CAMERA_SPEED, .flicks = token_is(part, "flick")};
    part = smooth.flicks ? next_part(&rest) : part;
    smooth.size = parse_size(part);
    if (!smooth.size.width) {
        return report_bad_smoothscreen(compiler, part, "the size of the view in cells");
    }
    if (rest.size) {
        part = next_part(&rest);
        smooth.box = parse_size(part);
    }
    if (!smooth.box.width || smooth.box.width > smooth.size.width ||
        smooth.box.height > smooth.size.height) {
        return report_bad_smoothscreen(compiler, part, "the size of a box that fits in the view");
    }
    smooth.speed = rest.size ? parse_number(rest) : smooth.speed;
    if (smooth.speed <= 0 || smooth.speed > 1) {
        return report_bad_smoothscreen(compiler, rest, "a speed above 0 and at most 1");
    }
    return smooth;
}

// An error here halts, because no sprite can be read without the size.
static uint32_t parse_sprite_size(Compiler *compiler, Token value) {
    const ScreenSize sides = parse_size(value);
    const uint32_t size =
        sides.width && sides.width == sides.height ? sides.width : parse_side(value);
    if (size == 0 || size > MAX_SPRITE_SIZE) {
        halt_at(compiler, value, "'%s' is not a sprite size", excerpt(value).text);
        advise(compiler, "sprites are square: write one whole number from 1 to %d",
               MAX_SPRITE_SIZE);
        return DEFAULT_SPRITE_SIZE;
    }
    return size;
}

static const char *copy_text(Compiler *compiler, Token value) {
    return value.size ? normalize_string(compiler->arena,
                                         arena_string(compiler->arena, value.text, value.size))
                      : "";
}

static Token without_scheme(Token address) {
    const size_t size = token_starts_with(address, "http://")    ? strlen("http://")
                        : token_starts_with(address, "https://") ? strlen("https://")
                                                                 : 0;
    return size ? token_after(address, (uint32_t)size) : address;
}

// A screen has nothing behind it, so `transparent` is black.
static Colour parse_colour_value(Compiler *compiler, Token value, Colour fallback) {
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

static uint32_t parse_milliseconds(Compiler *compiler, Token value, uint32_t fallback) {
    if (!value.size) {
        return fallback;
    }
    const double milliseconds = parse_number(value) * 1000;
    if (milliseconds < 0) {
        warn_at(compiler, value, "'%s' is not a number of seconds, and is ignored",
                excerpt(value).text);
        advise(compiler, "write a number alone, with a point for decimals: 0.25");
        return fallback;
    }
    if (milliseconds > 0 && milliseconds < 1) {
        return 1;
    }
    return milliseconds < MAX_INTERVAL_MS ? (uint32_t)(milliseconds + 0.5) : MAX_INTERVAL_MS;
}

// ---- Interpreting the values ----

// Stores an option's value in `owner`, which is the Game or an ArtMode.
static void store_value(Compiler *compiler, const Option *option, Token value, void *owner) {
    void *member = (char *)owner + option->offset;
    switch (option->kind) {
    case OPTION_FLAG:
        *(bool *)member = value.size;
        break;
    case OPTION_TEXT:
    case OPTION_URL:
        *(const char **)member =
            copy_text(compiler, option->kind == OPTION_URL ? without_scheme(value) : value);
        break;
    case OPTION_COLOUR:
        *(Colour *)member = parse_colour_value(compiler, value, option->default_value);
        break;
    case OPTION_SECONDS:
        *(uint32_t *)member = parse_milliseconds(compiler, value, option->default_value);
        break;
    case OPTION_SPRITE_SIZE:
        *(uint32_t *)member = parse_sprite_size(compiler, value);
        break;
    case OPTION_SCREEN_SIZE:
        *(ScreenSize *)member = parse_size(value);
        if (!((ScreenSize *)member)->width) {
            warn_at(compiler, value, "'%s' is not a size, and is ignored", excerpt(value).text);
            advise(compiler, "write a width and a height in cells: 12x8");
        }
        break;
    case OPTION_SMOOTHSCREEN:
        *(SmoothScreen *)member = parse_smoothscreen(compiler, value);
        break;
    default: // the other kinds take effect as their lines are read
        break;
    }
}

static Token value_of(const Token *values, const char *name) {
    return values[token_index(token_of(name), WORDS(PRELUDE_OPTIONS))];
}

// `mode` starts as a copy of the shared settings. If it names any camera, it loses the shared one.
static void store_mode_values(Compiler *compiler, const Token *values, ArtMode *mode) {
    const Token flickscreen = value_of(values, "flickscreen");
    const Token smoothscreen = value_of(values, "smoothscreen");
    const bool has_plain_camera = flickscreen.size || value_of(values, "zoomscreen").size;
    if (has_plain_camera || smoothscreen.size) {
        mode->flickscreen = mode->zoomscreen = (ScreenSize){0};
        mode->smoothscreen = (SmoothScreen){0};
    }
    for (uint32_t i = 0; i < OPTION_COUNT; i++) {
        if (PRELUDE_OPTIONS[i].storage == STORAGE_ART_MODE && values[i].size) {
            store_value(compiler, &PRELUDE_OPTIONS[i], values[i], mode);
        }
    }
    if (has_plain_camera && smoothscreen.size) {
        warn_at(compiler, smoothscreen, "'smoothscreen' is ignored, because there is also a '%s'",
                flickscreen.size ? "flickscreen" : "zoomscreen");
    }
}

// Fills in the game's art modes, except for their sprites.
static void store_art_modes(Compiler *compiler, const WrittenPrelude *written) {
    Art *art = &compiler->game->art;
    ArtMode shared = {.name = "", .sprite_size = DEFAULT_SPRITE_SIZE};
    store_mode_values(compiler, written->values[0], &shared);
    art->modes[0] = shared;
    art->mode_count = written->mode_count ? written->mode_count : 1;
    for (uint32_t i = 0; i < written->mode_count; i++) {
        const Token name = written->mode_names[i];
        art->modes[i] = shared;
        art->modes[i].name = arena_string(compiler->arena, name.text, name.size);
        store_mode_values(compiler, written->values[1 + i], &art->modes[i]);
    }
    if (written->mode_count == 1) {
        warn_at(compiler, written->mode_names[0], "there is no second art mode to switch to");
        advise(compiler, "give each of the two modes its own 'art_mode' line");
    }
}

static void store_values(Compiler *compiler, const WrittenPrelude *written) {
    Game *game = compiler->game;
    const Token *values = written->values[0];
    const Token palette = value_of(values, "color_palette");
    compiler->palette = palette.size ? find_palette(compiler, palette) : 0;
    for (uint32_t i = 0; i < OPTION_COUNT; i++) {
        if (PRELUDE_OPTIONS[i].storage == STORAGE_GAME) {
            store_value(compiler, &PRELUDE_OPTIONS[i], values[i], game);
        }
    }
    game->prelude.status_line |= game->prelude.step_counter;
    store_art_modes(compiler, written);
    if (game->art.tween_ms > MAX_TWEEN_MS) {
        error_at(compiler, value_of(values, "tween_length"),
                 "a tween cannot last more than %d seconds", MAX_TWEEN_MS / 1000);
        advise(compiler, "the length is in seconds, and 0.1 is usual");
    }
    if (game->art.animate_ms == 0) {
        error_at(compiler, value_of(values, "animate_interval"),
                 "a frame has to be shown for some time");
        advise(compiler, "the interval is in seconds, and 0.25 is usual");
    }
}

// ---- Reading the lines ----

// Returns whether the option changes how the rest of the source reads.
static bool report_unknown_option(Compiler *compiler, Token word) {
    if (report_foreign_option(compiler, word)) {
        return token_is(word, "case_sensitive");
    }
    if (token_is(word, "move_limit")) {
        return fail_at(compiler, word,
                       "'move_limit' belongs in LEVELS, before each level that has one");
    }
    const Token shown = word.size ? word : compiler->lexer.statement;
    if (resembles_any(word, WORDS(PRELUDE_OPTIONS))) {
        error_at(compiler, word, "there is no option called '%s'", excerpt(word).text);
        suggest_word(&compiler->lexer, word, WORDS(PRELUDE_OPTIONS));
    } else {
        warn_at(compiler, shown, IGNORED_PREFIX "there is no option called '%s'",
                excerpt(shown).text);
        advise(compiler, "before OBJECTS, text that is not an option belongs in (parentheses)");
    }
    return false;
}

// Keeps the text of a value in `slot`. A flag has no value, so its own word is kept.
static void collect_value(Compiler *compiler, const Option *option, Token word, Token *slot) {
    const Token value = take_until_comment(&compiler->lexer);
    if (option->kind == OPTION_FLAG) {
        *slot = word;
        if (value.size) {
            warn_at(compiler, value, "'%s' takes no value: it is on wherever it is written",
                    option->name);
        }
    } else if (!value.size) {
        warn_at(compiler, word, "'%s' needs a value, and is ignored without one", option->name);
    } else {
        if (slot->size) {
            warn_at(compiler, word, "this replaces the '%s' on line %u", option->name, slot->line);
        }
        *slot = value;
        ignore_text_after_comment(&compiler->lexer, "the value");
    }
}

static void parse_art_mode(Compiler *compiler, WrittenPrelude *written, Token word) {
    const Token name = take_until_comment(&compiler->lexer);
    if (written->mode_count == MAX_ART_MODES) {
        halt_at(compiler, word, "a game cannot have more than %d art modes", MAX_ART_MODES);
        return;
    }
    if (!name.size || name.size > MAX_MODE_NAME_BYTES) {
        error_at(compiler, name.size ? name : word, "an art mode needs a short name, for the menu");
        advise(compiler, "write one of at most %d bytes: art_mode Classic", MAX_MODE_NAME_BYTES);
    }
    written->mode_names[written->mode_count++] = name.size ? name : word;
}

// option = name [value]
static void parse_option(Compiler *compiler, WrittenPrelude *written, Token word, uint32_t index) {
    const Option *option = &PRELUDE_OPTIONS[index];
    const uint32_t mode = option->storage == STORAGE_ART_MODE ? written->mode_count : 0;
    void *member = (char *)compiler->game + option->offset;
    if (option->is_extension) {
        note_extension(compiler);
    }
    if (option->kind == OPTION_SONG) {
        // The last such line counts, so the song of an earlier one is dropped from the game.
        Token *earlier = &written->values[mode][index];
        if (earlier->size) {
            warn_at(compiler, word, "this replaces the 'music' on line %u", earlier->line);
            compiler->song_paths = (Table){0};
            compiler->songs.count = 0;
        }
        *earlier = word;
        *(uint32_t *)member = parse_music(compiler, word);
    } else if (option->kind == OPTION_PICTURE) {
        *(const GameFile **)member = expect_file(compiler, word, excerpt(word).text, "a PNG file");
    } else if (option->kind == OPTION_ART_MODE) {
        parse_art_mode(compiler, written, word);
    } else if (option->kind == OPTION_CREDIT) {
        // The credits are the first entries of Game.messages, because no other message can come
        // before them. Empty lines separate groups of credits, so those at the start are dropped.
        const Token text = take_rest_of_line(&compiler->lexer);
        if (text.size || compiler->game->credit_count) {
            compiler->game->credit_count = add_message(compiler, text) + 1;
        }
    } else {
        collect_value(compiler, option, word, &written->values[mode][index]);
    }
}

// prelude = {option}
void parse_prelude(Compiler *compiler) {
    WrittenPrelude written = {0};
    bool is_unreadable = false;
    while (next_statement(compiler)) {
        const Token word = take_letters(&compiler->lexer);
        const uint32_t index = token_index(word, WORDS(PRELUDE_OPTIONS));
        if (index == NOT_FOUND) {
            is_unreadable |= report_unknown_option(compiler, word);
        } else {
            parse_option(compiler, &written, word, index);
        }
    }
    store_values(compiler, &written);
    compiler->lexer.halted |= is_unreadable;
}
