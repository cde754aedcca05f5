// The prelude's options about art: sizes, cameras, art modes and timing.
#pragma once

#include "src/lang/compiler.h"

// The options that each art mode has for itself.
typedef enum {
    MODE_FLICKSCREEN,
    MODE_ZOOMSCREEN,
    MODE_SMOOTHSCREEN,
    MODE_SPRITE_SIZE,
    MODE_OPTION_COUNT,
} ModeOption;

// Values as written. The first row is of those before any `art_mode`, which hold for both modes.
typedef struct {
    Token values[1 + MAX_ART_MODES][MODE_OPTION_COUNT];
    Token names[MAX_ART_MODES];
    uint32_t mode_count;
} ModeOptions;

// Reads what follows the word `art_mode`.
void parse_art_mode(Compiler *compiler, ModeOptions *options, Token word);
// Fills in the game's art modes, all but their sprites.
void understand_art_modes(Compiler *compiler, const ModeOptions *options);

// Returns a negative number if the token is not a number.
double number_value(Token value);
