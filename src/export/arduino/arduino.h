// The exporter for the Arduino handheld. It makes a folder that holds the two firmwares, which are
// the same for every game, and the game as the files of an SD card.
#pragma once

#include "runtime/world/hero.h"
#include "src/assets/image/image.h"
#include "src/export/exporter.h"

// The firmwares in Intel HEX, which runtime.cmake builds and embeds.
extern const uint8_t arduino_master_hex[];
extern const size_t arduino_master_hex_size;
extern const uint8_t arduino_slave_hex[];
extern const size_t arduino_slave_hex_size;

Exporter arduino_export;

// The exporter's first step. It fills the empty buffer `image` with what the master chip holds in
// its SRAM while it plays. Returns null, or why the Arduino cannot run the game; it then adds no
// warning.
const char *arduino_write_image(const Game *game, const Pack *pack, Diagnostics *diagnostics,
                                Buffer *image);
// Fills the empty buffer `out` with the card's file of songs (format/arduino_songs.h), and warns of
// songs that cannot be played as they are written. Returns null, or why they do not fit.
const char *arduino_songs_write(const Game *game, const Pack *pack, Diagnostics *diagnostics,
                                Buffer *out);

// ---- The screen, for `tesela shot` and for tests ----

// Returns the hero at the start of the world. The image must not be moved afterwards.
WorldHero arduino_start_hero(const Buffer *image);
// `screen` has the display's size.
void arduino_draw_screen(const Buffer *image, const WorldHero *world_hero, const Image *screen);
