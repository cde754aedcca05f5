// The game draws itself, in palette indexes, on a screen as large as it is shown. Only the console
// view is enlarged here. The desktop player's own text, which no pack holds, is then drawn straight
// onto the picture.
#include "src/cli/player/display.h"

#include <stdio.h>
#include <string.h>

#include "format/art.h"
#include "runtime/base/integers.h"
#include "src/assets/tiles/tiles.h"
#include "src/assets/typeface.h"
#include "src/assets/unicode.h"

// ---- The game's screen ----

enum {
    CONSOLE_WIDTH = 240,
    CONSOLE_HEIGHT = 160,
    MAX_SIDE = 16384,
    MARGIN_GREY = 0x10, // each channel
};

static void *resize_buffer(Buffer *buffer, size_t size) {
    if (buffer->size != size) {
        buffer_free(buffer);
        buffer_reserve(buffer, size, 1);
    }
    return buffer->bytes;
}

void display_clear(DesktopDisplay *display, Picture size) {
    size.width = min_i32(size.width, MAX_SIDE);
    size.height = min_i32(size.height, MAX_SIDE);
    const size_t bytes = (size_t)size.width * (size_t)size.height * sizeof(uint32_t);
    size.pixels = memset(resize_buffer(&display->pixels, bytes), MARGIN_GREY, bytes);
    display->picture = size;
}

void display_fit(DesktopDisplay *display, Play *play, int32_t free_rows) {
    const int32_t width = display->picture.width;
    const int32_t height = max_i32(free_rows, CONSOLE_HEIGHT);
    if (display->shows_console) {
        play_resize(play, CONSOLE_WIDTH, CONSOLE_HEIGHT);
    } else {
        play_resize(play, (uint16_t)(width & ~1), (uint16_t)height);
    }
    display->zoom = min_i32(width / play->screen_width, height / play->screen_height);
    display->left = (width - play->screen_width * display->zoom) / 2;
    display->top = (height - play->screen_height * display->zoom) / 2;
}

// Cuts a colour to five bits a channel, and spreads those over the whole range as the console's
// screen does.
static uint32_t console_colour(uint32_t colour) {
    return colour_from_hardware(colour_to_hardware(colour));
}

static void convert_row(const uint8_t *indexes, const uint32_t *palette, int32_t count,
                        int32_t zoom, uint32_t *out) {
    for (int32_t x = 0; x < count; x++) {
        for (int32_t copy = 0; copy < zoom; copy++) {
            *out++ = palette[indexes[x]];
        }
    }
}

// Most rows are the same as the one above, and are copied.
static void enlarge(const DesktopDisplay *display, Canvas canvas, const uint32_t *palette) {
    const int32_t stride = display->picture.width;
    const int32_t zoom = display->zoom;
    uint32_t *out = display->picture.pixels + display->top * stride + display->left;
    for (int32_t y = 0; y < canvas.height * zoom; y++, out += stride) {
        const uint8_t *row = (const uint8_t *)canvas.pixel_pairs + y / zoom * canvas.width;
        if (y % zoom > 0 || (y > 0 && memcmp(row, row - canvas.width, canvas.width) == 0)) {
            memcpy(out, out - stride, (size_t)(canvas.width * zoom) * sizeof *out);
        } else {
            convert_row(row, palette, canvas.width, zoom, out);
        }
    }
}

void display_draw(DesktopDisplay *display, Play *play) {
    const size_t size = (size_t)play->screen_width * play->screen_height;
    const Canvas canvas = {resize_buffer(&display->indexes, size), play->screen_width,
                           play->screen_height};
    screen_redraw(&display->drawn, &play->screen, &play->game, canvas);
    const Pack *pack = play->game.pack;
    const PackList colours = pack_art(pack)->palette;
    uint32_t palette[PACK_MAX_COLOURS] = {0};
    for (uint32_t i = 0; i < colours.count; i++) {
        const uint32_t colour = ((const uint32_t *)pack_at(pack, colours.at))[i];
        palette[i] = display->shows_console ? console_colour(colour) : colour;
    }
    enlarge(display, canvas, palette);
}

void display_free(DesktopDisplay *display) {
    buffer_free(&display->pixels);
    buffer_free(&display->indexes);
}

// ---- Text ----

enum {
    BASELINE = 12,
};

static void fill_box(const TextCursor *cursor, int32_t x, int32_t y, int32_t width, int32_t height,
                     uint32_t colour) {
    const Picture *picture = &cursor->picture;
    const int32_t left = clamp_i32(x * cursor->zoom, 0, picture->width);
    const int32_t right = clamp_i32((x + width) * cursor->zoom, 0, picture->width);
    const int32_t bottom = clamp_i32((y + height) * cursor->zoom, 0, picture->height);
    for (int32_t row = clamp_i32(y * cursor->zoom, 0, picture->height);
         picture->pixels && row < bottom; row++) {
        for (int32_t column = left; column < right; column++) {
            picture->pixels[row * picture->width + column] = colour;
        }
    }
}

