// Writes Tiled maps and tilesets in the scratch folder, converts them with `tesela tiles`, and
// compares images.
#pragma once

#include <stdbool.h>

#include "src/assets/image/image.h"
#include "tests/support/command.h"

#define TEXT(...) arena_format(test_arena(), __VA_ARGS__)
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define FLIP_X 0x80000000U
#define FLIP_Y 0x40000000U
#define FLIP_DIAGONAL 0x20000000U

// An opaque colour that the hardware shows exactly, different for each number below 32,768.
uint32_t exact_colour(uint32_t number);
uint32_t scramble(uint32_t number);
// Random pixels, each one of `colours` exact colours from `first` on.
Image noise(uint32_t width, uint32_t height, uint32_t first, uint32_t colours);
// Tiles of one colour each in a row: tile n is exact_colour(n + 1), as its number in a map is.
Image plain_tiles(uint32_t side, uint32_t count);
uint32_t pixel_at(Image image, uint32_t x, uint32_t y);
void assert_images_equal(Image a, Image b);

const char *save_image(const char *name, Image image);
Image load_image(const char *path);

// A <tileset> of square tiles, numbered from 1, whose image it saves.
const char *tileset_xml(Image sheet, uint32_t side, const char *inside);
// `inside` may hold its properties.
const char *layer_xml(const char *attributes, uint32_t width, uint32_t height, const char *csv,
                      const char *inside);
const char *property_xml(const char *name, const char *value);
// Saves it as map.tmx, and returns the path.
const char *save_map(uint32_t width, uint32_t height, uint32_t side, const char *inside);
// The numbers from 1 to `count`.
const char *counting_csv(uint32_t count);

// Runs `tesela tiles` to out.c and preview.png.
CommandResult convert(const char *map);
// Asserts that it converts.
Image preview_of(const char *map);
// Asserts that it is refused with status 1, and with `message`.
void assert_refused(const char *map, const char *message);
