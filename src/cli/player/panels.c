// A panel is written twice: with a dry pen, to learn the size of its box, and then onto that box.
// The colours are fixed, since a game's own may be what is wrong with it.
#include "src/cli/player/panels.h"

#include <stdio.h>
#include <string.h>

#include "src/assets/unicode.h"
#include "src/cli/player/pen.h"

enum {
    PAPER = 0x1B1D26,
    EDGE = 0x5A6078,
    INK = 0xF2F2F2,
    DIM_INK = 0xA2A8BC,
    KEY_INK = 0xFFD479,
    FIX_INK = 0x9BE39B,
    ERROR_INK = 0xFF8585,
    ERROR_PAPER = 0xB3261E,
};

enum {
    LEAST_WIDTH = 440, // zooming leaves at least this much room
    LEAST_HEIGHT = 300,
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

static Pen dry_pen(Picture picture, int32_t margin) {
    int32_t zoom = 1;
    while (picture.width >= (zoom + 1) * LEAST_WIDTH &&
           picture.height >= (zoom + 1) * LEAST_HEIGHT) {
        zoom++;
    }
    return (Pen){.picture = {NULL, picture.width, picture.height},
                 .zoom = zoom,
                 .right = picture.width / zoom - 2 * margin};
}

// Draws a box round what the dry pen wrote, and returns a pen that writes the same inside it.
static Pen open_box(Picture picture, const Pen *dry, int32_t x, int32_t y, int32_t padding) {
    const Pen pen = {picture, dry->zoom, x, x + dry->right, x, y, 0};
    const int32_t width = dry->widest + 2 * padding;
    const int32_t height = dry->y + PEN_LINE + padding;
    pen_box(&pen, x - padding - 1, y - padding / 2 - 1, width + 2, height + 2, EDGE);
    pen_box(&pen, x - padding, y - padding / 2, width, height, PAPER);
    return pen;
}

void panel_notice(Picture picture, const char *text) {
    Pen dry = dry_pen(picture, PADDING);
    pen_write(&dry, text, INK);
    Pen pen = open_box(picture, &dry, PADDING, PADDING - 2, NOTICE_PADDING);
    pen_write(&pen, text, INK);
}

static void write_keys(Pen *pen) {
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        if (i > 0) {
            pen_new_line(pen);
        }
        pen_write(pen, KEYS[i][0], KEY_INK);
        pen->x = pen->left + KEY_COLUMN;
        pen_write(pen, KEYS[i][1], INK);
    }
}

void panel_keys(Picture picture) {
    Pen dry = dry_pen(picture, PADDING);
    write_keys(&dry);
    Pen pen = open_box(picture, &dry, (picture.width / dry.zoom - dry.widest) / 2,
                       (picture.height / dry.zoom - dry.y - PEN_LINE) / 2, 2 * PADDING);
    write_keys(&pen);
}

// ---- Errors ----

static void write_source(Pen *pen, const Diagnostic *error) {
    const Place place = error->place;
    const uint32_t first =
        place.column > CHARACTERS_BEFORE_FAULT ? place.column - CHARACTERS_BEFORE_FAULT : 1;
    const char *text = error->source_line;
    pen_write(pen, first > 1 ? "..." : "", DIM_INK);
    for (uint32_t column = 1; *text && column < first + QUOTED_CHARACTERS; column++) {
        const uint32_t character = read_composed_character(&text);
        const bool is_fault = column >= place.column && column < place.column + place.width;
        if (column >= first) {
            pen_character(pen, character, is_fault ? INK : KEY_INK, is_fault ? ERROR_PAPER : 0);
        }
    }
    pen_write(pen, *text ? "..." : "", DIM_INK);
}

static void write_heading(Pen *pen, const Build *failed, const Diagnostic *error) {
    const char *path = error->file ? error->file : failed->project.input.path;
    const char *slash = strrchr(path, '/');
    char line[32] = "";
    if (error->place.line) {
        snprintf(line, sizeof line, ", line %u", error->place.line);
    }
    pen_write(pen, "Error in ", ERROR_INK);
    pen_write(pen, slash ? slash + 1 : path, ERROR_INK);
    pen_write(pen, line, ERROR_INK);
    const uint32_t count = failed->project.diagnostics.error_count;
    if (count > 1) {
        snprintf(line, sizeof line, " (the first of %u)", count);
        pen_write(pen, line, DIM_INK);
    }
}

static void write_error(Pen *pen, const Build *failed, bool is_game_running) {
    const Diagnostic *error = failed->project.diagnostics.list.items;
    while (error->severity != SEVERITY_ERROR) {
        error++;
    }
    write_heading(pen, failed, error);
    pen_new_line(pen);
    pen_write(pen, error->message, INK);
    pen_new_line(pen);
    if (error->source_line) {
        write_source(pen, error);
        pen_new_line(pen);
    }
    if (error->fix) {
        pen_write(pen, error->fix, FIX_INK);
        pen_new_line(pen);
    }
    pen_write(pen,
              is_game_running ? "The last good build is still running."
                              : "The game will start when you save it without errors.",
              DIM_INK);
}

int32_t panel_error(Picture picture, const Build *failed, bool is_game_running) {
    Pen dry = dry_pen(picture, PADDING);
    write_error(&dry, failed, is_game_running);
    const int32_t room = picture.height / dry.zoom - dry.y - PEN_LINE - 2 * PADDING;
    const int32_t top = room < 0 ? 0 : is_game_running ? room : room / 2;
    Pen pen = {picture, dry.zoom, PADDING, PADDING + dry.right, PADDING, top + PADDING, 0};
    pen_box(&pen, 0, top, picture.width, dry.y + PEN_LINE + 2 * PADDING + 1, PAPER);
    pen_box(&pen, 0, top, picture.width, 2, ERROR_PAPER);
    write_error(&pen, failed, is_game_running);
    return top * dry.zoom;
}