static Glyph glyph_for(uint32_t character) {
    Glyph glyph;
    typeface_glyph(TYPEFACE_BODY, false, character < ' ' ? ' ' : character, &glyph);
    return glyph;
}

static void start_line(TextCursor *cursor) {
    cursor->x = cursor->left;
    cursor->y += TEXT_LINE_HEIGHT;
}

// The character is drawn over a box, unless `background` is 0.
static void draw_character(TextCursor *cursor, uint32_t character, uint32_t colour,
                           uint32_t background) {
    const Glyph glyph = glyph_for(character);
    if (cursor->x + glyph.width > cursor->right) {
        start_line(cursor);
    }
    if (background) {
        fill_box(cursor, cursor->x - 1, cursor->y, glyph.advance + 1, TEXT_LINE_HEIGHT, background);
    }
    for (int32_t y = 0; y < glyph.height; y++) {
        for (int32_t x = 0; x < glyph.width; x++) {
            if (glyph.rows[y] >> x & 1) {
                fill_box(cursor, cursor->x + glyph.left + x, cursor->y + BASELINE + glyph.top + y,
                         1, 1, colour);
            }
        }
    }
    cursor->x += glyph.advance;
    cursor->max_x = max_i32(cursor->max_x, cursor->x);
}

static int32_t word_width(const char *text) {
    int32_t width = 0;
    while (*text && *text != ' ') {
        width += glyph_for(read_composed_character(&text)).advance;
    }
    return width;
}

void draw_text(TextCursor *cursor, const char *text, uint32_t colour) {
    for (bool starts_word = true; *text;) {
        if (starts_word && cursor->x > cursor->left &&
            cursor->x + word_width(text) > cursor->right) {
            start_line(cursor);
        }
        starts_word = *text == ' ';
        draw_character(cursor, read_composed_character(&text), colour, 0);
    }
}

// ---- Panels ----
// A panel's text is written twice: first with no pixels, to learn the size of its box, and then
// onto that box. The colours are fixed, since a game's own may be what is wrong with it.

enum {
    PANEL_COLOUR = 0x1B1D26,
    BORDER_COLOUR = 0x5A6078,
    TEXT_COLOUR = 0xF2F2F2,
    DIM_COLOUR = 0xA2A8BC,
    ACCENT_COLOUR = 0xFFD479,
    FIX_COLOUR = 0x9BE39B,
    ERROR_COLOUR = 0xFF8585,
    ERROR_BACKGROUND = 0xB3261E,
};

enum {
    MIN_WIDTH = 440, // zooming leaves at least this much room
    MIN_HEIGHT = 300,
    PADDING = 8,
    NOTICE_PADDING = 4,
    KEY_COLUMN = 132,
    QUOTED_CHARACTERS = 120,
    CHARACTERS_BEFORE_FAULT = 60,
};

static const char *const KEYS[][2] = {
    {"Arrows, WASD", "Move"},
    {"X, Space, Enter", "Action"},
    {"Z, U", "Undo"},
    {"R", "Restart"},
    {"Esc", "Menu"},
    {"G", "Fly, in a world"},
    {"Left click", "Step that way; on the player, act"},
    {"Right click", "Undo"},
    {"Middle click", "Menu"},
    {"N, Page Down", "Next level"},
    {"P, Page Up", "Previous level"},
    {"H", "Hint from the solver"},
    {"V", "View as on a Game Boy Advance"},
    {"F, F11", "Full screen"},
    {"K, F1", "These keys"},
    {"Ctrl+Q", "Quit"},
};

static TextCursor measuring_cursor(Picture picture, int32_t margin) {
    int32_t zoom = 1;
    while (picture.width >= (zoom + 1) * MIN_WIDTH && picture.height >= (zoom + 1) * MIN_HEIGHT) {
        zoom++;
    }
    return (TextCursor){.picture = {NULL, picture.width, picture.height},
                        .zoom = zoom,
                        .right = picture.width / zoom - 2 * margin};
}

// Draws a box that fits the measured text, and returns a cursor for writing that text inside it.
static TextCursor draw_panel_box(Picture picture, const TextCursor *measured, int32_t x, int32_t y,
                                 int32_t padding) {
    const TextCursor cursor = {picture, measured->zoom, x, x + measured->right, x, y, 0};
    const int32_t width = measured->max_x + 2 * padding;
    const int32_t height = measured->y + TEXT_LINE_HEIGHT + padding;
    fill_box(&cursor, x - padding - 1, y - padding / 2 - 1, width + 2, height + 2, BORDER_COLOUR);
    fill_box(&cursor, x - padding, y - padding / 2, width, height, PANEL_COLOUR);
    return cursor;
}

