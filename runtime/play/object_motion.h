// How objects turn and slide on screen.
//
// A player faces the direction that was last pressed, even if it could not move. Any object that
// moves, or tries to, faces that way, and so does an object that a rule replaces it with.
//
// A slide shows an object travelling into the cell that it has moved to. The rules never wait for a
// slide: the object is already in its new cell, and only its picture lags behind.
#pragma once

#include "runtime/draw/screen.h"
#include "runtime/game/game.h"

enum {
    FACING_HISTORY_SIZE = 64,
};

// The way that the player faced in each of the positions that undo can return to.
typedef struct {
    uint8_t facings[FACING_HISTORY_SIZE]; // A ring buffer.
    uint32_t end;
    UndoCounts seen; // The engine's counts when this history was last updated.
} FacingHistory;

void facings_reset(Appearance *appearance, FacingHistory *history, const GameState *game);
// Updates the facings from the game's outcomes and the movements of its last turn.
void facings_update(Appearance *appearance, FacingHistory *history, const GameState *game,
                    const MovementLog *movement_log);

typedef struct {
    uint16_t column; // `column` and `row` are the cell that the object is entering.
    uint16_t row;
    uint16_t object;
    uint16_t age; // In frames.
    uint8_t motion;
} Slide;

typedef struct {
    uint32_t frames; // How long every slide lasts.
    uint32_t count;
    Slide items[MAX_FLOATING_SPRITES];
    // For each floating sprite, its index in `items`, or a larger number if it is not sliding.
    uint8_t slide_of_sprite[MAX_FLOATING_SPRITES];
} Slides;

// Starts a slide for each movement of a turn. An object that is still sliding first jumps to the
// end of its old slide.
void slides_start(Slides *slides, const Pack *pack, const MovementLog *movement_log);
// Does the same for one movement, which may come from just outside the level.
void slides_add(Slides *slides, const Pack *pack, MovementStep step);
// Returns whether any slide has ended.
bool slides_advance(Slides *slides, uint32_t frames);
// Rebuilds the list of floating sprites. It ends the slides that have lost their object, that are
// outside `area`, or for which the list has no room.
void slides_list_sprites(Slides *slides, const GameState *game, CellRect area,
                         Appearance *appearance);
// Gives each floating sprite its picture and its position in the view.
void slides_position_sprites(const Slides *slides, const Pack *pack, Screen *screen);
