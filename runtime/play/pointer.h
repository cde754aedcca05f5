// A mouse or a finger, at a pixel of the screen, which may lie outside it. These are called between
// steps, on a platform whose sampling is no interrupt.
#pragma once

#include "runtime/play/play.h"

// Highlights the menu's option that is there, if any.
void pointer_move(Play *play, int32_t x, int32_t y);
// Chooses the option that is there, or turns the page of a message. On the board it takes one step
// towards that cell, and on the player it is the action button.
void pointer_click(Play *play, int32_t x, int32_t y);
