// Writes Tiled maps, and games that use them, for the tests of scenery. The tiles are random pixels
// and are flipped at random, so a tile drawn wrongly changes the picture.
#pragma once

#include "tests/maps/fixtures.h"

typedef struct {
    uint32_t width;
    uint32_t height;
    uint32_t side;     // of a tile
    uint32_t colours;  // more than 15 need characters of 8 bits
    uint32_t animated; // the first tiles, each with a timing of its own
    uint32_t tiles;
    const char *objects; // a further layer, or null
} NoiseMapSpec;

// In `percent` of the cells, a tile from `first` to `last`, flipped at random.
const char *scattered_csv(NoiseMapSpec map_spec, uint32_t first, uint32_t last, uint32_t percent);
// The last tile has holes, and is the only one on the layer that is over the hero.
const char *write_noise_map(NoiseMapSpec map_spec);
// Writes a game that has levels with scenery and one typed level. Its crates lie over the scenery.
const char *write_noise_map_game(NoiseMapSpec map_spec, const char *camera);
// The player is in the last column of the first screen, with a block of crates below.
const char *player_and_crates(uint32_t side, uint32_t columns, uint32_t rows);
