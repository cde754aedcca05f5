// What is on screen. screen_draw() defines its picture, which every platform must equal.
//
// A board is made of these, from the back:
//
//     the background colour
//     scenery under the objects
//     the cells, each a stack of sprites       these four scroll together, and are
//     the floating sprites                     clipped to the view's window
//     scenery over the objects
//     the status line, in a strip along the bottom that the window never reaches
//
// Palette index 0 is transparent in all of them.
#pragma once

#include "runtime/draw/appearance.h"
#include "runtime/draw/page.h"
#include "runtime/draw/view.h"
#include "runtime/game/game.h"

typedef enum {
    SCREEN_PAGE,
    SCREEN_BOARD,
} ScreenKind;

typedef struct {
    ScreenKind kind;
    // Changes when the kind, the page, the level or the art mode does. It does not change with the
    // view, the Appearance or the board, which redraw.h checks separately.
    uint32_t revision;
    Page page;
    View view;
    uint32_t status_height; // of the status line, in pixels; 0 if there is none
    bool names_keyboard;    // whether the status line names a keyboard's keys or a pad's buttons
    Appearance appearance;
} Screen;

// Paints every pixel of the canvas.
void screen_draw(const Screen *screen, const GameState *game, Canvas canvas);
// The two parts of a board's picture. The first paints only inside the view's window, which must
// already have the background colour.
void screen_draw_window(const Screen *screen, const GameState *game, Canvas canvas);
void screen_draw_status(const Screen *screen, const GameState *game, Canvas canvas);