void draw_notice_panel(Picture picture, const char *text) {
    TextCursor measured = measuring_cursor(picture, PADDING);
    draw_text(&measured, text, TEXT_COLOUR);
    TextCursor cursor = draw_panel_box(picture, &measured, PADDING, PADDING - 2, NOTICE_PADDING);
    draw_text(&cursor, text, TEXT_COLOUR);
}

static void write_keys(TextCursor *cursor) {
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        if (i > 0) {
            start_line(cursor);
        }
        draw_text(cursor, KEYS[i][0], ACCENT_COLOUR);
        cursor->x = cursor->left + KEY_COLUMN;
        draw_text(cursor, KEYS[i][1], TEXT_COLOUR);
    }
}

void draw_keys_panel(Picture picture) {
    TextCursor measured = measuring_cursor(picture, PADDING);
    write_keys(&measured);
    TextCursor cursor = draw_panel_box(
        picture, &measured, (picture.width / measured.zoom - measured.max_x) / 2,
        (picture.height / measured.zoom - measured.y - TEXT_LINE_HEIGHT) / 2, 2 * PADDING);
    write_keys(&cursor);
}

// ---- The error panel ----

static void write_source(TextCursor *cursor, const Diagnostic *error) {
    const Place place = error->place;
    const uint32_t first =
        place.column > CHARACTERS_BEFORE_FAULT ? place.column - CHARACTERS_BEFORE_FAULT : 1;
    const char *text = error->source_line;
    draw_text(cursor, first > 1 ? "..." : "", DIM_COLOUR);
    for (uint32_t column = 1; *text && column < first + QUOTED_CHARACTERS; column++) {
        const uint32_t character = read_composed_character(&text);
        const bool is_fault = column >= place.column && column < place.column + place.width;
        if (column >= first) {
            draw_character(cursor, character, is_fault ? TEXT_COLOUR : ACCENT_COLOUR,
                           is_fault ? ERROR_BACKGROUND : 0);
        }
    }
    draw_text(cursor, *text ? "..." : "", DIM_COLOUR);
}

static void write_heading(TextCursor *cursor, const Project *failed, const Diagnostic *error) {
    const char *path = error->file ? error->file : failed->input.path;
    char line[32] = "";
    if (error->place.line) {
        snprintf(line, sizeof line, ", line %u", error->place.line);
    }
    draw_text(cursor, "Error in ", ERROR_COLOUR);
    draw_text(cursor, path_file_name(path), ERROR_COLOUR);
    draw_text(cursor, line, ERROR_COLOUR);
    const uint32_t count = failed->diagnostics.error_count;
    if (count > 1) {
        snprintf(line, sizeof line, " (the first of %u)", count);
        draw_text(cursor, line, DIM_COLOUR);
    }
}

static void write_error(TextCursor *cursor, const Project *failed, bool is_game_running) {
    const Diagnostic *error = failed->diagnostics.list.items;
    while (error->severity != SEVERITY_ERROR) {
        error++;
    }
    write_heading(cursor, failed, error);
    start_line(cursor);
    draw_text(cursor, error->message, TEXT_COLOUR);
    start_line(cursor);
    if (error->source_line) {
        write_source(cursor, error);
        start_line(cursor);
    }
    if (error->fix) {
        draw_text(cursor, error->fix, FIX_COLOUR);
        start_line(cursor);
    }
    draw_text(cursor,
              is_game_running ? "The last good build is still running."
                              : "The game will start when you save it without errors.",
              DIM_COLOUR);
}

int32_t draw_error_panel(Picture picture, const Project *failed, bool is_game_running) {
    TextCursor measured = measuring_cursor(picture, PADDING);
    write_error(&measured, failed, is_game_running);
    const int32_t free_rows =
        picture.height / measured.zoom - measured.y - TEXT_LINE_HEIGHT - 2 * PADDING;
    const int32_t top = free_rows < 0 ? 0 : is_game_running ? free_rows : free_rows / 2;
    TextCursor cursor = {picture, measured.zoom, PADDING, PADDING + measured.right,
                         PADDING, top + PADDING, 0};
    fill_box(&cursor, 0, top, picture.width, measured.y + TEXT_LINE_HEIGHT + 2 * PADDING + 1,
             PANEL_COLOUR);
    fill_box(&cursor, 0, top, picture.width, 2, ERROR_BACKGROUND);
    write_error(&cursor, failed, is_game_running);
    return top * measured.zoom;
}
