// The window's picture: the game's screen, and the panels of text that are drawn over it.
#pragma once

#include "platform/sdl/window.h"
#include "runtime/draw/redraw.h"
#include "runtime/play/play.h"
#include "src/project/project.h"

// A zeroed one is ready for display_clear().
typedef struct {
    bool shows_console; // a GBA's screen, enlarged, in place of a screen as large as the window
    Picture picture;
    DrawnState drawn;
    Buffer pixels;
    Buffer indexes;
    int32_t left; // these three place the game's screen in the picture
    int32_t top;
    int32_t zoom;
} DesktopDisplay;

// Makes `picture` a blank one of that size.
void display_clear(DesktopDisplay *display, Picture size);
// Gives the game a screen that suits the top `free_rows` rows of the picture.
void display_fit(DesktopDisplay *display, Play *play, int32_t free_rows);
void display_draw(DesktopDisplay *display, Play *play);
void display_free(DesktopDisplay *display);

// ---- Panels ----

// Draws a line at the top.
void draw_notice_panel(Picture picture, const char *text);
// Draws the list of keys in the middle.
void draw_keys_panel(Picture picture);
// Draws a failed build's first error along the bottom, and returns how many rows are left above it.
// On a picture with no pixels it only measures.
int32_t draw_error_panel(Picture picture, const Project *failed, bool is_game_running);

// ---- Text ----

enum {
    TEXT_LINE_HEIGHT = 16,
};

// Where the next character goes. All but `picture` is in units of `zoom` pixels. A picture with no
// pixels only measures.
typedef struct {
    Picture picture;
    int32_t zoom;
    int32_t left; // lines are wrapped between these two
    int32_t right;
    int32_t x;
    int32_t y;     // the top of the line
    int32_t max_x; // the furthest that `x` has been
} TextCursor;

// Lines break at spaces, and inside a word only if it is longer than a line.
void draw_text(TextCursor *cursor, const char *text, uint32_t colour);
