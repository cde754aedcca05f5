// The rows at the foot of a page that say what the buttons do.
#pragma once

#include "runtime/play/pages/sheet.h"

// Each of these takes the room that it uses off the sheet's height.

// The controls that the game allows.
void hints_add_controls(Sheet *sheet);
// The action button, and what it will do.
void hints_add_prompt(Sheet *sheet, PackLabel meaning);
