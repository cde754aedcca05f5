// Lays the pack's strings out as the Arduino's pages, so that its firmware has only to stamp
// glyphs.
#pragma once

#include "format/arduino.h"
#include "format/text.h"
#include "src/base/buffer.h"
#include "src/base/table.h"

// Set the first three fields and zero the rest.
typedef struct {
    Arena *arena;
    const Pack *pack;
    Buffer *image;
    Table glyphs; // the pack's uint32_t number of each that is used
} PageSetter;

// These append to the image. A message is one page or more in a box at the foot of the screen.
void arduino_set_message(PageSetter *setter, uint32_t message, bool is_last);
// The whole screen, and always a last page.
void arduino_set_closing_page(PageSetter *setter);
// After the last page. Returns the address of the table.
ArduinoAddress arduino_add_glyphs(const PageSetter *setter);
