// Colours by name, in any of the palettes, or in hexadecimal.
#pragma once

#include "src/lang/game.h"
#include "src/lang/source/token.h"

#define BLACK 0xFF000000U
#define WHITE 0xFFFFFFFFU

typedef struct {
    Colour colour;
    uint32_t size; // of its text; 0 if there is no colour
} ColourMatch;

// The colour that `token` starts with. Palette 0 is the default.
ColourMatch match_colour(Token token, uint32_t palette);
// Follows a diagnostic about `token` with the likely colour, or how to write one.
void advise_on_colour(Compiler *compiler, Token token);
// By name or number. Warns of one that does not exist, and then returns the palette in use.
uint32_t find_palette(Compiler *compiler, Token token);
