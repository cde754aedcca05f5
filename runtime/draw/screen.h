// What is on screen. screen_draw() defines its picture, which every platform must equal.
#pragma once

#include "runtime/draw/page.h"
#include "runtime/draw/view.h"
#include "runtime/rules/engine.h"

typedef enum {
    SCREEN_PAGE,
    SCREEN_BOARD,
} ScreenKind;

typedef struct {
    ScreenKind kind;
    // Changes when the kind, the page or the level does, but not with the view or the board: a
    // platform compares views itself, and asks sight.h which cells have changed.
    uint32_t revision;
    Page page;
    View view;
} Screen;

// Paints every pixel of the canvas.
void screen_draw(const Screen *screen, const Engine *engine, Canvas canvas);
