// Objects on their way into the cell that movement has carried them to, and the figures that show
// them. The board is never held up: a slide only trails behind it.
#pragma once

#include "runtime/draw/screen.h"

typedef struct {
    uint16_t column; // of the cell that it is entering
    uint16_t row;
    uint16_t object;
    uint16_t age; // in frames
    uint8_t motion;
} Slide;

typedef struct {
    uint32_t frames; // that a slide lasts
    uint32_t count;
    Slide items[CAST_MAX_FIGURES];
    uint8_t of_figure[CAST_MAX_FIGURES]; // an index into `items`; past them for one at rest
} Slides;

// Starts a slide for each step of a trail. An object that is still sliding jumps to the
// end of that first.
void slides_start(Slides *slides, const Pack *pack, const Trail *trail);
// Likewise for one step, which may come from just outside the level.
void slides_add(Slides *slides, const Pack *pack, TrailStep step);
// Returns whether any has ended.
bool slides_advance(Slides *slides, uint32_t frames);
// Lists the cast's figures afresh. Ends the slides that have lost their object, are outside `area`
// or find no room.
void slides_lift(Slides *slides, const GameState *game, TrailArea area, Cast *cast);
// Gives the figures their sprites and their places in the view.
void slides_place(const Slides *slides, const Pack *pack, Screen *screen);
